// What a room streams of its world. Nothing in it is written to again, so states share what has not changed.
import { $internal, type Relation, type Trait } from 'koota'
import { errorText } from '../../base/text.ts'
import { isRelation, traitNames } from '../../base/trait-names.ts'
import { type Column, type Table, WHOLE, type WorldFrame } from '../../simulation/world-frame.ts'
import { valueFromText, valueToText } from './values.ts'

/** A number, or any other value as text, so that `Object.is` compares two. */
export type Cell = number | string
export type Cells = Float64Array | readonly Cell[]

/** One trait of all entities that have it. Row n of each column belongs to `ids[n]`, and the ids rise. */
export interface StateTable {
  readonly relation: boolean
  /** Sorted. A relation, and a trait that is made by a function, have the one field `WHOLE`. */
  readonly fields: readonly string[]
  /** What it holds that cannot be sent, in which case it has no rows, or ''. */
  readonly unsent: string
  readonly ids: Int32Array
  readonly columns: readonly Cells[]
}

export type StateTables = ReadonlyMap<string, StateTable>

export interface RoomState {
  /** Counts the updates, so that a missed one is noticed. */
  readonly serial: number
  readonly tick: number
  /** The hash of the room's world, or '' if that has a trait that cannot be sent. */
  readonly hash: string
  readonly ids: Int32Array
  /** By the traits' names. */
  readonly tables: StateTables
  /** The path of the component that spawned each entity. */
  readonly origins: StateTable
}

export const NO_IDS = new Int32Array(0)

export function emptyTable(relation: boolean, fields: readonly string[], unsent = ''): StateTable {
  return { relation, fields, unsent, ids: NO_IDS, columns: fields.map(() => []) }
}

export const EMPTY_STATE: RoomState = {
  serial: 0,
  tick: 0,
  hash: '',
  ids: NO_IDS,
  tables: new Map(),
  origins: emptyTable(false, [WHOLE]),
}

const cellOf = (value: unknown): Cell => (typeof value === 'number' ? value : valueToText(value))

/** Returns a new copy each time. */
export const valueOf = (cell: Cell): unknown => (typeof cell === 'number' ? cell : valueFromText(cell))

const knownCells = new WeakMap<Column, Cells>()

function cellsOf(column: Column): Cells {
  if (column instanceof Float64Array) return column
  const cells = knownCells.get(column) ?? column.map(cellOf)
  knownCells.set(column, cells)
  return cells
}

export function fieldsOf(trait: Trait | Relation): string[] {
  return isRelation(trait) || trait[$internal].type === 'aos' ? [WHOLE] : Object.keys(trait.schema as object).sort()
}

export function stateTableOf(trait: Trait | Relation, { ids, columns }: Table): StateTable {
  const relation = isRelation(trait)
  const fields = fieldsOf(trait)
  try {
    return { relation, fields, unsent: '', ids, columns: fields.map((field) => cellsOf(columns[field])) }
  } catch (error) {
    return emptyTable(relation, fields, errorText(error))
  }
}

/** The frame's registered traits. */
export function tablesOf(frame: WorldFrame): StateTables {
  const tables = new Map<string, StateTable>()
  for (const [trait, name] of traitNames) {
    const table = frame.tables.get(trait)
    if (table) tables.set(name, stateTableOf(trait, table))
  }
  return tables
}

export function originsTable(origins: ReadonlyMap<number, string>): StateTable {
  const ids = Int32Array.from(origins.keys()).sort()
  return { ...EMPTY_STATE.origins, ids, columns: [Array.from(ids, (id) => cellOf(origins.get(id)))] }
}

export function originsOf({ ids, columns: [paths] }: StateTable): Map<number, string> {
  return new Map(Array.from(ids, (id, row) => [id, valueOf(paths[row]) as string]))
}

export const sameFields = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((field, i) => field === b[i])

/** For each of `ids`, its row in `others`, or -1. */
export function rowsIn(others: Int32Array, ids: Int32Array): Int32Array {
  const rows = new Int32Array(ids.length)
  let other = 0
  for (let row = 0; row < ids.length; row++) {
    while (other < others.length && others[other] < ids[row]) other++
    rows[row] = others[other] === ids[row] ? other : -1
  }
  return rows
}

/** Those of `ids` that are not among `others`. */
export function without(ids: Int32Array, others: Int32Array): Int32Array {
  if (ids === others) return NO_IDS
  const rows = rowsIn(others, ids)
  return ids.filter((_, row) => rows[row] < 0)
}

/** For each column of `after`, the rows that are new or have another value. The tables have the same fields. */
export function changedRows(before: StateTable, after: StateTable): number[][] {
  const oldRows = rowsIn(before.ids, after.ids)
  return after.columns.map((cells, column) => {
    const old = before.columns[column]
    const rows: number[] = []
    if (cells === old && before.ids === after.ids) return rows
    for (let row = 0; row < cells.length; row++) if (!Object.is(cells[row], old[oldRows[row]])) rows.push(row)
    return rows
  })
}
