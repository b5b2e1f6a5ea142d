import { format } from 'node:util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fileInStack, formatLog, MAX_LOG_LENGTH } from '../../../engine/log/log-format.ts'
import { LogRing, MAX_LOG_LINES } from '../../../engine/log/log-ring.ts'

test("format specifiers agree with Node's own", () => {
  const piece = fc.constantFrom('%s', '%i', '%f', '%c', '%%', ' a ', '%z')
  const value = fc.oneof(fc.integer(), fc.constantFrom('word', '12px', 1.5, true, null, undefined))
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), fc.array(value), (pieces, values) => {
      expect(formatLog([pieces.join(''), ...values])).toBe(format(pieces.join(''), ...values))
    }),
  )
})

test('any values give one bounded line', () => {
  const anything = fc.anything({
    withBigInt: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withDate: true,
    withNullPrototype: true,
  })
  fc.assert(fc.property(fc.array(anything), (args) => formatLog(args).length <= MAX_LOG_LENGTH))
})

test('cyclic, huge and throwing values', () => {
  const loop = { name: 'a' }
  loop.self = loop
  const { proxy, revoke } = Proxy.revocable({}, {})
  revoke()
  const trap = {
    get boom() {
      throw new Error('ran')
    },
    toString: () => trap.boom,
  }
  expect(formatLog([loop])).toBe('{name: "a", self: [circular]}')
  expect(formatLog(['%s %d', proxy, Symbol('s'), trap])).toBe(
    '[unreadable] NaN {boom: (getter), toString: [function toString]}',
  )
  expect(formatLog([new Float32Array(5e7)])).toMatch(/^Float32Array \[0, .* … 49,999,990 more\]$/)
  expect(formatLog(['x'.repeat(1e7), 'tail'])).toHaveLength(MAX_LOG_LENGTH)
  expect(formatLog([new RangeError('far'), new Map([[1, new Set([2])]])])).toBe('RangeError: far Map {1 => Set {2}}')
})

test.each([
  'Error: x\n    at f (http://h/own.js:1:2)\n    at async Game.run (http://h/src/game.ts?t=17:10:4)',
  'f@http://h/own.js:1:2\nrun@http://h/@fs/src/game.ts?t=17:10:4',
])('finds the file in a stack', (stack) => {
  expect([fileInStack(stack, 0), fileInStack(stack, 1), fileInStack(stack, 2)]).toEqual(['own.js', 'game.ts', ''])
})

test('the ring loses no count: every line is kept, repeated or counted as dropped', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { maxLength: 600, size: 'max' }), (texts) => {
      const ring = new LogRing()
      texts.forEach((text, i) => ring.add('log', String(text), 'a.js', i))
      const runs = texts.join('').match(/(\d)\1*/g) ?? []
      expect(ring.lines.map(({ text, count }) => text.repeat(count))).toEqual(runs.slice(-MAX_LOG_LINES))
      expect(ring.dropped + ring.lines.length).toBe(runs.length)
    }),
  )
})
