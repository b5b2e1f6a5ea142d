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
  '?step=%s is refused with its value, and the game is not held',
  (value) => {
    const flags = readFlags(`?step=${value}`)
    expect(flags).toMatchObject({ hold: false, step: 0 })
    expect(flags.problems).toEqual([`?step takes a whole number from 0 up to 100,000, got "${value}".`])
  },
)

test('?viewmode takes a mode in any letter case, and anything else is a problem', () => {
  expect(readFlags('?viewmode=UV')).toMatchObject({ viewMode: 'uv', problems: [] })
  expect(readFlags('?viewmode=uv;pause')).toMatchObject({
    viewMode: 'lit',
    problems: [expect.stringContaining('one of lit')],
  })
})

test('every flag works with the prefix, also where bare names are ignored', () => {
  const bare = '?overlays=gpu&hold&step=5&set=a:1&map=meadow&pagetime&golden&viewmode=uv'
  const prefixed = bare.replace(/[?&]/g, '$&HUD.')
  for (const readsBare of [true, false])
    expect(readFlags(prefixed, readsBare)).toEqual({ ...readFlags(bare), mapPrefixed: true })
  expect(readFlags(bare, false)).toEqual(readFlags(''))
  expect(readFlags(`${bare}&hud.only`)).toEqual(readFlags(''))
})

test.each([
  ['?hud.step=5&step=2', { step: 5 }],
  ['?step=2&hud.step=5', { step: 5 }],
  ['?hud.hold=0&hold', { hold: false }],
  ['?overlays=mine&hud.overlays=gpu', { overlays: [{ name: 'gpu', on: true }] }],
  ['?step=5&hud.golden', { step: 5, golden: true }],
  ['?step=checkout&set=fall&hud.golden', { hold: false }],
  ['/#/wizard?step=2', { hold: false, step: 0 }],
  ['/#!/wizard?hold=1&set=fall', { hold: false }],
  ['/#wizard?step=checkout', { hold: false }],
  ['/?step=5#/wizard?step=2', { step: 5 }],
  ['/#/wizard?step=2&hud.step=5', { step: 5 }],
  ['/#/level?golden&step=5', { step: 5 }],
  ['/#/level?hold', { hold: true }],
  ['/#/level?map=meadow', { map: 'meadow' }],
  ['/#step=5', { step: 5 }],
  ['/#?step=5', { step: 5 }],
])("%s tells the game's parameters from flags", (url, flags) => {
  expect(readFlags(url)).toMatchObject({ ...flags, problems: [] })
})

test('a bad value under the prefix is reported under that name', () => {
  expect(readFlags('?hud.step=soon&step=2')).toMatchObject({
    hold: false,
    problems: [expect.stringMatching(/^\?hud\.step takes/)],
  })
})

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

test("?record takes a seed or none, and is the game's own in a hash route", () => {
  const recordOf = (url) => readFlags(url).record
  const urls = [
    '/',
    '?record',
    '?RECORD=0',
    '?hud.record=7',
    '#/albums?record=12',
    '#/level?record',
    '?record&hud.only',
  ]
  expect(urls.map(recordOf)).toEqual([false, true, 0, 7, false, true, false])
  expect(readFlags('?record=-1')).toMatchObject({ record: false, problems: [expect.stringContaining('?record takes')] })
})
