import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readFlags } from '../../console/flags.ts'

test.each([
  '?overlays=gpu,-stats',
  'overlays=gpu,-stats',
  'https://game.test/play?level=3&overlays=gpu,-stats#top',
  '?Overlays=GPU,%20-Stats,',
  '?overlays=gpu+-stats',
  '?overlays=gpu%2C-stats',
  '?overlays=gpu%252C-stats',
  '?overlays=gpu&overlays=-stats',
  'https://game.test/#overlays=gpu,-stats',
  'https://game.test/#/level/2?overlays=gpu,-stats',
])('%s', (url) => {
  expect(readFlags(url)).toMatchObject({
    overlays: [
      { name: 'gpu', on: true },
      { name: 'stats', on: false },
    ],
    problems: [],
  })
})

test('hold, step and golden', () => {
  expect(readFlags('?hold&golden')).toMatchObject({ hold: true, golden: true, step: 0 })
  expect(readFlags('?hold=0&golden=false')).toMatchObject({ hold: false, golden: false })
  expect(readFlags('?step=120&hold=0')).toMatchObject({ hold: true, step: 120 })
  expect(readFlags('https://game.test/hold/golden')).toMatchObject({ hold: false, golden: false })
})

test.each(['five', '-1', '1e99', '2.5', '', '5;resume'])(
  '?step=%s is refused with its value, and the game is held',
  (value) => {
    const flags = readFlags(`?step=${value}`)
    expect(flags).toMatchObject({ hold: true, step: 0 })
    expect(flags.problems).toEqual([`?step takes a whole number from 0 up to 100,000, got "${value}".`])
  },
)

test('a huge list is refused', () => {
  expect(readFlags(`?overlays=${'a,'.repeat(100_000)}`)).toMatchObject({
    overlays: [],
    problems: [expect.stringContaining('up to 64 names')],
  })
})

test('no URL makes it throw or ask for steps out of range', () => {
  const part = fc.oneof(fc.constantFrom('?', '&', '#', '=', '%', ',', 'step', 'overlays', 'hold', '9'), fc.string())
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const { step } = readFlags(parts.join(''))
      expect(Number.isInteger(step) && step >= 0 && step <= 100_000).toBe(true)
    }),
  )
})
