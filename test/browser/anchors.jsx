// Balls of one colour each, with a tag anchored to the middle of each.
import { Canvas, useFrame } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Transform, Velocity } from 'wirehud/engine'
import { Entity, Game, Screen, useEntity, useWorld } from 'wirehud/game'
import { Overlay } from 'wirehud/react'

window.renders = 0
const countRender = () => window.renders++

function Label({ id }) {
  const entity = useEntity()
  const z = useWorld(() => entity()?.get(Transform).z)
  countRender()
  return <div id={id}>{z}</div>
}

function Ball({ id, color, within, ...props }) {
  return (
    <Entity {...props}>
      <mesh position-y={1}>
        <sphereGeometry args={[0.2]} />
        <meshBasicMaterial color={color} toneMapped={false} />
      </mesh>
      <Screen anchor={[0, 1, 0]} within={within}>
        <Label id={id} />
      </Screen>
    </Entity>
  )
}

/** It moves the camera far on each frame, last of all, and renders by itself. A tag that is a frame late then shows. */
function Shaking() {
  useFrame(({ camera, gl, scene }) => {
    camera.position.x = camera.position.x > 0 ? -1 : 1
    gl.render(scene, camera)
  }, 1)
  return null
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <Canvas camera={{ position: [0, 0, 8], fov: 50 }} gl={{ preserveDrawingBuffer: true }}>
      <color attach="background" args={['black']} />
      <Game tickRate={4}>
        <Ball id="red" color="red" position={[-1, -2, 2]} traits={[Velocity({ y: 0.02 })]} />
        <Ball id="green" color="lime" position={[2, 1, -3]} within={15} />
        <Ball id="behind" color="white" position={[0, 0, 12]} />
        {Array.from({ length: 100 }, (_, i) => (
          <Entity key={i} position={[(i % 10) - 5, i / 20 - 3, -5]}>
            <Screen within={50}>
              <Label id={`tag${i}`} />
            </Screen>
          </Entity>
        ))}
      </Game>
      <Shaking />
      <Overlay overlays={[]} />
    </Canvas>
  </StrictMode>,
)
