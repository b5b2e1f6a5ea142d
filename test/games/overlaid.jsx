// An R3F game with <Overlay>. Words in the query switch its parts on.
import { OrbitControls } from '@react-three/drei/core/OrbitControls.js'
import { Canvas, useFrame, useThree } from '@react-three/fiber'
import { StrictMode, useEffect, useRef, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { draw } from 'wirehud'
import { Overlay } from 'wirehud/react'

const has = (word) => new URLSearchParams(location.search).has(word)
Object.assign(state, { early: 0, touches: 0, renders: 0, loops: 0, speed: 1, minDelta: Infinity })

// The page's own loop starts before React does.
const start = performance.now()
requestAnimationFrame(function loop() {
  state.loops++
  if (has('flies') && window.ship) {
    ship.rotation.z = (performance.now() - start) / 100 + state.loops / 7
    state.steps++
  }
  requestAnimationFrame(loop)
})

const touched = () => state.touches++

function Game() {
  const ship = useRef()
  const get = useThree((three) => three.get)
  useEffect(() => void Object.assign(window, { ship: ship.current, three: get }), [get])
  useFrame(() => state.early++, -1)
  useFrame((_, delta) => {
    state.frames++
    state.seconds += delta
    state.minDelta = Math.min(state.minDelta, delta)
    state.speed += (0.01 / delta - state.speed) / 10
    ship.current.rotation.y = state.frames / 10
    draw.point({ x: -3, y: -2, z: 0 }, 0x0000ff)
  })
  return (
    <mesh ref={ship} name="ship" position-x={1} onPointerMove={touched} onClick={touched}>
      <boxGeometry args={[2, 1, 1]} />
      <meshBasicMaterial color="#ff0000" toneMapped={false} />
    </mesh>
  )
}

const Boss = () => <group />

/** Mounts a boss for four frames, from `state.bossFrame` on. */
function Spawner() {
  const [there, setThere] = useState(false)
  useFrame(() => setThere(state.frames >= state.bossFrame && state.frames < state.bossFrame + 4))
  return <group>{there && <Boss />}</group>
}

function OwnRender() {
  useFrame(({ gl, scene, camera }, delta) => {
    state.renders++
    state.minDelta = Math.min(state.minDelta, delta)
    gl.render(scene, camera)
  }, 1)
  return null
}

const pageTime = has('taken') || (has('forbidden') ? false : undefined)
createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <Canvas
      style={{ width: 320, height: 240 }}
      gl={{ antialias: false }}
      frameloop={has('demand') ? 'demand' : 'always'}
    >
      <Game />
      {has('spawns') && <Spawner />}
      {has('controls') && <OrbitControls autoRotate enableDamping={false} />}
      {has('renders') && <OwnRender />}
      <Overlay overlays="-stats" pageTime={pageTime} />
    </Canvas>
  </StrictMode>,
)
