// This reads koota's internals, since its public reads make an object for each entity and trait.
import { $internal, type Entity, type Relation, type Trait, type World } from 'koota'
import { copyValue } from '../base/copy-value.ts'
import { slotOf } from '../base/koota-slots.ts'
import { type EntityIds, Tracked } from './entity-ids.ts'
import { IsExcluded } from './koota.ts'
import { traitNames } from '../base/trait-names.ts'

/** The id under which the world's own traits are kept. */
export const WORLD_ID = 0
/** The one field of a trait that is made by a function. */
export const WHOLE = ''

export type Column = Float64Array | readonly unknown[]

/** One trait of all entities that have it. Row n of each column belongs to `ids[n]`, and the ids rise. */
export interface Table {
  readonly ids: Int32Array
  readonly columns: Readonly<Record<string, Column>>
  /** The class of a value in it that cannot be copied, such as a mesh, or ''. */
  readonly handle: string
}

/** A copy of a world. It shares each array that has not changed with the frame before, and none is written to again. */
export interface WorldFrame {
  readonly ids: Int32Array
  readonly tables: ReadonlyMap<Trait | Relation, Table>
}

/** One row of a relation's table. */
export type Pairs = readonly { readonly target: number }[]

let memberIds = new Int32Array(0)
let memberSlots = new Int32Array(0)

export const worldEntityOf = (world: World): Entity => world[$internal].worldEntity

/** The living entity with this id, or for `WORLD_ID` the one that holds the world's own traits. */
export const entityAt = ({ world, ids }: { world: World; ids: EntityIds }, id: number): Entity | undefined =>
  id === WORLD_ID ? worldEntityOf(world) : ids.get(id)

/** Fills `memberIds` and `memberSlots` with the entities that have the trait, and returns how many there are. */
function findMembers(world: World, entities: EntityIds, trait: Trait): number {
  const { ids, slots } = entities.list
  if (memberIds.length <= ids.length) {
    memberIds = new Int32Array(2 * ids.length + 1)
    memberSlots = new Int32Array(memberIds.length)
  }
  const { generationId, bitflag } = world[$internal].traitInstances[trait.id]!
  const masks = world[$internal].entityMasks[generationId]
  let count = 0
  for (let i = -1; i < ids.length; i++) {
    const slot = i < 0 ? slotOf(worldEntityOf(world)) : slots[i]
    if ((masks[slot] & bitflag) === 0) continue
    memberIds[count] = i < 0 ? WORLD_ID : ids[i]
    memberSlots[count] = slot
    count++
  }
  return count
}

function idsOf(count: number, last: Int32Array | undefined): Int32Array {
  let same = last?.length === count
  for (let i = 0; same && i < count; i++) same = last![i] === memberIds[i]
  return same ? last! : memberIds.slice(0, count)
}

function columnOf(
  values: readonly unknown[],
  count: number,
  last: Column | undefined,
  copy: (value: unknown) => unknown,
): Column {
  let same = last?.length === count
  for (let i = 0; same && i < count; i++) same = Object.is(last![i], values[memberSlots[i]])
  if (same) return last!
  const numbers = new Float64Array(typeof values[memberSlots[0]] === 'number' ? count : 0)
  let filled = 0
  for (; filled < numbers.length; filled++) {
    const value = values[memberSlots[filled]]
    if (typeof value !== 'number') break
    numbers[filled] = value
  }
  return filled === count ? numbers : Array.from({ length: count }, (_, i) => copy(values[memberSlots[i]]))
}

function pairsOf(entities: EntityIds, id: number, relation: Relation): Pairs {
  const source = entities.get(id)
  return (source?.targetsFor(relation) ?? [])
    .map((target) => ({ ...copyValue(source!.get(relation(target))), target: entities.idOf(target) ?? WORLD_ID }))
    .sort((a, b) => a.target - b.target)
}

export function captureWorld(world: World, entities: EntityIds, last?: WorldFrame): WorldFrame {
  const tables = new Map<Trait | Relation, Table>()
  for (const trait of world.traits) {
    const count = trait === Tracked || trait === IsExcluded ? 0 : findMembers(world, entities, trait)
    if (count === 0) continue
    const { relation, type } = trait[$internal]
    const before = last?.tables.get(relation ?? trait)
    const ids = idsOf(count, before?.ids)
    const store: unknown = world[$internal].traitInstances[trait.id]!.store
    const columns: Record<string, Column> = {}
    let handle = ''
    const copy = (value: unknown): unknown =>
      copyValue(value, (found) => {
        handle = found
      })
    if (relation) columns[WHOLE] = Array.from(ids, (id) => pairsOf(entities, id, relation))
    else if (type === 'aos') columns[WHOLE] = columnOf(store as unknown[], count, before?.columns[WHOLE], copy)
    else {
      for (const [field, values] of Object.entries(store as Record<string, unknown[]>))
        columns[field] = columnOf(values, count, before?.columns[field], copy)
    }
    // A column of handles that is shared with the last frame was not copied, so its handle was not seen.
    const shared = before?.handle && Object.keys(columns).some((field) => columns[field] === before.columns[field])
    tables.set(relation ?? trait, { ids, columns, handle: handle || (shared ? before.handle : '') })
  }
  return { ids: entities.list.ids, tables }
}

/** The tables that dumps show, by name. */
export function namedTables({ tables }: WorldFrame): [name: string, table: Table][] {
  return [...tables]
    .flatMap(([trait, table]): [string, Table][] => (traitNames.has(trait) ? [[traitNames.get(trait)!, table]] : []))
    .sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0))
}

/** The row of an id, or -1. */
export function rowOf(ids: Int32Array, id: number): number {
  let low = 0
  let high = ids.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (ids[middle] < id) low = middle + 1
    else high = middle
  }
  return ids[low] === id ? low : -1
}

/** One row as its trait's value, with `convert` applied to each field. */
export function valueAt({ columns }: Table, row: number, convert: (value: unknown) => unknown): unknown {
  if (WHOLE in columns) return convert(columns[WHOLE][row])
  const value: Record<string, unknown> = {}
  for (const field in columns) value[field] = convert(columns[field][row])
  return value
}
