import { Canvas, useFrame, useThree } from '@react-three/fiber'
import { Bloom, EffectComposer } from '@react-three/postprocessing'
import { Physics, RigidBody, useAfterPhysicsStep } from '@react-three/rapier'
import { StrictMode, Suspense, use, useEffect } from 'react'
import { createRoot } from 'react-dom/client'
import { draw } from 'wirehud'
import { Overlay } from 'wirehud/react'
import './page.js'

const seen = (window.seen = { steps: 0, seconds: 0, frames: 0 })
const root = createRoot(document.getElementById('root'))

function Probe() {
  const get = useThree((state) => state.get)
  useEffect(() => void (window.three = get), [get])
  useFrame((_, delta) => {
    seen.seconds += delta
    seen.frames++
    draw.point({ x: -3, y: -3, z: 0 }, 0x0000ff)
  })
  return null
}

function Crate({ loading }) {
  if (loading) use(loading)
  useAfterPhysicsStep(() => {
    seen.steps++
    draw.point({ x: 3, y: -3, z: 0 }, 0x00ff00)
  })
  return (
    <RigidBody position={[0, -3, 0]} gravityScale={0} canSleep={false}>
      <mesh>
        <boxGeometry />
      </mesh>
    </RigidBody>
  )
}

/** Renders an ordinary R3F game under StrictMode. Call it again with other options to change the tree. */
window.show = ({ flags = '', frameloop, timeStep, loading, overlay = 'last', physics = true, composer = false } = {}) =>
  root.render(
    <StrictMode>
      <Canvas frameloop={frameloop} gl={{ antialias: false }}>
        {overlay === 'first' && <Overlay flags={flags} />}
        <color attach="background" args={['#203040']} />
        <Probe />
        <Suspense>
          {physics && (
            <Physics timeStep={timeStep}>
              <Crate loading={loading} />
            </Physics>
          )}
        </Suspense>
        {composer && (
          <EffectComposer multisampling={0}>
            <Bloom levels={2} luminanceThreshold={0} />
          </EffectComposer>
        )}
        {overlay === 'last' && <Overlay flags={flags} />}
      </Canvas>
    </StrictMode>,
  )

window.mounted = async () => {
  while (!window.wirehud) await nextFrame()
  await nextFrame()
  return window.wirehud
}
