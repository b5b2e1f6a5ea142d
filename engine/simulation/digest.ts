import { Digest } from '../base/digest.ts'
import { type Column, namedTables, type Table, WHOLE, type WorldFrame } from './world-frame.ts'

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
  return all.hex
}
