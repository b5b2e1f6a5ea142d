// The globals of contract.spec.js, from the full build or, under ?off, from the files that `wirehud-off` selects.
import { Canvas, useFrame } from '@react-three/fiber'
import { StrictMode, useEffect } from 'react'
import { createRoot } from 'react-dom/client'
import { WebGLRenderer } from 'three'

const off = location.search === '?off'
const { attach } = off ? await import('../../overlay-gl/off/index.ts') : await import('wirehud')
const { Overlay, useVariable } = off ? await import('../../overlay-gl/off/react.ts') : await import('wirehud/react')

const seen = { changes: [], frames: 0, seconds: 0 }
const root = createRoot(document.getElementById('root'))

function Game() {
  const onChange = (value) => seen.changes.push(value)
  const [size, setSize] = useVariable({ name: 'size', type: 'integer', default: 1, min: 0, max: 9, onChange })
  const [tint] = useVariable({ name: 'tint', type: 'color', default: 'red' })
  useEffect(() => {
    Object.assign(seen, { size, setSize, tint })
  })
  useFrame(({ gl }, delta) => {
    seen.renderer = gl
    seen.frames++
    seen.seconds += delta
  })
  return null
}

function keepHud(hud) {
  seen.hud = hud
}

function showGame() {
  root.render(
    <StrictMode>
      <Canvas>
        <Overlay ref={keepHud} tickRate={20} />
        <Overlay />
        <Game />
      </Canvas>
    </StrictMode>,
  )
}

/** The message of what `work` throws. */
function refusal(work) {
  try {
    work()
    return 'no error'
  } catch (error) {
    return error.message
  }
}

async function until(done) {
  while (!done()) await new Promise(requestAnimationFrame)
}

Object.assign(window, { attach, seen, showGame, refusal, until, newRenderer: () => new WebGLRenderer() })
