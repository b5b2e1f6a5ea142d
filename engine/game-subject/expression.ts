import type { Condition, Probe } from '../devtools/capabilities.ts'
import { compileExpression } from '../expressions/interpreter.ts'
import { dumpOf } from '../simulation/dump.ts'
import type { Game } from '../simulation/game.ts'
import type { WorldFrame } from '../simulation/world-frame.ts'
import type { Scope } from './game-objects.ts'
import { GameVocabulary } from './game-vocabulary.ts'

export type Reader = (scope: Scope) => unknown

/** Throws on a mistake that can be seen without a world. The reader throws on the others. */
export function compile(condition: Condition, vocabulary = new GameVocabulary()): Reader {
  if (typeof condition === 'function') return ({ frame, tick }) => condition(dumpOf(frame, tick))
  const read = compileExpression(condition, vocabulary)
  return (scope) => {
    try {
      return read(scope)
    } finally {
      vocabulary.objectsOfGame.putBack()
    }
  }
}

/** Reads the present. Each reading copies only what has changed since the last. */
export function probeGame(game: Game, condition: Condition): Probe {
  const vocabulary = new GameVocabulary()
  const read = compile(condition, vocabulary)
  let frame: WorldFrame | undefined
  return {
    read() {
      frame = game.capture(frame)
      return read({ frame, tick: game.tickCount, dt: game.tickDuration, game })
    },
    get note() {
      return vocabulary.absences.note
    },
  }
}
