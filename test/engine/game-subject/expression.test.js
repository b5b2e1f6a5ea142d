import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Hero, PickupTrait, Transform } from 'wirehud/engine'
import { Score, start, startScoring, store } from '../games.js'

const scene = (world) => {
  world.spawn(Hero, Score({ points: 4 }), Transform)
  world.spawn(PickupTrait, Transform({ x: 3, y: -4 }))
}

test('expressions read the dump', async () => {
  await start({ scene })
  for (const [expression, value] of Object.entries({
    'entities[1].score.points * 2 + 1': 9,
    'dump.entities["1"].score.points === 4 && tick == 0': true,
    'score.points % 3': 1,
    '!entities[9] && entities[9].score.points == undefined && !entities[2].hero': true,
    'count(pickup) + count("transform") + count()': 5,
    'min(all(transform.y))': -4,
    'abs(min(all(transform.y)))': 4,
    'finite(entities[9].transform.x)': false,
    'all(transform).length': 2,
    'distance(first(hero), first(pickup))': 5,
    'finite(all(transform.x), 1 / 0) ? “a” : “b”': 'b',
    hash: store().dump().hash,
  }))
    expect([expression, store().evaluate(expression)]).toEqual([expression, value])
  expect(store().evaluate('entities')).toEqual(store().dump().entities)
})

test('a bad expression names its mistake, and no tick runs', async () => {
  await start({ scene })
  for (const [until, message] of Object.entries({
    'score.pionts > 3': 'Did you mean "points"',
    'scor.points': 'Did you mean "score"',
    'tick > 5 && count(pickups)': 'Did you mean "pickup"',
    'tick = 3': 'Compare with ==',
    'tick >': 'bad expression "tick >"',
    '': 'write one expression',
    'tick; tick': 'write one expression',
    'score > 3': 'Name one field',
    'finite(all(transform))': 'finite takes numbers. Name one field',
    'abs(all(transform.y)) > 3': 'abs takes one number. Reduce a list with min, max or sum',
    'globalThis.process.exit(1)': 'only these can be called',
    'score.constructor': 'no field "constructor"',
    '"a".__proto__': 'no field "__proto__"',
    'toString()': 'only these can be called',
    ['('.repeat(5000)]: 'up to 1000 characters',
  }))
    await expect(store().stepUntil({ until })).rejects.toThrow(message)
  await expect(store().stepUntil({ until: 'true', steps: 1e9 })).rejects.toThrow('up to 100,000')
  expect(() => store().step(-1)).toThrow('step takes seconds')
  expect([store().dump().tick, store().paused]).toEqual([0, false])
})

test('arithmetic agrees with JavaScript, and any text gives a value or a clear error', async () => {
  await start({ scene })
  const OPERATORS = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, '<': (a, b) => a < b }
  const { term } = fc.letrec((tie) => ({
    term: fc.oneof(
      { maxDepth: 4 },
      fc.nat(99).map((value) => ({ text: String(value), value })),
      fc
        .tuple(tie('term'), fc.constantFrom(...Object.keys(OPERATORS)), tie('term'))
        .map(([a, op, b]) => ({ text: `(${a.text} ${op} ${b.text})`, value: OPERATORS[op](a.value, b.value) })),
    ),
  }))
  fc.assert(fc.property(term, ({ text, value }) => expect(store().evaluate(text)).toBe(value) && undefined))
  const words = fc.constantFrom(
    'score',
    '.',
    'constructor',
    '(',
    ')',
    '[',
    ']',
    '"',
    'entities',
    '1',
    '+',
    'all',
    ',',
    '?',
    ':',
    '!',
    '=>',
    ' ',
    'dump',
    '-',
  )
  fc.assert(
    fc.property(fc.array(words), (parts) => {
      let value
      try {
        value = store().evaluate(parts.join(''))
      } catch (error) {
        value = error.message.startsWith('bad expression') || error
      }
      expect(typeof value === 'function' || typeof value === 'symbol' || value instanceof Error).toBe(false)
    }),
    { numRuns: 1000 },
  )
})

test('stepUntil stops on the tick that makes it hold, or when the steps run out', async () => {
  await startScoring()
  expect(await store().stepUntil({ until: 'tick >= 10' })).toEqual({ held: true, value: true, steps: 10 })
  expect(await store().stepUntil({ until: (dump) => dump.entities[1].score.points < 0, steps: 5 })).toEqual({
    held: false,
    value: false,
    steps: 5,
  })
  store().stepFrame()
  expect([store().paused, store().dump().tick]).toEqual([true, 16])
})
