import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse, quoteWord } from '../../console/parser.ts'

const words = (source) => parse(source).statements.map((tokens) => tokens.map((token) => token.text))
const awkward = fc.string({ unit: fc.constantFrom(...Array.from('ab #/;\\"\'“”‘’\t\u00a0é日')), maxLength: 12 })

test.each([
  ['  step   5 ', [['step', '5']]],
  ['pause;step 5;;', [['pause'], ['step', '5']]],
  ['say "a; b" \'c "d"\' ""', [['say', 'a; b', 'c "d"', '']]],
  ['say "a \\"b\\" c:\\dir"', [['say', 'a "b" c:\\dir']]],
  ["say don't", [['say', "don't"]]],
  ['tint #ff0000 // red; still a comment', [['tint', '#ff0000']]],
  ['open http://localhost/a # note', [['open', 'http://localhost/a']]],
  [
    '\ufeff#title\r\n\r\nsay “a b”\r\nsay ‘c’',
    [
      ['say', 'a b'],
      ['say', 'c'],
    ],
  ],
])('%j', (source, expected) => {
  expect(words(source)).toEqual(expected)
})

test('an open quote is found, and does not swallow the next line', () => {
  expect(parse('say "a b\nstep').openQuoteAt).toBe(4)
  expect(words('say "a b\nstep')).toEqual([['say', 'a b'], ['step']])
})

test('any words survive quoting and parsing', () => {
  fc.assert(
    fc.property(fc.array(fc.array(awkward)), (statements) => {
      const source = statements.map((args) => ['verb', ...args.map(quoteWord)].join(' ')).join(';')
      expect(words(source)).toEqual(statements.map((args) => ['verb', ...args]))
    }),
  )
})

test('any text parses to tokens that are in order and inside it', () => {
  fc.assert(
    fc.property(fc.oneof(awkward, fc.string({ unit: 'binary' })), (source) => {
      const edges = parse(source).statements.flatMap((tokens) => tokens.flatMap(({ start, end }) => [start, end]))
      expect([0, ...edges, source.length]).toEqual([0, ...edges, source.length].sort((a, b) => a - b))
    }),
  )
})
