// The long parts of a tape as bytes. Each field of each type of event is a column of its own.
import { ByteReader, type Bytes, type ByteWriter } from '../../engine/base/bytes.ts'
import { tapeWriter } from './bytes.ts'
import { readColumn, type Value, writeColumn } from './columns.ts'
import { checkLimit, MAX_FIELDS, MAX_NAMES } from './tape-limits.ts'
import type { Tape, TapeEvent } from './tape.ts'

type Body = Pick<Tape, 'frames' | 'events' | 'checks'>
type Fields = Record<string, Value>

/** Events of one kind that have the same fields. Shapes of one input type share their columns. */
interface Shape {
  readonly kind: string
  readonly fields: readonly { readonly name: string; readonly column: number }[]
}

function fieldsOf(event: TapeEvent): Fields {
  if (event.kind === 'input') return event.input
  const { kind: _kind, frame: _frame, turn: _turn, ...fields } = event
  return fields
}

/** Sorts the values of events into columns. */
class EventTable {
  readonly shapes: Shape[] = []
  readonly columns: Value[][] = []
  readonly #shapeNumbers = new Map<string, number>()
  readonly #columnNumbers = new Map<string, number>()
  #values = 0

  /** Returns the number of the event's shape. */
  add(event: TapeEvent): number {
    const fields = fieldsOf(event)
    const names = Object.keys(fields)
    const key = JSON.stringify([event.kind, fields.type, names])
    if (!this.#shapeNumbers.has(key)) {
      this.#shapeNumbers.set(key, this.shapes.length)
      const placed = names.map((name) => ({ name, column: this.#columnFor([event.kind, fields.type, name]) }))
      this.shapes.push({ kind: event.kind, fields: placed })
      checkLimit('fields and kinds of event', this.shapes.length + this.columns.length)
    }
    this.#values += names.length
    checkLimit('values', this.#values)
    const number = this.#shapeNumbers.get(key)!
    for (const { name, column } of this.shapes[number].fields) this.columns[column].push(fields[name])
    return number
  }

  #columnFor(parts: Value[]): number {
    const key = JSON.stringify(parts)
    if (!this.#columnNumbers.has(key)) {
      this.#columnNumbers.set(key, this.columns.length)
      this.columns.push([])
    }
    return this.#columnNumbers.get(key)!
  }
}

function writeEvents(writer: ByteWriter, events: Tape['events']): void {
  const table = new EventTable()
  const shapeNumbers = events.map((event) => table.add(event))
  const waits = events.map(({ frame }, i) => frame - (events[i - 1]?.frame ?? 0))
  const turns = events.map(({ turn }) => turn)
  for (const column of [shapeNumbers, waits, turns]) writeColumn(writer, column)
  writer.whole(table.shapes.length)
  writer.whole(table.columns.length)
  for (const { kind, fields } of table.shapes) {
    writer.text(kind)
    writer.whole(fields.length)
    for (const { name, column } of fields) {
      writer.text(name)
      writer.whole(column)
    }
  }
  for (const column of table.columns) writeColumn(writer, column)
}

function readShape(reader: ByteReader, columnCount: number): Shape {
  const kind = reader.text()
  const fields = Array.from({ length: reader.whole(MAX_FIELDS) }, () => ({
    name: reader.text(),
    column: reader.whole(columnCount - 1),
  }))
  if (fields.some(({ name }) => name === '__proto__')) throw new RangeError('a field is named __proto__')
  return { kind, fields }
}

function readEvents(reader: ByteReader): TapeEvent[] {
  const readPerEvent = (): number[] => readColumn(reader, (length) => checkLimit('events', length)) as number[]
  const shapeNumbers = readPerEvent()
  const waits = readPerEvent()
  const turns = readPerEvent()
  const shapeCount = reader.whole()
  const columnCount = reader.whole()
  checkLimit('fields and kinds of event', shapeCount + columnCount)
  const shapes = Array.from({ length: shapeCount }, () => readShape(reader, columnCount))
  let values = 0
  const countValues = (length: number): void => {
    values += length
    checkLimit('values', values)
  }
  const columns = Array.from({ length: columnCount }, () => readColumn(reader, countValues))

  const taken = new Uint32Array(columnCount)
  let frame = 0
  return shapeNumbers.map((number, i) => {
    const { kind, fields } = shapes[number]
    const record: Fields = {}
    for (const { name, column } of fields) {
      if (taken[column] === columns[column].length) throw new RangeError('a column is too short')
      record[name] = columns[column][taken[column]++]
    }
    frame += waits[i]
    const happening = kind === 'input' ? { kind, input: record } : { ...record, kind }
    return { ...happening, frame, turn: turns[i] } as TapeEvent
  })
}

export function writeBody({ frames, events, checks }: Body): Bytes {
  const writer = tapeWriter()
  writeColumn(writer, frames)
  writeEvents(writer, events)
  const names = Object.entries(checks.names)
  writer.whole(names.length)
  for (const [key] of names) writer.text(key)
  for (const [, name] of names) writer.text(name)
  writer.block(new Uint8Array(checks.words.slice().buffer))
  return writer.bytes
}

/** Throws if the bytes are not laid out as a body. The values that it gives are not yet checked. */
export function readBody(bytes: Bytes): Body {
  const reader = new ByteReader(bytes)
  const frames = readColumn(reader, (length) => checkLimit('frames', length)) as number[]
  const events = readEvents(reader)
  const keys = Array.from({ length: reader.whole(MAX_NAMES) }, () => reader.text())
  const names = Object.fromEntries(keys.map((key) => [key, reader.text()]))
  const words = new Uint16Array(reader.block().slice().buffer)
  if (reader.left > 0) throw new RangeError('there are bytes after the end')
  return { frames, events, checks: { words, names } }
}
