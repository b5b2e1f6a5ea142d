import { type CSSProperties, type ReactNode, useEffect, useState } from 'react'
import type { RoomLink } from '../room/room-link.ts'
import type { Game } from '../simulation/game.ts'
import { GameContext } from './context.ts'
import { sceneProblem } from './room-scene.ts'
import { Screen } from './screen.tsx'

const ALERT: CSSProperties = {
  position: 'absolute',
  inset: 'auto 0 25%',
  width: 'fit-content',
  maxWidth: 'min(80%, 640px)',
  margin: 'auto',
  padding: '12px 16px',
  borderRadius: 6,
  background: '#5c1a1ae6',
  color: '#fff',
  font: '15px/1.4 system-ui, sans-serif',
}

/** Tells the player, and the console, why the page does not show the room's game. */
export function Alert({ game, text }: { game: Game; text: string }): ReactNode {
  useEffect(() => {
    if (text) console.warn(`wirehud: ${text}`)
  }, [text])
  if (!text) return null
  return (
    <GameContext value={game}>
      <Screen>
        <p role="alert" style={ALERT}>
          {text}
        </p>
      </Screen>
    </GameContext>
  )
}

function linkProblem({ state, problem }: RoomLink): string {
  if (state === 'reconnecting') return `Reconnecting to the room: ${problem}`
  return state === 'closed' ? `No longer in the room: ${problem}` : ''
}

export function RoomAlert({ game, link }: { game: Game; link: RoomLink }): ReactNode {
  const [text, setText] = useState(linkProblem(link))
  useEffect(() => {
    let last = ''
    // The room's status comes twice a second. A difference must last from one to the next, since React may be behind.
    return link.changed.listen(() => {
      const problem = sceneProblem(game)
      setText(linkProblem(link) || (last && problem))
      last = problem
    })
  }, [game, link])
  return <Alert game={game} text={text} />
}
