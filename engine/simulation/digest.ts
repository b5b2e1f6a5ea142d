import { canonical } from '../base/detach.ts'
import { type Column, namedTables, type Table, WHOLE, type WorldFrame } from './world-frame.ts'

const double = new Float64Array(1)
const words = new Int32Array(double.buffer)

/** 64 bits, mixed with integer arithmetic alone so that every engine agrees. It is not a cryptographic hash. */
class Digest {
  low = 0x243f6a88
  high = 0x13198a2e

  word(word: number): void {
    const low = Math.imul(this.low ^ word, 0x85ebca6b)
    const high = Math.imul(this.high + word, 0xc2b2ae35)
    this.low = low ^ (low >>> 15)
    this.high = (high ^ (high >>> 13)) + this.low
    this.high |= 0
  }

  text(text: string): void {
    this.word(text.length)
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i))
  }

  column(column: Column | Int32Array): this {
    for (let i = 0; i < column.length; i++) {
      const value = column[i]
      // NaN has many patterns of bits, and adding 0 turns -0 into 0.
      if (typeof value !== 'number' || Number.isNaN(value)) this.text(canonical(value))
      else {
        double[0] = value + 0
        this.word(words[0])
        this.word(words[1])
      }
    }
    this.word(column.length)
    return this
  }
}

const known = new WeakMap<Column | Int32Array, Digest>()

function digestOf(column: Column | Int32Array): Digest {
  let digest = known.get(column)
  if (!digest) {
    digest = new Digest().column(column)
    known.set(column, digest)
  }
  return digest
}

function* partsOf(name: string, { ids, columns }: Table): Generator<[string, Digest]> {
  yield [name, digestOf(ids)]
  for (const field of Object.keys(columns).sort())
    yield [field === WHOLE ? `${name}.*` : `${name}.${field}`, digestOf(columns[field])]
}

/** A digest of which entities there are, of which have each trait, and of each `trait.field`. */
export function fieldDigests(frame: WorldFrame): [field: string, digest: { low: number; high: number }][] {
  return [
    ['entities', digestOf(frame.ids)],
    ...namedTables(frame).flatMap(([name, table]) => [...partsOf(name, table)]),
  ]
}

export function hashOf(frame: WorldFrame): string {
  const all = new Digest()
  for (const [field, { low, high }] of fieldDigests(frame)) {
    all.text(field)
    all.word(low)
    all.word(high)
  }
  return [all.high, all.low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('')
}
