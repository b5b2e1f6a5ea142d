import { Canvas } from '@react-three/fiber'
import { Bloom, EffectComposer, ToneMapping, Vignette } from '@react-three/postprocessing'
import { Physics } from '@react-three/rapier'
import { StrictMode, Suspense } from 'react'
import { createRoot } from 'react-dom/client'
import { Overlay } from 'wirehud/react'
import { MarbleRun } from './marble-run.tsx'
import { Tuning } from './tuning.tsx'

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Canvas
      shadows="percentage"
      gl={{ antialias: false }}
      camera={{ position: [7, 8.5, 14], fov: 38 }}
      onCreated={({ camera }) => camera.lookAt(0, 1.2, 0)}
    >
      <color attach="background" args={['#2a2542']} />
      <hemisphereLight args={['#cfc4ff', '#33293f', 1.4]} />
      <directionalLight
        position={[6, 11, 4]}
        intensity={2.2}
        color="#fff0dc"
        castShadow
        shadow-mapSize={1024}
        shadow-normalBias={0.04}
      >
        <orthographicCamera attach="shadow-camera" args={[-8, 8, 8, -8, 2, 26]} />
      </directionalLight>
      <Suspense>
        <Physics>
          <MarbleRun />
          <Tuning />
        </Physics>
      </Suspense>
      <EffectComposer>
        <Bloom mipmapBlur luminanceThreshold={1} intensity={0.7} levels={5} resolutionScale={0.5} />
        <Vignette darkness={0.45} />
        <ToneMapping />
      </EffectComposer>
      <Overlay />
    </Canvas>
  </StrictMode>,
)
