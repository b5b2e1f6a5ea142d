import { Canvas } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { PresentationClock } from 'wirehud/engine'
import { Game } from 'wirehud/game'
import { Overlay } from 'wirehud/react'
import { Banner } from './banner.tsx'
import { Meadow } from './meadow.tsx'
import { Verbs } from './verbs.ts'

const clock = new PresentationClock()

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Canvas shadows="percentage" camera={{ fov: 45, far: 200 }}>
      <color attach="background" args={['#8fc7e8']} />
      <Game name="coins">
        <Meadow bug={new URLSearchParams(location.search).has('bug')} />
        <Banner clock={clock} />
        <Verbs clock={clock} />
      </Game>
      <Overlay />
    </Canvas>
  </StrictMode>,
)
