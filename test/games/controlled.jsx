// An R3F game with a click handler, drei's keyboard and orbit controls, and no wirehud.
import { OrbitControls } from '@react-three/drei/core/OrbitControls.js'
import { KeyboardControls, useKeyboardControls } from '@react-three/drei/web/KeyboardControls.js'
import { Canvas, useFrame, useThree } from '@react-three/fiber'
import { useRef, useState } from 'react'
import { createRoot } from 'react-dom/client'

const KEYS = [
  { name: 'right', keys: ['KeyD'] },
  { name: 'up', keys: ['ArrowUp'] },
]

function Ship() {
  const ship = useRef()
  const [, held] = useKeyboardControls()
  const [clicks, setClicks] = useState([])
  const [hovered, setHovered] = useState(false)
  const camera = useThree((three) => three.camera)
  useFrame(() => {
    ship.current.position.x += held().right / 8
    ship.current.position.y += held().up / 8
    window.summary = { ship: ship.current.position.toArray(), camera: camera.position.toArray(), clicks, hovered }
  })
  return (
    <mesh
      ref={ship}
      name="ship"
      onClick={({ point }) => setClicks([...clicks, point.toArray()])}
      onPointerOver={() => setHovered(true)}
      onPointerOut={() => setHovered(false)}
    >
      <boxGeometry args={[2, 2, 2]} />
      <meshNormalMaterial />
    </mesh>
  )
}

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <KeyboardControls map={KEYS}>
    <Canvas style={{ width: 320, height: 240 }} gl={{ antialias: false }}>
      <Ship />
      <OrbitControls enableDamping={false} />
    </Canvas>
  </KeyboardControls>,
)
