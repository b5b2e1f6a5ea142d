import { Canvas, useFrame, useLoader } from '@react-three/fiber'
import { Suspense, useRef } from 'react'
import { createRoot } from 'react-dom/client'
import { TextureLoader } from 'three'

function Box() {
  const box = useRef()
  useFrame((_, delta) => box.current.rotation.set(0.1 * ++state.frames, (state.seconds += delta), 0))
  return (
    <mesh ref={box} position-x={2.5}>
      <boxGeometry />
      <meshBasicMaterial map={useLoader(TextureLoader, '/golden/images/map.png')} />
    </mesh>
  )
}

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <Canvas style={{ width: 320, height: 240 }}>
    <Suspense>
      <Box />
    </Suspense>
  </Canvas>,
)
