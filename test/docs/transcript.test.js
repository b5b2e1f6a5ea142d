import { expect, test } from 'vitest'
import { exchangesIn, missingLines } from './transcript.js'

test('a block is split at its prompts', () => {
  expect(exchangesIn('> pause\n> why a > b\none\ntwo')).toEqual([
    { line: 'pause', quoted: [] },
    { line: 'why a > b', quoted: ['one', 'two'] },
  ])
})

test('a quote may differ from the reply in spacing and timings, and not in words, counts or order', () => {
  const reply = 'mist (o7)   12.50 ms\n400 rocks could be one'
  expect(missingLines(['mist (…) 3.1 ms', '400 rocks …'], reply)).toEqual([])
  for (const wrong of ['fog (o7)', '401 rocks', 'mist … rocks']) expect(missingLines([wrong], reply)).toEqual([wrong])
  expect(missingLines(['400 rocks', 'mist'], reply)).toEqual(['mist'])
  expect(missingLines(['401 rocks'], reply, { countsVary: true })).toEqual([])
})
