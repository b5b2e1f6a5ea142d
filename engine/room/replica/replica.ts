import type { Relation, Trait } from 'koota'
import { errorText, quote } from '../../base/text.ts'
import { wrapMethod } from '../../base/wrap-method.ts'
import { hashOf } from '../../simulation/digest.ts'
import type { Game } from '../../simulation/game.ts'
import type { WorldEdit } from '../../simulation/journal.ts'
import { EMPTY_STATE, originsOf, type RoomState, type StateTable } from '../codec/room-state.ts'
import { traitFor } from './trait-for.ts'
import { type WantedTables, WorldWriter } from './world-writer.ts'

const NO_SPAWN =
  "a replica cannot spawn an entity, since its entities are the room's. Spawn it in the room, or add a trait that is not registered to one of the room's"

function otherHash(traits: readonly string[]): string {
  const where = traits.length > 0 ? `, and differs in ${traits.map((name) => quote(name)).join(', ')}` : ''
  return `the world here does not have the room's hash${where}. Look for a koota hook or a React effect that changes a registered trait, and for two traits with one name`
}

/** An update shares with the state before it whatever it does not change. */
const isSameMoment = (a: RoomState, b: RoomState): boolean =>
  a.tick === b.tick &&
  a.ids === b.ids &&
  a.tables.size === b.tables.size &&
  [...a.tables].every(([name, table]) => b.tables.get(name) === table)

/** Makes a game a replica, and shows the room's states in it. */
export class Replica {
  /** The last state that was shown. */
  state = EMPTY_STATE
  /** What it could not show of that, or ''. */
  problem = ''
  /** The registered traits that this page had changed, and that the last update wrote over. */
  overwritten: readonly string[] = []
  /** Turns the replica back into an ordinary game. */
  readonly undo: () => void
  readonly #game: Game
  readonly #writer: WorldWriter
  /** What the last update wrote, if the world then had the room's hash. */
  #exact: WantedTables | null = null

  constructor(game: Game, sendEdit: (edit: WorldEdit) => void) {
    this.#game = game
    this.#writer = new WorldWriter(game)
    game.sendEdit = sendEdit
    const unwrap = wrapMethod(game.world, 'spawn', (spawn) => (...traits) => {
      if (!this.#writer.spawning) throw new Error(NO_SPAWN)
      return spawn(...traits)
    })
    this.undo = () => {
      game.sendEdit = null
      unwrap()
    }
  }

  show(state: RoomState): void {
    const game = this.#game
    if (game.disposed) return
    const wanted = new Map<Trait | Relation, StateTable>()
    const problems: string[] = []
    for (const [name, table] of state.tables) {
      const found = traitFor(name, table)
      if (typeof found === 'string') problems.push(found)
      else wanted.set(found, table)
    }
    // A paused room goes on sending, and the timeline should not fill up with one moment.
    const isNews = !isSameMoment(this.state, state)
    if (isNews) {
      game.stop = ''
      for (const observer of game.observers) observer.before?.()
    }
    this.overwritten = this.#exact ? this.#writer.differences(this.#exact) : []
    try {
      game.commit(() => this.#write(state, wanted))
    } catch (error) {
      problems.push(`a koota hook or a component threw while an update was written: ${errorText(error)}`)
    }
    this.state = state
    if (game.disposed) return
    if (problems.length === 0 && hashOf(this.#writer.capture()) !== state.hash)
      problems.push(otherHash(this.#writer.differences(wanted)))
    this.#exact = problems.length === 0 ? wanted : null
    this.problem = problems.join('. Also, ')
    if (isNews) for (const observer of game.observers) observer.after?.()
  }

  #write(state: RoomState, wanted: WantedTables): void {
    const game = this.#game
    game.tickCount = state.tick
    if (state.origins !== this.state.origins) game.nodes.origins = originsOf(state.origins)
    this.#writer.write(state.ids, wanted)
  }
}
