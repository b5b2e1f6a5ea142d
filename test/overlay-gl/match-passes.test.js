import fc from 'fast-check'
import { expect, test } from 'vitest'
import { matchPasses } from '../../overlay-gl/features/draws/match-passes.ts'

const counted = (list) => list.map(([name, calls]) => ({ name, calls, joins: name !== 'scene' }))
const matched = (parts, passes) => matchPasses(counted(parts), counted(passes))

test('each part of an unchanged frame gets the name of its pass, however the game grouped them', () => {
  const part = fc.tuple(fc.constantFrom('scene', 'bloom', 'fullscreen'), fc.integer({ min: 1, max: 50 }))
  const frame = fc.array(fc.array(part, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 8 })
  fc.assert(
    fc.property(frame, (runs) => {
      const passes = runs.map((run, i) => [`pass ${i}`, run.reduce((sum, [, calls]) => sum + calls, 0)])
      expect(matched(runs.flat(), passes)).toEqual(runs.flatMap((run, i) => run.map(() => `pass ${i}`)))
    }),
  )
})

test('an edit that changes the count of each scene pass moves no part to another pass', () => {
  const passes = [
    ['watch camera', 12],
    ['cube camera', 30],
    ['scene', 14],
    ['haze', 1],
    ['output', 1],
  ]
  fc.assert(
    fc.property(fc.array(fc.nat(15), { minLength: 8, maxLength: 8 }), ([watch, scene, ...faces]) => {
      // With the same total, the counts may fit another way by chance.
      fc.pre(faces.reduce((sum, calls) => sum + calls, watch + scene) !== 56)
      const cube = faces.map((calls) => ['cube camera', calls])
      const parts = [['scene', watch], ...cube, ['scene', scene], ['fullscreen', 1], ['output', 1]]
      expect(matched(parts, passes)).toEqual(['watch camera', ...cube.map(([name]) => name), 'scene', 'haze', 'output'])
    }),
    { numRuns: 2000 },
  )
})

test('shadows that an edit switched on, and a pass that is not drawn again, take no other part', () => {
  const parts = [
    ['shadows', 3],
    ['scene', 9],
    ['output', 1],
  ]
  const passes = [
    ['simulation', 2],
    ['world', 9],
    ['output', 1],
  ]
  expect(matched(parts, passes)).toEqual(['shadows', 'world', 'output'])
})

test('parts keep their own names where an edit leaves it open which pass had them', () => {
  const parts = [1, 2, 3].map((calls) => ['scene', calls])
  expect(matched(parts, Object.entries({ probes: 5, world: 4 }))).toEqual(['scene', 'scene', 'scene'])
})

test('an effect that runs in the middle of another keeps its own parts', () => {
  const names = ['depth of field', 'blur', 'blur', 'depth of field', 'depth of field', 'output']
  const passes = [
    ['depth of field', 3],
    ['blur', 2],
    ['output', 1],
  ]
  expect(
    matched(
      names.map((name) => [name, 1]),
      passes,
    ),
  ).toEqual(names)
})
