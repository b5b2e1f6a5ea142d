import type { Condition, KeptState, Probe } from '../devtools/capabilities.ts'
import { dumpOf } from '../simulation/dump.ts'
import type { Game } from '../simulation/game.ts'
import { captureWorld, type WorldFrame } from '../simulation/world-frame.ts'
import { compile } from './expression.ts'
import { GameVocabulary } from './game-vocabulary.ts'

const READ_NOW = 'Only traits were kept. Exposed values, physics counts and three.js objects are as they are now.'

class KeptWorld implements KeptState {
  readonly #game: Game
  readonly #frame: WorldFrame
  readonly #tick: number

  constructor(game: Game, frame: WorldFrame) {
    this.#game = game
    this.#frame = frame
    this.#tick = game.tickCount
  }

  dump(): ReturnType<KeptState['dump']> {
    return dumpOf(this.#frame, this.#tick)
  }

  probe(condition: Condition): Probe {
    const game = this.#game
    const vocabulary = new GameVocabulary()
    const read = compile(condition, vocabulary)
    let readsPresent = false
    const scope = {
      frame: this.#frame,
      tick: this.#tick,
      dt: game.tickDuration,
      get game() {
        readsPresent = true
        return game
      },
      get values() {
        readsPresent = true
        return undefined
      },
    }
    return {
      read: () => read(scope),
      get note() {
        return [vocabulary.absences.note, readsPresent && READ_NOW].filter(Boolean).join(' ')
      },
    }
  }
}

/** Each copy shares what has not changed with the one before. */
export function stateKeeper(game: Game): () => KeptState {
  let last: WorldFrame | undefined
  return () => {
    // `game.capture` would first destroy the entities of unmounted components, in the middle of the game's code.
    last = captureWorld(game.world, game.ids, last)
    return new KeptWorld(game, last)
  }
}
