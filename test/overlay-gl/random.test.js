import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { seedRandom } from '../../overlay-gl/recording/random.ts'

const { random } = Math
afterAll(() => (Math.random = random))

const whole = fc.nat({ max: 2 ** 32 - 1 })
function numbersOf(start, count = 4) {
  seedRandom(...start)
  return Array.from({ length: count }, () => Math.random())
}

test("a turn's numbers depend on its seed, moment and place, and on nothing that came before", () => {
  fc.assert(
    fc.property(fc.tuple(whole, whole, fc.nat(1000)), fc.nat(2), fc.nat(50), (start, changed, taken) => {
      const numbers = numbersOf(start)
      const other = numbersOf(start.with(changed, start[changed] + 1), 4 + taken)
      expect(numbersOf(start)).toEqual(numbers)
      expect(other.slice(0, 4)).not.toEqual(numbers)
      expect(numbers.every((number) => number >= 0 && number < 1)).toBe(true)
    }),
  )
})

test('the first numbers of frames in a row are spread evenly, and give no uuid twice', () => {
  const firsts = Array.from({ length: 50_000 }, (_, frame) => numbersOf([7, frame * 16_700, 1]))
  const tenths = Array.from({ length: 10 }, () => 0)
  for (const [first] of firsts) tenths[Math.floor(first * 10)]++
  for (const count of tenths) expect(Math.abs(count - 5000)).toBeLessThan(300)
  expect(new Set(firsts.map(String)).size).toBe(firsts.length)
})

test('the numbers stay those that saved replays were recorded with', () => {
  expect(numbersOf([7, 16_700, 1], 2)).toMatchInlineSnapshot(`
    [
      0.6618903966154903,
      0.7628066656179726,
    ]
  `)
})
