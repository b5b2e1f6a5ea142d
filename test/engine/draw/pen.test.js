import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { Box3, Color, Line3, Mesh, PerspectiveCamera, BoxGeometry, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { draw as shared } from 'wirehud'
import { sharedStore } from '../../../engine/draw/shared-draw.ts'
import { activeStore, layersOf, shapesIn } from './drawn.js'

const coordinate = fc.double({ min: -50, max: 50, noNaN: true })
const vector = fc.tuple(coordinate, coordinate, coordinate).map((xyz) => new Vector3(...xyz))
const apart = fc.tuple(vector, vector).filter(([a, b]) => a.distanceTo(b) > 0.1)
const O = new Vector3()

function only(call) {
  const { store, draw } = activeStore()
  call(draw)
  const shapes = shapesIn(layersOf(store))
  expect(shapes).toHaveLength(1)
  return shapes[0]
}
const near = (ends, point) => ends.some((end) => end.distanceTo(point) < 1e-3)

test('lines, rays, arrows and cones reach the points they were given', () => {
  fc.assert(
    fc.property(apart, ([a, b]) => {
      for (const call of [(d) => d.line(a, b), (d) => d.arrow(a, b), (d) => d.ray(a, b.clone().sub(a))]) {
        const { ends } = only(call)
        expect(near(ends, a) && near(ends, b)).toBe(true)
      }
      const { ends } = only((d) => d.cone(a, b, 2))
      expect(near(ends, b)).toBe(true)
      for (const end of ends) if (!near([end], b)) expect(end.distanceTo(a)).toBeCloseTo(2, 3)
    }),
    { examples: [[[O, new Vector3(0, -3, 0)]]] },
  )
})

test('round shapes lie on their surfaces', () => {
  fc.assert(
    fc.property(apart, ([a, b]) => {
      const axis = new Line3(a, b)
      const fromAxis = (end) => axis.closestPointToPoint(end, true, new Vector3()).distanceTo(end)
      const worst = (ends, measure) => Math.max(...ends.map((end) => Math.abs(measure(end))))
      expect(worst(only((d) => d.capsule(a, b, 1.5)).ends, (end) => fromAxis(end) - 1.5)).toBeLessThan(1e-3)
      expect(
        worst(only((d) => d.cylinder(a, b, 1.5)).ends, (end) => Math.min(end.distanceTo(a), end.distanceTo(b)) - 1.5),
      ).toBeLessThan(1e-3)
      expect(worst(only((d) => d.sphere(a, 1.5)).ends, (end) => end.distanceTo(a) - 1.5)).toBeLessThan(1e-3)
      const normal = b.clone().sub(a)
      expect(
        worst(only((d) => d.circle(a, normal, 1.5)).ends, (end) => end.clone().sub(a).dot(normal) / normal.length()),
      ).toBeLessThan(1e-3)
    }),
    { numRuns: 50 },
  )
})

test('a box has its size, and its vectors are copied at the call', () => {
  const centre = { x: 1, y: 2, z: 3 }
  const { ends } = only((d) => {
    d.box(centre, { x: 2, y: 4, z: 6 })
    centre.x = 99
  })
  expect(new Box3().setFromPoints(ends)).toEqual(new Box3(O, new Vector3(2, 4, 6)))
})

test('a position 100 km out keeps its tenths of a millimetre', () => {
  for (const pen of [(d) => d, (d) => d.pen({ seconds: 1 })]) {
    expect(only((d) => pen(d).box({ x: 100_000.0003, y: 0, z: 0 }, 1)).origin.x).toBeCloseTo(100_000.0003, 7)
  }
})

test.each([
  [0x12ab34, 0x12ab34],
  ['#12AB34', 0x12ab34],
  ['#1a3', 0x11aa33],
  ['#12ab3480', 0x12ab34],
  [' RebeccaPurple', 0x663399],
  ['rgb(18, 171, 52)', 0x12ab34],
  ['rgb(18 171 52 / 50%)', 0x12ab34],
  ['hsl(120deg 100% 50%)', 0x00ff00],
  [new Color(0x12ab34), 0x12ab34],
])('the colour %j arrives as sRGB', (color, rgb) => {
  expect(only((d) => d.line(O, O, color)).rgb).toBe(rgb)
})

test('a pen passes its settings on, and they reach the record', () => {
  const shape = only((d) => d.pen({ width: 4.5 }).pen({ opacity: 0.2 }).line(O, O))
  expect([shape.style / 16, shape.alpha]).toEqual([4.5, 51])
})

test.each([
  [(d) => d.box(undefined, 1), /draw\.box drew nothing/],
  [(d) => d.bounds(null), /draw\.bounds drew nothing/],
  [(d) => d.line(O, O, 'constructor'), /"constructor" is no colour/],
  [(d) => d.pen({ width: -1 }), /width takes a number from 0 to 4095, got -1/],
  [(d) => d.pen({ seconds: NaN }), /seconds takes/],
  [(d) => d.segments(new Float32Array(7)), /six numbers a segment/],
  [(d) => Array.from({ length: 300 }, (_, i) => d.pen({ channel: `c${i}` })), /over 256 channels/],
])('misuse is reported and does not throw: %s', (call, message) => {
  const { store, draw } = activeStore()
  call(draw)
  expect(store.problem).toMatch(message)
})

test('with no overlay attached, the shared pen keeps nothing', () => {
  shared.box(O, 1)
  shared.pen({ seconds: 5 }).text(O, 'x')
  expect(sharedStore.channels.map((channel) => channel.count)).toEqual([0])
})

test('every drawing call has an example, and each example draws', async () => {
  const source = readFileSync('engine/draw/pen.ts', 'utf8')
  const examples = [...source.matchAll(/@example (draw\.(\w+).*?)(?: \*\/)?$/gm)]
  const calls = Object.getOwnPropertyNames(Object.getPrototypeOf(shared)).filter((name) => name !== 'constructor')
  expect(examples.map((match) => match[2]).sort()).toEqual(calls.sort())
  const { runInNewContext } = await import('node:vm')
  for (const [, code] of examples) {
    const { store, draw } = activeStore()
    const given = {
      draw,
      a: O,
      b: new Vector3(1, 2, 3),
      mesh: new Mesh(new BoxGeometry()),
      camera: new PerspectiveCamera(),
    }
    // Twice, since a trail needs a second point.
    runInNewContext(`${code}; mesh.position.x++; ${code}`, given)
    expect([code, store.problem, layersOf(store).some((layer) => layer.count > 0)]).toEqual([code, '', true])
  }
})
