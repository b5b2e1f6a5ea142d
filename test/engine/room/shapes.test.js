import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { createHeadlessGame } from 'wirehud/engine'
import { Lifetime } from '../../../engine/draw/channel.ts'
import { DrawStore } from '../../../engine/draw/draw-store.ts'
import { Pen } from '../../../engine/draw/pen.ts'
import { draw, sharedStore } from '../../../engine/draw/shared-draw.ts'
import { Stroke } from '../../../engine/draw/stroke.ts'
import { MAX_MARK_BYTES, readShapes } from '../../../engine/room/shapes/format.ts'
import { ShapeWriter } from '../../../engine/room/shapes/index.ts'
import { drawRoomShapes } from '../../../engine/room/shapes/store-marks.ts'

const a = { x: 100_000.25, y: 2, z: -3 }
const b = { x: 1, y: 5, z: 2 }
const ORIGIN = { x: 0, y: 0, z: 0 }

async function drawing(system) {
  const game = await createHeadlessGame({ systems: [(_, { tick }) => system(tick)] })
  onTestFinished(() => game.dispose())
  const writer = new ShapeWriter(game)
  const after = (ticks) => {
    for (let i = 0; i < ticks; i++) game.clock.step()
    writer.take()
    return readShapes(writer.latest)
  }
  return { game, writer, after }
}

function everyShape(pen) {
  const styled = pen.pen({ channel: 'ai', width: 5, dash: 4, opacity: 0.5, depth: 'dim' })
  for (const call of ['line', 'ray', 'arrow', 'box', 'filledBox']) styled[call](a, b, 0xff8000)
  for (const call of ['circle', 'capsule', 'cylinder', 'cone', 'plane']) pen[call](a, b, 2, 'red')
  pen.sphere(a, 2)
  pen.cross(a, 2)
  pen.point(a)
  pen.filledTriangle(a, b, ORIGIN)
  styled.text(a, 'hp 40 ♥', 0x00ff00)
  pen.screenText(3, 4, 'wave 3')
}

function contentsOf(work) {
  const store = new DrawStore()
  store.activate()
  store.channel('ai')
  work(store)
  return store.channels.map(({ name, layers }) => {
    const { buffers, labels } = layers[Lifetime.frame]
    const records = buffers.map(({ wire, words, count }) => [wire, [...words.subarray(0, count * 16)]])
    return { name, records, labels: labels.labels, depthWanted: store.depthWanted }
  })
}

const texts = ({ marks }) => marks.map(({ text }) => text)

test('each kind of shape arrives as the same records, in its channel', async () => {
  const { after } = await drawing(() => everyShape(draw))
  const shapes = after(3)
  expect(shapes.marks).toHaveLength(16)
  expect(contentsOf((store) => drawRoomShapes(store, shapes))).toEqual(
    contentsOf((store) => everyShape(new Pen(new Stroke(store, {})))),
  )

  const [box] = (await drawing(() => draw.box(b, b, 0x123456))).after(2).marks
  expect(box).toMatchObject({ at: { ...b, scaleX: 1, scaleY: 5, scaleZ: 2, qw: 1 }, color: 0xff123456 })
})

test('shapes that were drawn in bulk arrive too', async () => {
  const { after } = await drawing(() => {
    draw.boxes(Float64Array.of(b.x, b.y, b.z, a.x, a.y, a.z), 2, Uint32Array.of(0x123456, 0xff8000))
    draw.spheres(Float32Array.of(b.x, b.y, b.z), 3)
  })
  expect(after(2).marks.toSorted((one, other) => one.color - other.color)).toMatchObject([
    { at: { ...b, scaleX: 2 }, color: 0xff123456 },
    { at: { ...a, scaleX: 2 }, color: 0xffff8000 },
    { at: { ...b, scaleX: 3 }, color: 0xffffffff },
  ])
})

test("shapes last for a tick or for their seconds, stay in a pause, and are no other game's", async () => {
  const other = await drawing(() => draw.pen({ seconds: 9 }).text(b, 'other'))
  const { game, writer, after } = await drawing((tick) => {
    if (tick < 20) draw.text(b, `tick ${tick}`)
    if (tick !== 0) return
    draw.pen({ seconds: 0 }).text(b, 'brief')
    draw.pen({ seconds: 0.1 }).text(b, 'six ticks')
  })
  expect(writer.take()).toBeNull()
  other.after(1)
  expect(texts(after(3))).toEqual(['tick 2', 'brief', 'six ticks'])
  expect(texts(after(3))).toEqual(['tick 5', 'six ticks'])
  expect(writer.take()).toBeNull()
  expect(texts(after(0))).toEqual(['tick 5', 'six ticks'])
  expect(texts(after(1))).toEqual(['tick 6'])
  expect(texts(after(20))).toEqual([])
  expect(texts(other.after(0))).toEqual(['other'])

  writer.dispose()
  game.restart()
  expect(texts(after(1))).toEqual([])
  expect(sharedStore.channels.map(({ count }) => count)).not.toContain(1)
})

test('a message is bounded, and says what it lacks', async () => {
  const { writer, after } = await drawing((tick) => {
    for (let i = 0; tick === 0 && i < 5000; i++) draw.sphere(b, 1)
    if (tick === 1) draw.sphere({ x: NaN, y: 0, z: 0 }, 1)
    if (tick === 2) draw.sphere(b, 1, 'no colour')
  })
  const { marks, dropped } = after(1)
  expect([marks.length, dropped]).toEqual([992, 4008])
  expect(writer.latest.length).toBeLessThan(MAX_MARK_BYTES + 100)
  expect(after(1)).toMatchObject({ dropped: 0, problem: '1 shape dropped: not finite' })
  expect(after(1).problem).toContain('is no colour')
})

test('the reader gives finite shapes or a RangeError, whatever the bytes', async () => {
  const { writer, after } = await drawing(() => everyShape(draw))
  after(1)
  const good = writer.latest
  const outcomes = new Set()
  const changes = fc.array(fc.tuple(fc.nat(good.length - 1), fc.nat(255)), { maxLength: 6 })
  fc.assert(
    fc.property(changes, fc.option(fc.nat(good.length), { freq: 2, nil: undefined }), (bytes, end) => {
      const bad = good.slice()
      for (const [at, byte] of bytes) bad[at] = byte
      let shapes
      try {
        shapes = readShapes(bad.subarray(0, end))
      } catch (error) {
        outcomes.add(error.name)
        return
      }
      outcomes.add('read')
      expect(shapes.marks.every(({ at }) => at.finite)).toBe(true)
      contentsOf((store) => drawRoomShapes(store, shapes))
    }),
    { numRuns: 300 },
  )
  expect([...outcomes].sort((a, b) => a.localeCompare(b))).toEqual(['RangeError', 'read'])
  expect(() => readShapes(new Uint8Array(MAX_MARK_BYTES + 100))).toThrow('too large')
})
