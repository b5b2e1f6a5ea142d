// An R3F game whose components take known times. `overlay` in the query mounts <Overlay>.
import { Canvas, useFrame } from '@react-three/fiber'
import { lazy, memo, useState } from 'react'
import { createRoot } from 'react-dom/client'

const Overlay = lazy(async () => ({ default: (await import('wirehud/react')).Overlay }))
const now = Performance.prototype.now.bind(performance)

function spend(ms) {
  for (const end = now() + ms; now() < end;);
}

/** It renders again on every frame, which gives R3F another callback. */
function Radar() {
  const [, setFrames] = useState(0)
  useFrame(() => {
    spend(6)
    setFrames(++state.frames)
    if (state.throws) throw new Error('the radar broke')
  })
  return null
}

const Nameless = memo(() => useFrame(() => {}))

function Drone() {
  useFrame(() => {
    spend(1)
    state.steps++
    window.wirehud?.scope('steering', () => spend(1))
  })
  return <Nameless />
}

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <Canvas style={{ width: 64, height: 64 }}>
    <Radar />
    <Drone />
    <Drone />
    <Drone />
    {location.search.includes('overlay') && <Overlay />}
  </Canvas>,
)
