import { quoteWord } from '../../../console/parser.ts'
import type { Registry } from '../../../console/registry.ts'
import type { Variables } from '../../../console/variables.ts'
import type { Signal } from '../../../engine/base/signal.ts'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import type { Session } from '../../recording/session.ts'

/** These take the game out of a replay's hands. */
const STOPS_REPLAY = /^(pause|resume|step|speed|until|seek)\b/

export interface CommandNeeds {
  readonly verbs: Registry
  readonly variables: Variables
  readonly clock: GameClock
  readonly tickStarted: Signal
}

/** Puts on the tape what the user does to the game through the overlay. Returns the undos. */
export function tapeCommands(session: Session, { verbs, variables, clock, tickStarted }: CommandNeeds): (() => void)[] {
  const noteLine = (line: string): void => {
    if (!session.inGame) session.lockstep?.note({ kind: 'line', line })
  }
  const isGames = (name: string): boolean => verbs.originOf(verbs.get(name)!) === 'game'
  verbs.running = ({ name }, statement) => {
    if (!isGames(name) && STOPS_REPLAY.test(name)) session.playing?.abort()
    if (isGames(name) && !variables.list.some((variable) => variable.name === name)) noteLine(statement)
  }
  return [
    () => {
      verbs.running = null
    },
    // A widget, `toggle` and `reset` all come through here.
    wrapMethod(variables, 'choose', (choose) => (variable, change) => {
      choose(variable, change)
      const { name, text, options } = variable
      if (isGames(name)) noteLine(`${name} ${options.type === 'string' ? quoteWord(text) : text}`)
    }),
    tickStarted.listen(() => {
      if (!clock.paused || session.inGame) return
      session.noteClock()
      session.lockstep?.note({ kind: 'tick' })
    }),
  ]
}

/** Returns a function that notes an edit, or an undo, if there has been one since its last call. */
export function editNoter(session: Session): () => void {
  let before = 0
  let latest = ''
  return () => {
    const { undoSteps, redoSteps } = devtools.getState()
    const text = undoSteps.length < before ? `undo ${redoSteps[0]}` : (undoSteps[0] ?? '')
    if (undoSteps.length !== before || (undoSteps[0] ?? '') !== latest)
      session.lockstep?.note({ kind: 'note', source: 'edit', text })
    before = undoSteps.length
    latest = undoSteps[0] ?? ''
  }
}
