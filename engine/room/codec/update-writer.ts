// An update is: whether it is whole, its serial, the tick, the hash, the entities, the origins, and each changed table.
import { ByteWriter } from '../../base/bytes.ts'
import { hashOf } from '../../simulation/digest.ts'
import type { Game } from '../../simulation/game.ts'
import type { WorldFrame } from '../../simulation/world-frame.ts'
import {
  EMPTY_STATE,
  emptyTable,
  originsTable,
  type RoomState,
  sameFields,
  type StateTable,
  tablesOf,
} from './room-state.ts'
import { writeIdChanges, writeTableChanges } from './table-bytes.ts'

/** What follows a table's name. A new trait or relation has its fields, and then its changes from an empty table. */
export const TABLE = { gone: 0, changed: 1, newTrait: 2, newRelation: 3 }

/** Null if nothing has changed. */
function tableBytes(name: string, before: StateTable | undefined, after: StateTable | undefined): Uint8Array | null {
  const out = new ByteWriter()
  out.text(name)
  if (!after) {
    out.whole(TABLE.gone)
    return out.bytes
  }
  const { relation, fields, unsent } = after
  if (before?.relation === relation && before.unsent === unsent && sameFields(before.fields, fields)) {
    out.whole(TABLE.changed)
    return writeTableChanges(out, before, after) ? out.bytes : null
  }
  out.whole(relation ? TABLE.newRelation : TABLE.newTrait)
  out.text(unsent)
  out.whole(fields.length)
  for (const field of fields) out.text(field)
  writeTableChanges(out, emptyTable(relation, fields), after)
  return out.bytes
}

export function encodeUpdate(before: RoomState, after: RoomState): Uint8Array {
  const out = new ByteWriter()
  out.whole(Number(before === EMPTY_STATE))
  out.whole(after.serial)
  out.whole(after.tick)
  out.text(after.hash)
  writeIdChanges(out, before.ids, after.ids)
  writeTableChanges(out, before.origins, after.origins)
  const tables = [...new Set([...before.tables.keys(), ...after.tables.keys()])]
    .map((name) => tableBytes(name, before.tables.get(name), after.tables.get(name)))
    .filter((bytes) => bytes !== null)
  out.whole(tables.length)
  for (const bytes of tables) out.raw(bytes)
  return out.bytes
}

/** Makes a room's updates. A client takes one `whole()`, and then every later `changes()`. */
export class UpdateWriter {
  readonly #game: Game
  #frame: WorldFrame | undefined
  #origins: ReadonlyMap<number, string> | undefined
  #state = EMPTY_STATE
  #whole: Uint8Array | null = null

  constructor(game: Game) {
    this.#game = game
    this.#capture()
  }

  /** What has changed since the last call, or since the writer was made. */
  changes(): Uint8Array {
    const before = this.#state
    this.#capture()
    return encodeUpdate(before, this.#state)
  }

  /** The state as of the last `changes()`, for a client that joins or has fallen behind. */
  whole(): Uint8Array {
    this.#whole ??= encodeUpdate(EMPTY_STATE, this.#state)
    return this.#whole
  }

  #capture(): void {
    const frame = this.#game.capture(this.#frame)
    const { origins } = this.#game.nodes
    const tables = tablesOf(frame)
    // To hash a mesh is to walk its whole scene, and no replica could match it.
    const isAllSent = [...tables.values()].every(({ unsent }) => !unsent)
    this.#state = {
      serial: this.#state.serial + 1,
      tick: this.#game.tickCount,
      hash: isAllSent ? hashOf(frame) : '',
      ids: frame.ids,
      tables,
      origins: origins === this.#origins ? this.#state.origins : originsTable(origins),
    }
    this.#frame = frame
    this.#origins = origins
    this.#whole = null
  }
}
