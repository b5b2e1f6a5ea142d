import type { Relation, Trait } from 'koota'
import { errorText, quote } from '../../base/text.ts'
import { traitNames } from '../../base/trait-names.ts'
import { wrapMethod } from '../../base/wrap-method.ts'
import { hashOf } from '../../simulation/digest.ts'
import type { Game } from '../../simulation/game.ts'
import type { WorldEdit } from '../../simulation/journal.ts'
import { isRelation } from '../../simulation/restore-world.ts'
import { WHOLE } from '../../simulation/world-frame.ts'
import { EMPTY_STATE, fieldsOf, originsOf, type RoomState, sameFields, type StateTable } from '../codec/room-state.ts'
import { type WantedTables, WorldWriter } from './world-writer.ts'

const NO_SPAWN =
  "a replica cannot spawn an entity, since its entities are the room's. Spawn it in the room, or add a trait that is not registered to one of the room's"
const OTHER_HASH =
  "the world here does not have the room's hash. Look for a koota hook or a React effect that changes a registered trait, and for two traits with one name"

function shapeText(relation: boolean, fields: readonly string[]): string {
  if (relation) return 'a relation'
  if (fields.length === 0) return 'a tag'
  return fields[0] === WHOLE ? 'made by a function' : `{ ${fields.join(', ')} }`
}

/** The trait here that can hold the table, or why there is none. Of several, as after a hot reload, it is the latest. */
function traitFor(name: string, { relation, fields, unsent }: StateTable): Trait | Relation | string {
  const subject = `the room's trait ${quote(name)}`
  if (unsent) return `${subject} holds ${unsent}. Keep plain data in registered traits`
  const named = [...traitNames.keys()].filter((trait) => traitNames.get(trait) === name)
  const latest = named.at(-1)
  if (!latest) return `${subject} is not registered here. Import the file that registers it`
  const fitting = named.findLast((trait) => isRelation(trait) === relation && sameFields(fieldsOf(trait), fields))
  const here = shapeText(isRelation(latest), fieldsOf(latest))
  return fitting ?? `${subject} is ${shapeText(relation, fields)}, and here it is ${here}. Run the same code in both`
}

/** Makes a game a replica, and shows the room's states in it. */
export class Replica {
  /** The last one that was shown. */
  state = EMPTY_STATE
  /** What it could not show of that, or ''. */
  problem = ''
  /** Makes it a game of its own again. */
  readonly undo: () => void
  readonly #game: Game
  readonly #writer: WorldWriter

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
    const wanted = new Map<Trait | Relation, StateTable>()
    const problems: string[] = []
    for (const [name, table] of state.tables) {
      const found = traitFor(name, table)
      if (typeof found === 'string') problems.push(found)
      else wanted.set(found, table)
    }
    // A paused room goes on sending, and the timeline should not fill up with one moment.
    const isNews = state.tick !== this.state.tick || state.hash !== this.state.hash
    if (isNews) {
      game.stop = ''
      for (const observer of game.observers) observer.before?.()
    }
    try {
      game.commit(() => this.#write(state, wanted))
    } catch (error) {
      problems.push(`a koota hook or a component threw while an update was written: ${errorText(error)}`)
    }
    this.state = state
    if (game.disposed) return
    if (problems.length === 0 && hashOf(this.#writer.capture()) !== state.hash) problems.push(OTHER_HASH)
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
