// The changes of one table: the ids that went, the ids that came, and for each column a bitmask of rows and their values.
import type { ByteReader, ByteWriter } from '../../base/bytes.ts'
import { type Cell, type Cells, changedRows, rowsIn, type StateTable, valueOf, without } from './room-state.ts'
import { valueToText } from './values.ts'

const MAX_ID = 2 ** 31 - 1

const UNCHANGED = 0
const FLOATS = 1
const TEXTS = 2

function writeIds(out: ByteWriter, ids: Int32Array): void {
  out.whole(ids.length)
  let least = 0
  for (const id of ids) {
    out.whole(id - least)
    least = id + 1
  }
}

function readIds(input: ByteReader): Int32Array {
  const ids = new Int32Array(input.whole(input.left))
  let least = 0
  for (let i = 0; i < ids.length; i++) {
    ids[i] = least + input.whole(MAX_ID - least)
    least = ids[i] + 1
  }
  return ids
}

export function writeIdChanges(out: ByteWriter, before: Int32Array, after: Int32Array): void {
  writeIds(out, without(before, after))
  writeIds(out, without(after, before))
}

export function readIdChanges(input: ByteReader, before: Int32Array): Int32Array {
  const gone = readIds(input)
  const come = readIds(input)
  if (gone.length + come.length === 0) return before
  if (without(gone, before).length > 0 || without(come, before).length < come.length)
    throw new RangeError('its ids do not fit the world')
  return Int32Array.from([...without(before, gone), ...come]).sort()
}

function writeColumn(out: ByteWriter, cells: Cells, rows: readonly number[]): void {
  if (rows.length === 0) return out.whole(UNCHANGED)
  const allNumbers = rows.every((row) => typeof cells[row] === 'number')
  out.whole(allNumbers ? FLOATS : TEXTS)
  const mask = new Uint8Array(Math.ceil(cells.length / 8))
  for (const row of rows) mask[row >> 3] |= 1 << (row & 7)
  out.raw(mask)
  if (allNumbers) {
    const floats = new DataView(new ArrayBuffer(8 * rows.length))
    rows.forEach((row, i) => floats.setFloat64(8 * i, cells[row] as number, true))
    return out.raw(new Uint8Array(floats.buffer))
  }
  for (const row of rows) {
    const cell = cells[row]
    out.text(typeof cell === 'number' ? valueToText(cell) : cell)
  }
}

function readFloats(input: ByteReader, count: number): Cell[] {
  const { buffer, byteOffset } = input.raw(8 * count)
  const floats = new DataView(buffer, byteOffset)
  return Array.from({ length: count }, (_, i) => floats.getFloat64(8 * i, true))
}

/** Reads the value too, so that a malformed one is found before anything is written to the world. */
function readText(input: ByteReader): Cell {
  const text = input.text()
  const value = valueOf(text)
  return typeof value === 'number' ? value : text
}

/** `oldRows` has each row's place in `old`, or is null if no row came or went. */
function readColumn(input: ByteReader, old: Cells, oldRows: Int32Array | null): Cells {
  const form = input.whole(TEXTS)
  if (form === UNCHANGED && !oldRows) return old
  const cells: (Cell | undefined)[] = oldRows ? Array.from(oldRows, (row) => old[row]) : [...old]
  if (form !== UNCHANGED) {
    const mask = input.raw(Math.ceil(cells.length / 8))
    const rows: number[] = []
    for (let row = 0; row < cells.length; row++) if (mask[row >> 3] & (1 << (row & 7))) rows.push(row)
    const values = form === FLOATS ? readFloats(input, rows.length) : rows.map(() => readText(input))
    for (let i = 0; i < rows.length; i++) cells[rows[i]] = values[i]
  }
  if (cells.includes(undefined)) throw new RangeError('a new row has no value')
  return cells as Cell[]
}

/** The tables have the same fields. Returns whether they differ. */
export function writeTableChanges(out: ByteWriter, before: StateTable, after: StateTable): boolean {
  const changed = changedRows(before, after)
  writeIdChanges(out, before.ids, after.ids)
  after.columns.forEach((cells, column) => writeColumn(out, cells, changed[column]))
  const sameIds = before.ids.length === after.ids.length && without(before.ids, after.ids).length === 0
  return !sameIds || changed.some((rows) => rows.length > 0)
}

export function readTableChanges(input: ByteReader, before: StateTable): StateTable {
  const ids = readIdChanges(input, before.ids)
  const oldRows = ids === before.ids ? null : rowsIn(before.ids, ids)
  const columns = before.columns.map((cells) => readColumn(input, cells, oldRows))
  const same = !oldRows && columns.every((cells, column) => cells === before.columns[column])
  return same ? before : { ...before, ids, columns }
}
