import fc from 'fast-check'
import { Color, Matrix4, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Lifetime } from '../../../engine/draw/channel.ts'
import { MAX_SHAPES } from '../../../engine/draw/draw-store.ts'
import { activeStore, layersOf, shapesIn } from './drawn.js'

/** All that a store holds and reports, with each record as its words. */
function contentsOf(store) {
  store.reportDrops()
  const records = ({ wire, words, count }) => [wire.edgeCount, words.subarray(0, count * (wire.short ? 8 : 16)).join()]
  const channels = store.channels.map(({ name, layers, deadlines }) => ({
    name,
    layers: layers.map(({ buffers }) => buffers.map(records)),
    ends: [...deadlines.values()].map(({ ends }) => ends),
  }))
  const { room, problem, dropReport, depthWanted } = store
  return { channels, room, problem, dropReport, depthWanted }
}

const number = fc.oneof(
  { weight: 40, arbitrary: fc.integer({ min: -50_000, max: 50_000 }).map((n) => n / 997) },
  { weight: 2, arbitrary: fc.double({ min: 2000, max: 1e7, noNaN: true }) },
  { weight: 1, arbitrary: fc.constantFrom(NaN, Infinity, -Infinity, 1e39) },
)
const rgb = fc.oneof({ weight: 20, arbitrary: fc.nat(0xffffff) }, { weight: 1, arbitrary: fc.constant(0x1000000) })
const numbers = (length) => fc.array(number, { minLength: length, maxLength: length })
const shape = fc.record({ position: numbers(3), size: numbers(3), rotation: numbers(4), rgb })
const penOptions = fc.oneof(
  fc.constant({}),
  fc.record({ channel: fc.constant('ai'), width: fc.nat(9), opacity: fc.constantFrom(0.5, 1) }),
  fc.record(
    {
      seconds: fc.nat(3),
      dash: fc.nat(9),
      depth: fc.constantFrom('hide', 'dim'),
      transform: fc.constantFrom(
        new Matrix4().makeRotationY(1).setPosition(1e5, 2, 3),
        new Matrix4().makeScale(1, -2, 3),
      ),
    },
    { requiredKeys: [] },
  ),
)
const cases = fc.record({
  shapes: fc.array(shape, { minLength: 1, maxLength: 20 }),
  unused: fc.nat(2),
  List: fc.constantFrom(Float32Array, Float64Array, Array),
  sharedSize: fc.boolean(),
  sharedColor: fc.boolean(),
  options: penOptions,
  lifetime: fc.constantFrom(Lifetime.frame, Lifetime.tick, Lifetime.scratch),
  room: fc.oneof(fc.constant(MAX_SHAPES), fc.nat(30)),
  betweenFrames: fc.boolean(),
})

/** Each bulk call, and the single call that it stands for. */
const CALLS = {
  points: [
    (pen, all) => pen.points(all.positions, all.colors, all.count),
    (pen, one) => pen.point(one.position, one.color),
  ],
  spheres: [
    (pen, all) => pen.spheres(all.positions, all.radii, all.colors, all.count),
    (pen, one) => pen.sphere(one.position, one.size.x, one.color),
  ],
  boxes: [
    (pen, all) => pen.boxes(all.positions, all.sizes, all.colors, all.count),
    (pen, one) => pen.box(one.position, one.size, one.color),
  ],
  orientedBoxes: [
    (pen, all) => pen.orientedBoxes(all.positions, all.sizes, all.rotations, all.colors, all.count),
    (pen, one) => pen.orientedBox(one.position, one.size, one.rotation, one.color),
  ],
}

test.each(Object.keys(CALLS))('%s stores what the single calls store', (name) => {
  const [inBulk, singly] = CALLS[name]
  fc.assert(
    fc.property(cases, ({ shapes, unused, List, sharedSize, sharedColor, options, lifetime, room, betweenFrames }) => {
      const [positions, sizes, rotations] = ['position', 'size', 'rotation'].map((key) =>
        List.from(shapes.flatMap((each) => each[key])),
      )
      const colors = (List === Array ? Array : Uint32Array).from(shapes, (each) => each.rgb)
      const count = Math.max(0, shapes.length - unused)
      const all = {
        positions,
        rotations,
        sizes: sharedSize ? new Vector3().fromArray(sizes) : sizes,
        radii: sharedSize ? sizes[0] : sizes.filter((_, i) => i % 3 === 0),
        colors: sharedColor ? 0x123456 : colors,
        count: unused === 0 ? undefined : count,
      }
      const one = (n) => ({
        position: new Vector3().fromArray(positions, n * 3),
        size: new Vector3().fromArray(sizes, sharedSize ? 0 : n * 3),
        rotation: new Quaternion().fromArray(rotations, n * 4),
        color: sharedColor ? 0x123456 : colors[n],
      })
      const stored = (work) => {
        const { store, draw } = activeStore()
        store.room = room
        draw.box(new Vector3(), new Vector3(1, 2, 3))
        if (betweenFrames) store.endFrame()
        store.lifetime = lifetime
        work(draw.pen(options))
        return contentsOf(store)
      }
      expect(stored((pen) => inBulk(pen, all))).toEqual(
        stored((pen) => {
          for (let n = 0; n < count; n++) singly(pen, one(n))
        }),
      )
    }),
    { numRuns: 150 },
  )
})

test('one number is a cube, any colour can be shared, and a Float64Array is exact far from the origin', () => {
  const { store, draw } = activeStore()
  draw.boxes(Float64Array.of(1, 2, 3, 100_000.001, 0, 0), 2, new Color('orange'))
  const [near, far] = shapesIn(layersOf(store))
  expect(near.ends.map((end) => end.distanceToSquared(near.origin))).toEqual(Array(24).fill(3))
  expect([near.rgb, far.rgb]).toEqual([0xffa500, 0xffa500])
  expect(far.origin.x).toBeCloseTo(100_000.001, 6)
})

const TWO = new Float32Array(6)

test.each([
  [(draw) => draw.points(new Float32Array(7)), 'positions needs 9 numbers, 3 for each shape, and has 7'],
  [(draw) => draw.points(TWO, 0, 3), 'positions needs 9 numbers'],
  [(draw) => draw.points(TWO, 0, 1.5), 'count must be a whole number, got 1.5'],
  [(draw) => draw.points(TWO, 0, -1), 'count must be a whole number, got -1'],
  [(draw) => draw.points(new Vector3()), 'positions must be an array of numbers'],
  [(draw) => draw.points([new Vector3(), new Vector3()]), 'positions must be an array of numbers'],
  [(draw) => draw.points(), 'positions must be an array of numbers, got undefined'],
  [(draw) => draw.points(TWO, TWO), 'colors takes a 0xRRGGBB for each shape, in a Uint32Array'],
  [(draw) => draw.points(TWO, [0xff0000]), 'colors needs 2 numbers'],
  [(draw) => draw.spheres(TWO, [1]), 'sizes needs 2 numbers, 1 for each shape, and has 1'],
  [(draw) => draw.spheres(TWO), 'sizes must be an array of numbers, got undefined'],
  [(draw) => draw.boxes(TWO, [1, 1]), 'sizes needs 6 numbers'],
  [(draw) => draw.boxes(TWO), 'sizes must be an array of numbers, got undefined'],
  [(draw) => draw.orientedBoxes(TWO, 1, TWO), 'rotations needs 8 numbers'],
])('bad arguments draw nothing, and say why: %s', (call, problem) => {
  const { store, draw } = activeStore()
  call(draw)
  expect(store.problem).toContain(problem)
  expect(store.empty).toBe(true)
})
