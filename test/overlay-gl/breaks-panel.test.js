import { expect, test, vi } from 'vitest'
import { breaksPanel } from '../../overlay-gl/features/inspector/panels/breaks.ts'
import { setUp } from './screen.js'

const stopped = vi.hoisted(() => ({
  kind: 'error',
  tick: 3,
  text: 'no hit points',
  stack: [
    'Error: no hit points',
    '    at new Goblin (http://localhost/src/goblin.ts?t=1:12:5)',
    '    at spawn (http://localhost/src/wave.ts:40:3)',
  ].join('\n'),
}))
vi.mock('../../engine/devtools/current.ts', () => ({ subjectIfAny: () => ({ breaks: {} }) }))
vi.mock('../../engine/scene-subject/default-store.ts', () => ({
  devtools: { getState: () => ({ breaks: [], stopped }) },
}))

test('without the Vite plugin, the stack of an error names each call in full', () => {
  const { panels, read } = setUp()
  panels.add('breaks', breaksPanel(vi.fn(), vi.fn()))
  expect(read('breaks').slice(-2)).toEqual(['at new Goblin goblin.ts:12', 'at spawn wave.ts:40'])
})
