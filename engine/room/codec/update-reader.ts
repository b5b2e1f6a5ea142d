import { ByteReader } from '../../base/bytes.ts'
import { quote } from '../../base/text.ts'
import { type Pairs, rowOf, WHOLE, WORLD_ID } from '../../simulation/world-frame.ts'
import { EMPTY_STATE, emptyTable, type RoomState, sameFields, type StateTable, valueOf, without } from './room-state.ts'
import { readIdChanges, readTableChanges } from './table-bytes.ts'
import { TABLE } from './update-writer.ts'

/** The most that a koota world holds. */
const MAX_ENTITIES = 2 ** 20 - 1
const MAX_UINT32 = 2 ** 32 - 1

export interface Update {
  readonly state: RoomState
  /** The bytes that each trait took of it. */
  readonly costs: ReadonlyMap<string, number>
}

export const isWholeUpdate = (bytes: Uint8Array): boolean => bytes[0] === 1

function readTable(input: ByteReader, before: StateTable | undefined): StateTable | null {
  const what = input.whole(TABLE.newRelation)
  if (what === TABLE.gone || what === TABLE.changed) {
    if (!before) throw new RangeError('it changes a trait that was never sent')
    return what === TABLE.gone ? null : readTableChanges(input, before)
  }
  const unsent = input.text()
  const fields = Array.from({ length: input.whole(input.left) }, () => input.text())
  return readTableChanges(input, emptyTable(what === TABLE.newRelation, fields, unsent))
}

function checkTable(name: string, table: StateTable, ids: Int32Array): void {
  if (without(table.ids, ids).some((id) => id !== WORLD_ID))
    throw new RangeError(`${quote(name)} is on an entity that is not alive`)
  if (!table.relation) return
  const isPair = (pair: Pairs[number] | undefined): boolean =>
    pair?.target === WORLD_ID || (typeof pair?.target === 'number' && rowOf(ids, pair.target) >= 0)
  const arePairs = (pairs: unknown): boolean => Array.isArray(pairs) && pairs.every(isPair)
  if (!sameFields(table.fields, [WHOLE]) || !Array.from(table.columns[0], valueOf).every(arePairs))
    throw new RangeError(`${quote(name)} has a target that is not alive`)
}

/** The state after an update. Throws for one that is malformed or does not follow `last`, which it never changes. */
export function decodeUpdate(last: RoomState, bytes: Uint8Array): Update {
  const input = new ByteReader(bytes)
  const isWhole = input.whole(1) === 1
  const before = isWhole ? EMPTY_STATE : last
  const serial = input.whole(MAX_UINT32)
  if (!isWhole && serial !== last.serial + 1) throw new RangeError(`update ${serial} does not follow ${last.serial}`)
  const tick = input.whole(MAX_UINT32)
  const hash = input.text()

  const ids = readIdChanges(input, before.ids)
  if (ids[0] === WORLD_ID || ids.length >= MAX_ENTITIES) throw new RangeError('its entities do not fit in a world')
  const origins = readTableChanges(input, before.origins)
  if (origins !== before.origins && Array.from(origins.columns[0], valueOf).some((path) => typeof path !== 'string'))
    throw new TypeError('an origin is no text')

  const tables = new Map(before.tables)
  const costs = new Map<string, number>()
  for (let count = input.whole(input.left); count > 0; count--) {
    const { left } = input
    const name = input.text()
    if (costs.has(name)) throw new RangeError(`it has ${quote(name)} twice`)
    const table = readTable(input, tables.get(name))
    if (table) tables.set(name, table)
    else tables.delete(name)
    costs.set(name, left - input.left)
  }
  if (input.left > 0) throw new RangeError('it has bytes after its end')
  for (const [name, table] of tables) if (ids !== before.ids || costs.has(name)) checkTable(name, table, ids)
  return { state: { serial, tick, hash, ids, tables, origins }, costs }
}
