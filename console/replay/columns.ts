// A column is a list of values. It is stored as its distinct values, the numbers in order, and an index for each entry.
// So a pointer's path becomes small steps between indices, whatever fractions its coordinates have, and stays exact.
import { ByteReader, type ByteWriter } from '../../engine/base/bytes.ts'
import { tapeWriter } from './bytes.ts'

export type Value = string | number | boolean

const BOOLEANS = [false, true]
/** A `Map` takes -0 for 0. */
const keyOf = (value: Value): Value | null => (Object.is(value, -0) ? null : value)
/** Turns 0, -1, 1, -2 into 0, 1, 2, 3. */
const zigzag = (step: number): number => (step << 1) ^ (step >> 31)
const unzigzag = (code: number): number => (code >>> 1) ^ -(code & 1)

/** The differences between the numbers' bits: all the lowest bytes first, and so on. Most of those runs are zeros. */
function packNumbers(sorted: Float64Array): Uint8Array {
  const bits = new BigUint64Array(sorted.slice().buffer)
  for (let i = bits.length - 1; i > 0; i--) bits[i] -= bits[i - 1]
  const bytes = new Uint8Array(bits.buffer)
  const planes = new Uint8Array(bytes.length)
  for (let i = 0; i < bytes.length; i++) planes[(i & 7) * bits.length + (i >> 3)] = bytes[i]
  return planes
}

function unpackNumbers(planes: Uint8Array): Float64Array {
  const bytes = new Uint8Array(planes.length)
  const bits = new BigUint64Array(bytes.buffer)
  for (let i = 0; i < bytes.length; i++) bytes[i] = planes[(i & 7) * bits.length + (i >> 3)]
  for (let i = 1; i < bits.length; i++) bits[i] += bits[i - 1]
  return new Float64Array(bytes.buffer)
}

/** About how many bits the codes take once they are compressed. */
function entropy(codes: Int32Array, kinds: number): number {
  const counts = new Uint32Array(kinds)
  for (let i = 0; i < codes.length; i++) counts[codes[i]]++
  return counts.reduce((sum, count) => (count > 0 ? sum + count * Math.log2(codes.length / count) : sum), 0)
}

export function writeColumn(writer: ByteWriter, column: readonly Value[]): void {
  const distinct = [...new Set(column.map(keyOf))].map((key) => key ?? -0)
  const numbers = Float64Array.from(distinct.filter((value) => typeof value === 'number')).sort()
  const texts = distinct.filter((value) => typeof value === 'string')
  const indexOf = new Map([...BOOLEANS, ...numbers, ...texts].map((value, index) => [keyOf(value), index]))
  const indices = new Int32Array(column.map((value) => indexOf.get(keyOf(value))!))
  const steps = indices.map((index, i) => zigzag(i > 0 ? index - indices[i - 1] : index))
  const inSteps = entropy(steps, 2 * indexOf.size) < entropy(indices, indexOf.size)
  const codes = tapeWriter()
  for (const code of inSteps ? steps : indices) codes.whole(code)

  writer.whole(column.length)
  writer.block(packNumbers(numbers))
  writer.whole(texts.length)
  for (const text of texts) writer.text(text)
  writer.whole(Number(inSteps))
  writer.block(codes.bytes)
}

/** `checkLength` can refuse the column before any of it is made. */
export function readColumn(reader: ByteReader, checkLength: (length: number) => void): Value[] {
  const length = reader.whole()
  checkLength(length)
  const planes = reader.block()
  if (planes.length > 8 * length) throw new RangeError('a column has more numbers than entries')
  const texts = Array.from({ length: reader.whole(Math.min(length, reader.left)) }, () => reader.text())
  const distinct = [...BOOLEANS, ...unpackNumbers(planes), ...texts]
  const inSteps = reader.whole(1) === 1
  const codes = new ByteReader(reader.block())
  const column: Value[] = []
  let index = 0
  while (column.length < length) {
    index = inSteps ? index + unzigzag(codes.whole()) : codes.whole()
    if (index < 0 || index >= distinct.length) throw new RangeError('an index is out of range')
    column.push(distinct[index])
  }
  return column
}
