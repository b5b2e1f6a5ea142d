import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CORNERS } from '../../overlay-gl/ui/panels/panel-registry.ts'
import { theme } from '../../overlay-gl/ui/theme.ts'
import { setUp } from './screen.js'

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
const inside = (a, b) => a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height

test('any panels on any canvas stay on it, never overlap, and keep their rows inside', () => {
  const panel = fc.record({
    corner: fc.constantFrom(...CORNERS),
    width: fc.integer({ min: 12, max: 80 }),
    rows: fc.nat(30),
  })
  const size = fc.integer({ min: 240, max: 1400 })
  fc.assert(
    fc.property(fc.array(panel), size, size, fc.constantFrom(1, 1.5, 2), (list, width, height, scale) => {
      const { panels, layout, paint } = setUp()
      list.forEach(({ rows, ...options }, n) => {
        const row = [
          (ui) => ui.value('a long label '.repeat(4), 123456.7),
          (ui) => ui.bar('bar', 9, 1),
          (ui) => ui.graph([1, 5, 2]),
          (ui) => ui.text('word '.repeat(20)),
        ]
        panels.add(`panel${n}`, (ui) => Array.from({ length: rows }, (_, i) => row[i % 4](ui)), {
          ...options,
          on: true,
        })
      })
      const quads = paint(width, height, scale)
      const plates = quads.filter((quad) => quad.rgb === theme.panel)
      expect(plates.length + layout.leftOut).toBe(list.length)
      expect(
        plates.filter((a) => !inside(a, { x: 0, y: 0, width, height }) || plates.some((b) => a !== b && overlap(a, b))),
      ).toEqual([])
      expect(quads.filter((quad) => !plates.some((plate) => inside(quad, plate)))).toEqual([])
    }),
  )
})

test('a panel that does not fit folds to its title', () => {
  const { panels, paint } = setUp()
  for (const name of ['first', 'second'])
    panels.add(name, (ui) => Array.from({ length: 10 }, () => ui.text('row')), { on: true })
  expect(
    paint(400, 300)
      .filter((quad) => quad.rgb === theme.panel)
      .map((quad) => quad.height),
  ).toEqual([188, 20])
})

test('rows read as text, and ?golden masks only what the wall clock decides', () => {
  const build = (ui) => {
    ui.status('busy')
    ui.text('hello')
    ui.value('count', 12480)
    ui.value('unknown', null)
    ui.value('small', 0.00004)
    ui.bar('load ms', 1.234, 2, { wallClock: true })
    ui.graph([1, 3])
  }
  const rows = [false, true].map((golden) => {
    const { panels, read } = setUp(golden)
    panels.add('demo', build)
    return read('DEMO')
  })
  const same = ['demo busy', 'hello', 'count 12,480', 'unknown -', 'small 4.0e-5']
  expect(rows).toEqual([
    [...same, 'load ms 1.23', 'graph of 2, highest 3'],
    [...same, 'load ms ##.#', 'graph masked'],
  ])
})

test('a panel of a name in use stands in until it is undone', () => {
  const { panels, read } = setUp()
  const [first, second, third] = ['1', '2', '3'].map((text) => panels.add('ai', (ui) => ui.text(text)))
  second()
  expect(read('ai')[1]).toBe('3')
  third()
  expect(read('ai')[1]).toBe('1')
  first()
  expect(() => read('ai')).toThrow('no overlay is named "ai"')
})
