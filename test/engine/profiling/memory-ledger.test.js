import { expect, test } from 'vitest'
import { reportMemory } from '../../../engine/profiling/memory-ledger.ts'

const texture = (name, bytes, more) => ({
  id: {},
  kind: 'textures',
  noun: 'texture',
  name,
  bytes,
  estimatedBytes: 0,
  unusedBytes: 0,
  ...more,
})
const census = (resources, textures = 0) => ({ resources, geometries: 0, unseen: { geometries: 0, textures }, work: 0 })

test('many names that differ in their numbers share a row, and a few do not', () => {
  const chunks = [-3, -2, -1, 0, 1, 2].map((x) => texture(`chunk ${x},7`, 10))
  const { named } = reportMemory(census([...chunks, texture('sky 1', 5), texture('sky 2', 4)]), null)
  expect(named).toEqual([
    { name: 'chunk #,# (texture)', count: 6, bytes: 60 },
    { name: 'sky 1 (texture)', count: 1, bytes: 5 },
    { name: 'sky 2 (texture)', count: 1, bytes: 4 },
  ])
})

test('neither a new name nor an estimate that is found late is growth', () => {
  const wall = texture('', 100, { size: '5×5' })
  const now = [{ ...wall, name: 'wall' }, texture('old', 50, { estimatedBytes: 50 }), texture('new', 7)]
  const { growth, estimatedBytes } = reportMemory(census(now), census([wall], 1))
  expect(growth.names).toEqual([{ name: 'new (texture)', count: 1, bytes: 7 }])
  expect(growth.kinds[1]).toEqual({ name: 'textures', count: 1, bytes: 7 })
  expect(estimatedBytes).toBe(50)
})

test('a size that is not known is a dash, and is counted apart', () => {
  const { kinds, unsized } = reportMemory(census([texture('closed', null)], 2), null)
  expect([kinds[1], unsized]).toEqual([{ name: 'textures', count: 3, bytes: null }, 3])
})
