import { Canvas } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { PresentationClock } from 'wirehud/engine'
import { Game } from 'wirehud/game'
import { Overlay } from 'wirehud/react'
import { Banner } from './banner.tsx'
import { Duel } from './duel.tsx'
import { Meadow } from './meadow.tsx'
import { Verbs } from './verbs.ts'

const clock = new PresentationClock()
const flags = new URLSearchParams(location.search)

/** The development server starts a room when it is first asked for one. */
async function askForRoom(): Promise<string> {
  const response = await fetch('/coins-room', { method: 'POST' })
  if (response.ok) return response.text()
  document.body.textContent = `There is no room. Run "npm start", or give one as ?room=<url>. ${await response.text()}`
  throw new Error(document.body.textContent)
}

const room = flags.has('room') ? flags.get('room') || (await askForRoom()) : undefined

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Canvas shadows="percentage" camera={{ fov: 45, far: 200 }}>
      <color attach="background" args={['#8fc7e8']} />
      <Game name="coins" room={room}>
        {room ? <Duel /> : <Meadow bug={flags.has('bug')} />}
        <Banner clock={clock} />
        <Verbs clock={clock} />
      </Game>
      <Overlay />
    </Canvas>
  </StrictMode>,
)
