import fc from 'fast-check'
import {
  BoxGeometry,
  CameraHelper,
  Euler,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  Quaternion,
  Vector3,
} from 'three'
import { expect, test } from 'vitest'
import { MAX_SHAPES } from '../../../engine/draw/draw-store.ts'
import { activeStore, layersOf, shapesIn } from './drawn.js'

const v = (x = 0, y = 0, z = 0) => new Vector3(x, y, z)
const unit = (most) => fc.integer({ min: -100 * most, max: 100 * most }).map((n) => n / 100)
const point = fc.tuple(unit(5), unit(5), unit(5)).map((xyz) => v(...xyz))

function endsOf(work) {
  const { store, draw } = activeStore()
  work(draw, store)
  expect(store.problem).toBe('')
  return shapesIn(layersOf(store)).flatMap(({ ends }) => ends)
}
/** The farthest that a point of either set is from the other set. */
const gap = (a, b) =>
  Math.max(
    ...[
      [a, b],
      [b, a],
    ].flatMap(([from, to]) => from.map((p) => Math.min(...to.map((q) => p.distanceTo(q))))),
  )

test('a pen with any transform draws what three would make of the plain shape', () => {
  const size = fc.constantFrom(1, 2, 0.5, -1)
  const shapes = fc.constantFrom(
    (d) => d.box(v(1, 2, 3), v(1, 2, 3), 0xff0000),
    (d) => d.capsule(v(), v(1, 1, 0), 0.3),
    (d) => d.arrow(v(1), v(0, 2, 1)),
    (d) => d.axes(v(1), new Quaternion(0.6, 0, 0, 0.8)),
    (d) => d.segments([0, 1, 2, 3, 4, 5]),
    (d) => d.grid(v(), 2, 2),
    (d) => d.filledBox(v(1), 2),
    (d) => d.filledTriangle(v(1), v(0, 2), v(0, 0, 3)),
  )
  const scale = fc.oneof(
    size.map((s) => v(s, s, s)),
    fc.tuple(size, size, size).map((xyz) => v(...xyz)),
  )
  fc.assert(
    fc.property(shapes, point, point, scale, (shape, position, angles, stretch) => {
      const transform = new Matrix4().compose(position, new Quaternion().setFromEuler(new Euler(...angles)), stretch)
      const expected = endsOf(shape).map((end) => end.applyMatrix4(transform))
      expect(
        gap(
          endsOf((draw) => shape(draw.pen({ transform }))),
          expected,
        ),
      ).toBeLessThan(1e-4)
    }),
  )
})

test("an object's pen follows it, and leaves its matrices alone", () => {
  const object = new Group()
  new Group().translateY(5).add(object)
  const ends = endsOf((draw) => {
    const pen = draw.pen({ transform: object })
    object.position.x = 2
    pen.line(v(), v(0, 0, 1))
  })
  expect([ends, object.matrixWorld.equals(new Matrix4())]).toEqual([[v(2, 5, 0), v(2, 5, 1)], true])
})

test('a filled triangle has the corners it was given', () => {
  fc.assert(
    fc.property(point, point, point, (a, b, c) => {
      fc.pre(b.clone().sub(a).cross(c.clone().sub(a)).length() > 0.01)
      expect(
        gap(
          endsOf((draw) => draw.filledTriangle(a, b, c)),
          [a, b, c],
        ),
      ).toBeLessThan(1e-4)
    }),
  )
})

test("a frustum has the corners of three's own helper", () => {
  const camera = new PerspectiveCamera(50, 2, 1, 7).translateX(3).rotateY(1)
  const ends = endsOf((draw) => draw.frustum(camera))
  camera.updateMatrixWorld()
  const { pointMap, geometry } = new CameraHelper(camera)
  const corners = ['n1', 'n2', 'n3', 'n4', 'f1', 'f2', 'f3', 'f4'].map((name) =>
    v().fromBufferAttribute(geometry.attributes.position, pointMap[name][0]).applyMatrix4(camera.matrixWorld),
  )
  expect(gap(ends, corners)).toBeLessThan(1e-4)
})

test('an arc turns by the right-hand rule, and a plane lies across its normal', () => {
  const arc = endsOf((draw) => draw.arc(v(1), v(0, 0, 5), v(2), Math.PI / 2))
  expect(gap([arc[0], arc.at(-1)], [v(3), v(1, 2)])).toBeLessThan(1e-5)
  const heights = endsOf((draw) => draw.plane(v(), v(3), 2)).map(({ x }) => Math.round(x * 10) / 10 + 0)
  expect(new Set(heights)).toEqual(new Set([0, 0.8, 1]))
})

test('a wire mesh has each edge once, for each instance, and a large one is its bounds', () => {
  const instanced = new InstancedMesh(new PlaneGeometry(2, 2), undefined, 2).translateZ(1)
  instanced.setMatrixAt(1, new Matrix4().makeTranslation(10, 0, 0))
  const ends = endsOf((draw) => draw.wireMesh(instanced))
  expect([ends.length / 2, ends.at(-1).x > 8, ends[0].z]).toEqual([10, true, 1])
  const { store, draw } = activeStore()
  draw.wireMesh(new Mesh(new PlaneGeometry(1, 1, 200, 200)))
  expect([shapesIn(layersOf(store)).length, store.problem]).toEqual([1, expect.stringContaining('20,000 triangles')])
})

test('a shape of many segments is dropped whole', () => {
  const { store, draw } = activeStore()
  draw.polyline([v(), v(1), v(NaN), v(2)])
  draw.segments(new Float32Array((MAX_SHAPES - 5) * 6))
  draw.wireMesh(new BoxGeometry())
  store.reportDrops()
  expect([store.room, store.dropReport]).toEqual([
    5,
    '1 shape dropped: over the cap of 262,144; 1 shape dropped: not finite',
  ])
})

test('a trail keeps two seconds, adds nothing in a pause, and does not bridge a long break', () => {
  const { store, draw } = activeStore()
  const frame = (seconds, x) => {
    store.time = seconds
    draw.trail('ball', v(x))
    store.beginFrame()
    store.endFrame()
    return shapesIn(layersOf(store)).map(({ ends }) => `${ends[0].x}-${ends[1].x}`)
  }
  expect([frame(0, 0), frame(1, 1), frame(1, 1), frame(2, 2), frame(3, 3), frame(9, 9)]).toEqual([
    [],
    ['0-1'],
    ['0-1'],
    ['0-1', '1-2'],
    ['1-2', '2-3'],
    [],
  ])
})
