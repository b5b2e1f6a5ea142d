import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Lifetime } from '../../../engine/draw/channel.ts'
import { MAX_SHAPES } from '../../../engine/draw/draw-store.ts'
import { activeStore, layersOf, shapesIn } from './drawn.js'

const O = { x: 0, y: 0, z: 0 }

/** Ends a frame, and returns the colours of the shapes that it showed. */
function paint(store) {
  store.beginFrame()
  store.reportDrops()
  const shown = shapesIn(layersOf(store)).map((shape) => shape.rgb)
  store.endFrame()
  return shown.sort((a, b) => a - b)
}

test('any run of frames, ticks and timed shapes shows what a plain list would', () => {
  const action = fc.oneof(
    fc.constant({ kind: 'paint' }),
    fc.constant({ kind: 'frame' }),
    fc.record({ kind: fc.constant('tick'), shapes: fc.nat(3) }),
    fc.record({ kind: fc.constant('timed'), seconds: fc.nat(4) }),
  )
  fc.assert(
    fc.property(fc.array(action, { maxLength: 80, size: 'max' }), (actions) => {
      const { store, draw } = activeStore()
      let model = []
      let id = 0
      for (const { kind, shapes, seconds } of actions) {
        if (kind === 'frame') {
          draw.box(O, id % 2 ? 1 : O, ++id)
          model.push({ id, kind })
        } else if (kind === 'timed') {
          draw.pen({ seconds }).box(O, 1, ++id)
          model.push({ id, kind, ends: store.time + seconds })
        } else if (kind === 'tick') {
          store.time += 1
          store.open(Lifetime.tick)
          model = model.filter((shape) => shape.kind !== 'tick')
          for (let i = 0; i < shapes; i++) {
            draw[i % 2 ? 'box' : 'line'](O, O, ++id)
            model.push({ id, kind })
          }
          store.close()
        } else {
          model = model.filter((shape) => !(shape.shown && (shape.kind === 'frame' || shape.ends <= store.time)))
          expect(paint(store)).toEqual(model.map((shape) => shape.id))
          for (const shape of model) shape.shown = true
        }
      }
      store.beginFrame()
      expect(store.room + store.channels[0].count).toBe(MAX_SHAPES)
    }),
  )
})

test('timed shapes drawn on every frame of a pause do not pile up', () => {
  const { store, draw } = activeStore()
  const pen = draw.pen({ seconds: 2 })
  for (let frame = 0; frame < 5; frame++) {
    pen.line(O, O, 1)
    pen.line(O, O, 2)
    pen.text(O, 'label')
    expect(paint(store)).toEqual([1, 2])
  }
  expect(store.channels[0].count).toBe(3)
})

test('past the cap whole shapes are dropped and counted, and the room comes back', () => {
  const { store, draw } = activeStore()
  expect(MAX_SHAPES).toBeGreaterThanOrEqual(250_000)
  for (let i = 0; i < MAX_SHAPES - 2; i++) draw.box(O, 1)
  draw.point(O)
  draw.arrow(O, O)
  draw.sphere(O, 1)
  draw.segments(new Float32Array(60))
  draw.text(O, 'late')
  store.beginFrame()
  store.reportDrops()
  expect(store.channels[0].count).toBe(MAX_SHAPES)
  expect(store.dropReport).toBe('12 shapes dropped: over the cap of 262,144')
  store.endFrame()
  draw.box(O, 1, 7)
  expect(paint(store)).toEqual([7])
})

test('a shape with a number that is not finite is dropped whole, and the report lasts long enough to read', () => {
  const { store, draw } = activeStore()
  draw.box({ x: NaN, y: 0, z: 0 }, 1)
  draw.sphere(O, Infinity)
  draw.line(O, { x: 1e39, y: 0, z: 0 })
  draw.text({ x: 0, y: 0 }, 'no z')
  draw.segments([0, 0, 0, 1, 1, NaN, 0, 0, 0, 1, 1, 1], 5)
  expect(paint(store)).toEqual([5])
  store.time = 1
  paint(store)
  expect(store.dropReport).toBe('5 shapes dropped: not finite')
  store.time = 4
  paint(store)
  expect(store.dropReport).toBe('')
})

test('plain boxes share one buffer in every frame, also under the next overlay, and give their storage back', () => {
  const { store, draw } = activeStore()
  const used = () => layersOf(store).flatMap(({ buffers }) => buffers.filter(({ count }) => count > 0))
  for (let overlay = 0; overlay < 2; overlay++) {
    for (let frame = 0; frame < 2; frame++) {
      for (let i = 0; i < 100; i++) draw.box(O, O, i)
      expect(used().map(({ count }) => count)).toEqual([100])
      expect(paint(store)).toEqual([...Array(100).keys()])
    }
    const [buffer] = used()
    store.deactivate()
    draw.box(O, O, 1)
    expect([buffer.count, buffer.words.length]).toEqual([0, 16])
    store.activate()
  }
})

test('a box whose vector throws when it is read is reported, and throws nothing', () => {
  const { store, draw } = activeStore()
  const freed = {
    get x() {
      throw new Error('freed')
    },
  }
  draw.box(O, O, 1)
  draw.box(freed, O, 2)
  expect(paint(store)).toEqual([1])
  expect(store.problem).toBe('draw.box drew nothing. Check its arguments: freed')
})
