// The coin game for two, in the room that `show` is given.
import { Canvas } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Entity, Game } from 'wirehud/game'
import { Duel } from '../../samples/coins/duel.tsx'

const root = createRoot(document.getElementById('root'))

window.show = (room, stray = false) =>
  root.render(
    <StrictMode>
      <Canvas>
        <Game room={room}>
          {stray && <Entity />}
          <Duel />
        </Game>
      </Canvas>
    </StrictMode>,
  )
