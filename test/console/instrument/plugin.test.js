import { expect, test, vi } from 'vitest'
import { parseAst } from 'vite'
import { instrument } from '../../../console/vite/instrument/index.ts'

const CODE = 'export const n = 1'

function transform(map) {
  const context = { parse: parseAst, getCombinedSourcemap: () => ({ version: 3, names: [], ...map }), warn: vi.fn() }
  const result = instrument({ pathOf: () => 'game.js', probes: 'probes' }).transform.call(context, CODE, '/game.js')
  return { result, warnings: context.warn.mock.calls.flat() }
}

test.each([
  ['no source map', { mappings: '' }],
  ['a map with no text', { sources: ['game.js'], mappings: 'AAAA' }],
  ['a map to the file that it was compiled from', { sources: ['game.ts'], sourcesContent: [CODE], mappings: 'AAAA' }],
])('a file with %s runs plain, with a warning', (_, map) => {
  expect(transform(map)).toEqual({
    result: null,
    warnings: ['game.js runs without the line debugger: it has no source map to its own text'],
  })
})

test('a file with a map to itself gets probes', () => {
  const { result, warnings } = transform({ sources: ['/game.js'], sourcesContent: [CODE], mappings: 'AAAA' })
  expect([result.code, warnings]).toEqual([expect.stringContaining('.at(0); export const n'), []])
})
