import fc from 'fast-check'
import { expect, test } from 'vitest'
import { table } from '../../console/table.ts'
import { cellsOf, clustersOf, fitCells, wrapText } from '../../console/text-cells.ts'

test.each([
  ['abc → “é”', 9],
  ['Привет', 6],
  ['日本語、カー', 12],
  ['한글', 4],
  ['ｶﾅ', 2],
  ['e\u0301', 1],
  ['👩‍🚀🇯🇵❤️', 6],
  ['a\u200bb', 2],
])('%s takes %i cells', (text, cells) => {
  expect(cellsOf(text)).toBe(cells)
})

test('a table lines up wide characters', () => {
  expect(
    table([
      ['日本', 'a'],
      ['x', 'b'],
    ]),
  ).toBe('日本  a\nx     b')
})

test('wrapping loses nothing, fits, and never splits a character', () => {
  const text = fc
    .array(fc.constantFrom('a', 'bc', ' ', '日', '👩‍🚀', 'e\u0301', 'я'), { maxLength: 60 })
    .map((parts) => parts.join(''))
  const characters = (lines) =>
    lines.flatMap((line) => clustersOf(line).map((cluster) => cluster.text)).filter((c) => c !== ' ')
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 20 }), (source, cells) => {
      const lines = wrapText(source, cells)
      expect(characters(lines)).toEqual(characters([source]))
      expect(Math.max(...lines.map(cellsOf))).toBeLessThanOrEqual(Math.max(cells, 2))
      expect(cellsOf(fitCells(source, cells))).toBeLessThanOrEqual(cells)
    }),
  )
})
