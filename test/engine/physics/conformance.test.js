// What every reader must show. Each file in adapters/ is one library, and its default export is a list of adapters:
//
//   name     the library and its version
//   shapes   { name: { noBounds?, noRays? } }, one for each kind of shape. They include `box`, a unit cube, and `ball`,
//            of radius 0.5. A flag says that the library has no exact bounds of that shape, or cannot cast a ray at it
//   create() a new game, with a gravity of 10 m/s² and steps of 1/60 s:
//     world, jolt            what hud.physics takes
//     add(options)           makes a body with one collider, and returns a handle. The options are `shape` (a name, or
//                            `floor`, a box of 400 × 1 × 400), `type` (dynamic, static, kinematic or sensor), `position`,
//                            `rotation`, `offset` ({ position, rotation } on the body) and `canSleep`
//     remove(handle), move(handle, position), wake(handle), resizeBall(handle, radius)
//     join(a, b, point)      a ball joint at a point in the world
//     step()
//     bounds(handle)         the library's own Box3 around it
//     ray(from, to)          the library's own first hit, or null
//     state()                the poses and velocities of all bodies, for toEqual
//     free()                 optional
import fc from 'fast-check'
import { Box3, Vector3 } from 'three'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { packStyle } from '../../../engine/draw/shape-buffer.ts'
import { COLLIDER_STATES } from '../../../engine/physics/states.ts'
import { theme } from '../../../overlay-gl/ui/theme.ts'
import { v, watch } from './watch.js'

const ADAPTERS = Object.values(import.meta.glob('./adapters/*.js', { eager: true, import: 'default' })).flat()
const COLORS = theme.physics
const TURN = { x: 0.1825742, y: 0.3651484, z: 0.5477226, w: 0.7302967 }
const DEFAULTS = { shape: 'box', type: 'dynamic', position: v(0, 0, 0), rotation: { x: 0, y: 0, z: 0, w: 1 } }
/** Spread over the sphere, and along no axis. */
const DIRECTIONS = Array.from({ length: 40 }, (_, i) =>
  new Vector3().setFromSphericalCoords(1, Math.acos(1 - (2 * i + 1) / 40), 2.4 * i + 0.3),
)

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits))
const corners = ({ min, max }) => [...min, ...max]
const boxAround = ({ ends }) => new Box3().setFromPoints(ends)

/** Whether one of the library's short rays, cast past a point, hits within 2 cm of it. */
function onSurface(game, point) {
  return DIRECTIONS.some((direction, i) => {
    const beside = point.clone().addScaledVector(DIRECTIONS[(i * 7 + 3) % 40], 0.005)
    const hit = game.ray(
      beside.clone().addScaledVector(direction, 0.1),
      beside.clone().addScaledVector(direction, -0.1),
    )
    return hit !== null && point.distanceTo(hit) < 0.02
  })
}

describe.each(ADAPTERS.map((adapter) => [adapter.name, adapter]))('%s', (_, { shapes, create }) => {
  function start() {
    const game = create()
    onTestFinished(() => game.free?.())
    const add = (options) => game.add({ ...DEFAULTS, canSleep: true, ...options })
    const steps = (count) => {
      for (let i = 0; i < count; i++) game.step()
    }
    return { game, add, steps, floor: () => add({ shape: 'floor', type: 'static', position: v(0, -0.5, 0) }) }
  }

  function setUp() {
    const started = start()
    const watched = watch(started.game.world, started.game.jolt)
    const dots = (rgb, eye) =>
      watched
        .drawn('marks', eye)
        .filter((mark) => mark.rgb === rgb && mark.style === packStyle(7))
        .map(({ origin }) => origin)
    return { ...started, ...watched, dots }
  }

  /** One shape, turned and set off on a body that is itself turned and moved. */
  function posed(shape) {
    const scene = setUp()
    const offset = { position: v(1, 0.5, 0), rotation: TURN }
    scene.add({ shape, type: 'static', position: v(3, 4, 5), rotation: TURN, offset })
    scene.steps(1)
    const drawn = scene.drawn()
    expect(drawn.length).toBeGreaterThan(0)
    return { game: scene.game, ends: drawn.flatMap(({ ends }) => ends) }
  }

  const namesWithout = (flag) => Object.keys(shapes).filter((name) => !shapes[name][flag])

  test.each(namesWithout('noBounds'))("the wire of a %s fills the library's own bounds", (name) => {
    const { game, add, steps, drawn } = setUp()
    // A quarter turn, since the bounds of a shape at any other angle may be loose.
    const offset = { position: v(1, 0.5, 0), rotation: { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 } }
    const rotation = { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 }
    const handle = add({ shape: name, type: 'static', position: v(3, 4, 5), rotation, offset })
    steps(1)
    const ours = boxAround({ ends: drawn().flatMap(({ ends }) => ends) })
    expect(corners(ours)).toEqual(near(corners(game.bounds(handle)), 1))
  })

  test.each(namesWithout('noRays'))("the wire of a %s lies where the library's rays hit", (name) => {
    const { game, ends } = posed(name)
    // The last edge of a plane is its normal.
    const edges = ends.length / 2 - (name === 'plane' ? 1 : 0)
    const stride = Math.ceil(edges / 48)
    const points = []
    for (let i = 0; i < edges; i += stride) points.push(ends[2 * i].clone().lerp(ends[2 * i + 1], 0.4))
    expect(points.filter((point) => !onSurface(game, point))).toEqual([])
    const shifted = points.map((point) => point.clone().add(v(0.11, 0.13, -0.17)))
    expect(shifted.some((point) => !onSurface(game, point))).toBe(true)
  })

  test('each state has its colour and its count, in the picture and in expressions', () => {
    const { game, add, floor, steps, drawn, picture, counts } = setUp()
    floor()
    add({ position: v(3, 0.5, 0), canSleep: false })
    const sleeper = add({ position: v(6, 0.5, 0) })
    add({ position: v(9, 2, 0), type: 'kinematic' })
    add({ position: v(12, 2, 0), type: 'sensor', shape: 'ball' })
    const colors = () => Object.fromEntries(drawn().map(({ origin, rgb }) => [Math.round(origin.x), rgb]))
    steps(240)
    const { awake, asleep, kinematic, sensor } = COLORS
    expect(colors()).toEqual({ 0: COLORS.static, 3: awake, 6: asleep, 9: kinematic, 12: sensor })
    expect(picture().counts).toEqual([1, 1, 1, 1, 1, 0])
    expect(counts().whole()).toEqual({
      bodies: 5,
      colliders: 5,
      joints: 0,
      contacts: 4,
      awake: 1,
      asleep: 1,
      static: 1,
      kinematic: 1,
      sensor: 1,
      disabled: 0,
    })
    game.wake(sleeper)
    steps(1)
    expect([colors()[6], picture().counts[0], counts().field('awake')]).toEqual([awake, 2, 2])
  })

  test('a falling body, and a static one that is moved with no step, are drawn where the library has them', () => {
    const { game, add, steps, drawn } = setUp()
    const ball = add({ shape: 'ball', position: v(0, 9, 0) })
    for (let i = 0; i < 3; i++) {
      steps(10)
      expect([...drawn()[0].origin]).toEqual(near([...game.bounds(ball).getCenter(new Vector3())], 3))
    }
    expect(drawn()[0].origin.y).toBeLessThan(8)
    game.remove(ball)
    const wall = add({ type: 'static' })
    drawn()
    game.move(wall, v(5, 6, 7))
    expect(drawn().map(({ origin }) => [...origin])).toEqual([[5, 6, 7]])
  })

  test('a resized shape shows on the next frame', () => {
    const { game, add, drawn } = setUp()
    const ball = add({ shape: 'ball', type: 'static' })
    expect(boxAround(drawn()[0]).max.x).toBeCloseTo(0.5)
    game.resizeBall(ball, 2)
    expect(boxAround(drawn()[0]).max.x).toBeCloseTo(2)
  })

  test('a box on the floor has a contact at each corner, and none in the air, asleep, in a sensor or once removed', () => {
    const { game, add, floor, steps, dots, picture } = setUp()
    const ground = floor()
    add({ position: v(3, 0.5, 0), canSleep: false })
    add({ position: v(3, 1, 0), type: 'sensor', shape: 'ball' })
    add({ position: v(6, 0.5, 0) })
    add({ position: v(9, 500, 0) })
    steps(240)
    const rounded = dots(COLORS.contact).map((dot) => [...dot].map((x) => Math.round(2 * x) / 2 + 0).join(' '))
    expect(rounded.toSorted()).toEqual(['2.5 0 -0.5', '2.5 0 0.5', '3.5 0 -0.5', '3.5 0 0.5'])
    expect(picture().contacts).toEqual({ count: 4, complete: true })
    game.remove(ground)
    expect(picture().contacts.count).toBe(0)
  })

  test('with over 128 awake, only the contacts nearest the camera are drawn, and an expression counts them all', () => {
    const { add, floor, steps, dots, picture, counts } = setUp()
    floor()
    for (let i = 0; i < 130; i++) add({ shape: 'ball', position: v(2 * i - 130, 0.499, 0), canSleep: false })
    steps(20)
    const eye = v(101, 3, 0)
    const xs = dots(COLORS.contact, eye).map(({ x }) => Math.round(x))
    expect(xs.toSorted((a, b) => a - b)).toEqual([94, 96, 98, 100, 102, 104, 106, 108])
    expect([picture(eye).contacts, counts().field('contacts')]).toEqual([{ count: 8, complete: false }, 130])
  })

  test('a joint is drawn from each body to its anchor, and follows a swing', () => {
    const { game, add, steps, drawn, dots, picture, counts } = setUp()
    const post = add({ type: 'static', shape: 'ball', position: v(0, 7, 0), rotation: TURN })
    const bob = add({ shape: 'ball', position: v(2, 5, 0), rotation: TURN })
    game.join(post, bob, v(0, 5, 0))
    steps(20)
    expect([picture().joints, counts().field('joints')]).toEqual([{ count: 1 }, 1])
    expect(dots(COLORS.joint).map((dot) => [...dot])).toEqual([near([0, 5, 0], 1), near([0, 5, 0], 1)])
    const centre = game.bounds(bob).getCenter(new Vector3())
    const ends = drawn('marks').flatMap((mark) => mark.ends)
    expect(centre.y).toBeLessThan(4.8)
    for (const body of [centre, v(0, 7, 0)]) expect(ends.some((end) => end.distanceTo(body) < 1e-3)).toBe(true)
  })

  test('each part is switched by itself', () => {
    const { game, add, floor, steps, worlds, drawn, picture } = setUp()
    floor()
    const box = add({ position: v(3, 0.5, 0) })
    steps(5)
    Object.assign(worlds.parts, { contacts: false, joints: false })
    expect([picture().contacts, picture().joints, drawn('marks'), drawn('bounds')]).toEqual([null, null, [], []])
    Object.assign(worlds.parts, { bounds: true, axes: true })
    expect(drawn('marks')).toHaveLength(6)
    expect(drawn('bounds').map(boxAround).map(corners)).toContainEqual(near(corners(game.bounds(box)), 1))
  })

  test('steps are counted and profiled, until the undo', () => {
    const { add, steps, read, profiler, worlds, undo } = setUp()
    add({})
    const open = vi.spyOn(profiler, 'open')
    steps(7)
    expect([read().steps, open.mock.calls.map(([name]) => name)]).toEqual([7, Array(7).fill('physics step')])
    undo()
    steps(1)
    expect([worlds.list, open.mock.calls.length]).toEqual([[], 7])
  })

  test('through any changes the picture has every body, and a twin that nobody reads stays the same', () => {
    const change = fc.oneof(
      fc.record({
        shape: fc.constantFrom('box', 'ball'),
        type: fc.constantFrom('dynamic', 'dynamic', 'static', 'kinematic', 'sensor'),
        position: fc.record({
          x: fc.integer({ min: -1, max: 1 }),
          y: fc.integer({ min: 0, max: 3 }),
          z: fc.constant(0.1),
        }),
      }),
      fc.record({ remove: fc.nat() }),
      fc.record({ steps: fc.integer({ min: 1, max: 8 }) }),
    )
    const play = ({ game, add, floor, steps }, changes, look) => {
      const bodies = []
      floor()
      for (const next of changes) {
        if (next.shape) bodies.push(add(next))
        else if (next.steps) steps(next.steps)
        else if (bodies.length > 0) game.remove(bodies.splice(next.remove % bodies.length, 1)[0])
        look?.(bodies.length + 1)
      }
      steps(5)
      return game.state()
    }
    const property = fc.property(fc.array(change, { minLength: 8, maxLength: 24 }), (changes) => {
      const read = setUp()
      Object.assign(read.worlds.parts, { bounds: true, axes: true })
      const seen = play(read, changes, (count) => {
        const { counts, contacts, layers } = read.picture()
        const whole = read.counts().whole()
        expect([layers.colliders.count, whole.colliders, whole.bodies]).toEqual([count, count, count])
        expect([...counts, contacts.count]).toEqual([...COLLIDER_STATES, 'contacts'].map((name) => whole[name]))
      })
      expect(seen).toEqual(play(start(), changes))
    })
    fc.assert(property, { numRuns: 10 })
  })
})
