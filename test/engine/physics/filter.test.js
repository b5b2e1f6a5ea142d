import fc from 'fast-check'
import { Box3, Euler, Group, Line3, PlaneGeometry, Quaternion, Triangle, Vector3 } from 'three'
import { OBB } from 'three/addons/math/OBB.js'
import { describe, expect, test } from 'vitest'
import { DEPTH_MODES, DEPTH_SHIFT } from '../../../engine/draw/shape-buffer.ts'
import { Meadow } from '../../../samples/coins/meadow.tsx'
import { mount, store } from '../games.js'
import { LIBRARIES, mesh, openLibrary, openShown } from './shown.js'
import { v } from './watch.js'

const xs = (shapes) => shapes.map(({ origin }) => Math.round(origin.x)).sort((a, b) => a - b)
const distinctXs = (shapes) => [...new Set(shapes.map(({ origin }) => 10 * Math.round(origin.x / 10)))]
const counts = ({ rows }) => rows.filter((row) => /^(awake|static|contacts|joints) /.test(row))

describe.each(LIBRARIES)('$name', (adapter) => {
  /** A floor whose centre is far from everything, boxes on it at x = 100 and 140, and a jointed pair over each. */
  function openLevel() {
    const game = openLibrary(adapter)
    game.add(v(0, -0.5, 0), { shape: 'floor', type: 'static' })
    for (const x of [100, 140]) {
      game.add(v(x, 0.5, 0))
      game.library.join(game.add(v(x, 4, 0), { type: 'static' }), game.add(v(x, 2.5, 0)), new Vector3(x, 3.2, 0))
    }
    game.steps(3)
    return game
  }

  test('within keeps the floor and what is near the camera, or the selection, and the counts stay whole', async () => {
    const { look, say, eye, scene } = openLevel()
    scene.add(mesh('player', v(141, 1, 0)))
    eye.set(100, 2, 3)
    await say('physics bounds; physics axes')
    const all = look()
    await say('physics within 10')
    const near = look()
    expect([xs(near.colliders), xs(near.of('bounds'))]).toEqual(Array(2).fill([0, 100, 100, 100]))
    expect([distinctXs(near.of('contact')), distinctXs(near.of('joint'))]).toEqual([[100], [100]])
    expect(near.shapes.filter(({ origin }) => origin.x > 120)).toEqual([])
    expect(near.shapes).toHaveLength(all.shapes.filter(({ origin }) => origin.x < 120).length)
    expect(counts(near)).toEqual(counts(all))
    expect(near.rows).toEqual(expect.arrayContaining(['colliders left out 3', 'within 10 m of the camera']))

    await say('select player')
    expect(xs(look().colliders)).toEqual([0, 140, 140, 140])
    expect(look().rows).toContain('within 10 m of player')
    await say('physics within off')
    expect(look().shapes).toEqual(all.shapes)
    expect(look().rows).toEqual(all.rows)
  })

  test('solo draws one body with its own contacts and joints, and says when it has none to draw', async () => {
    const { look, say, scene } = openLevel()
    scene.add(mesh('hook', v(140, 4, 0)), mesh('cloud', v(5, 50, 5)), mesh('crate'))
    const all = look()
    scene.getObjectByName('crate').position.copy(all.colliders.find(({ origin }) => origin.x > 99).origin)
    await say('physics solo')
    expect([look().shapes, look().rows.at(-1)]).toEqual([all.shapes, 'solo is waiting for a selection'])

    await say('select crate')
    const crate = look()
    expect([xs(crate.colliders), crate.of('joint')]).toEqual([[100], []])
    expect(crate.of('contact')).toEqual(all.of('contact').filter(({ origin }) => origin.x < 120))
    expect(crate.of('contact').length).toBeGreaterThan(0)
    expect(crate.rows).toEqual(expect.arrayContaining([...counts(all), 'colliders left out 6', 'only crate']))

    await say('select hook')
    const hook = look()
    expect([xs(hook.colliders), xs(hook.of('joint')), hook.of('contact')]).toEqual([[140], Array(5).fill(140), []])
    await say('select cloud')
    expect([look().shapes, look().rows.at(-1)]).toEqual([[], 'solo found no body for cloud'])
  })

  test('depth reaches every shape, and moves none', async () => {
    const { look, say } = openLevel()
    await say('physics bounds; physics axes')
    const summary = ({ shapes }) =>
      shapes.map(({ rgb, style, ends }) => [rgb, style & 0xffff, ...ends[1].clone().multiplyScalar(100).round()].join())
    const before = summary(look()).sort()
    for (const mode of ['dim', 'hide', 'top']) {
      await say(`physics depth ${mode}`)
      expect(new Set(look().shapes.map(({ style }) => DEPTH_MODES[style >> DEPTH_SHIFT]))).toEqual(new Set([mode]))
      expect(summary(look()).sort()).toEqual(before)
    }
  })
})

const number = (reach) => fc.integer({ min: -100 * reach, max: 100 * reach }).map((n) => n / 100)
const point = (reach) => fc.tuple(number(reach), number(reach), number(reach)).map((xyz) => new Vector3(...xyz))
const turn = point(3).map((angles) => new Quaternion().setFromEuler(new Euler().setFromVector3(angles)))

test("a turned box or capsule is in range just when three's own geometry says so", async () => {
  const collider = { shape: { type: 'sphere', radius: 1 } }
  const { look, say, eye } = openShown({ colliders: () => [collider] })
  await say('physics within 4')
  const seen = new Set()
  fc.assert(
    fc.property(point(6), turn, point(6), fc.boolean(), (position, rotation, from, isBox) => {
      const shape = isBox ? { type: 'box', size: v(1, 9, 3) } : { type: 'capsule', radius: 1, height: 8 }
      Object.assign(collider, { shape, position, rotation })
      eye.copy(from)
      const local = from.clone().sub(position).applyQuaternion(rotation.clone().invert())
      const nearest = isBox
        ? new OBB(new Vector3(), new Vector3(0.5, 4.5, 1.5)).clampPoint(local, new Vector3())
        : new Line3(new Vector3(0, -4, 0), new Vector3(0, 4, 0)).closestPointToPoint(local, true, new Vector3())
      const gap = nearest.distanceTo(local) - (isBox ? 0 : 1)
      fc.pre(Math.abs(gap - 4) > 0.001)
      seen.add(gap < 4)
      expect(look().colliders).toHaveLength(gap < 4 ? 1 : 0)
    }),
  )
  expect(seen.size).toBe(2)
})

test('of a level that is one mesh, the triangles near the camera stay and the far ones go', async () => {
  const geometry = new PlaneGeometry(200, 200, 20, 20).rotateX(-Math.PI / 2)
  const { index, attributes } = geometry
  const rotation = new Quaternion().setFromAxisAngle(v(0, 1, 0), 0.4)
  const position = new Vector3(500, 0, 0)
  const shape = { type: 'mesh', vertices: attributes.position.array, indices: index.array }
  const { look, say, eye } = openShown({ colliders: () => [{ shape, position, rotation }] })
  await say('physics within 2')
  const placed = attributes.position.clone()
  const corner = (n) => new Vector3().fromBufferAttribute(placed, index.getX(n)).applyQuaternion(rotation).add(position)
  const triangles = Array.from({ length: 800 }, (_, i) => new Triangle(...[0, 1, 2].map((n) => corner(3 * i + n))))
  fc.assert(
    fc.property(number(60), number(60), (x, z) => {
      eye.set(500 + x, 1.5, z)
      const { colliders, rows } = look()
      const under = triangles.find((each) => each.containsPoint(eye.clone().setY(0)))
      const isCorner = (end) => [under.a, under.b, under.c].some((each) => each.distanceTo(end) < 0.001)
      expect(colliders.some(({ ends }) => ends.every(isCorner))).toBe(true)
      const drawn = new Box3().setFromPoints(colliders.flatMap(({ ends }) => ends))
      expect(drawn.getSize(new Vector3()).length()).toBeLessThan(50)
      expect(rows).toEqual(
        expect.arrayContaining(['static 1', 'colliders left out 0', '1 large collider drawn in part']),
      )
    }),
    { numRuns: 20 },
  )
  eye.set(500, 30, 0)
  expect(look().rows).toContain('colliders left out 1')
})

test('in a large world, the contacts that are read are those of the selection', async () => {
  const { add, steps, look, say, scene } = openLibrary(LIBRARIES.find(({ name }) => name.startsWith('Rapier')))
  add(v(0, -0.5, 0), { shape: 'floor', type: 'static' })
  const bodies = Array.from({ length: 140 }, (_, i) => add(v(1.2 * i, 0.5, 0)))
  steps(2)
  scene.add(Object.assign(mesh('last', bodies[139].translation()), { userData: { body: bodies[139] } }))
  await say('physics solo; select last')
  expect(xs(look().of('contact'))).toEqual([166, 166, 167, 167])
})

test('solo on a group draws the bodies that are linked to its children, from a source that makes new objects', async () => {
  const group = mesh('crates', v(0, 9, 0), new Group()).add(mesh('a'), mesh('b'))
  const shape = { type: 'sphere', radius: 1 }
  const colliders = () =>
    [undefined, ...group.children].map((object, x) => ({ shape, position: v(x, 0, 0), body: { object } }))
  const { look, say, scene } = openShown({ colliders })
  scene.add(group)
  await say('physics solo; select crates')
  expect(xs(look().colliders)).toEqual([1, 2])
  await say('select b')
  expect(xs(look().colliders)).toEqual([2])
})

test('on the engine, solo and within follow the entity, also at a past tick', async () => {
  const { look, say, worlds, link } = openShown()
  link.addPhysics = (watched) => worlds.addWatched(watched)
  const game = await mount(Meadow)
  store().setEditing(true)
  await say('step 2')
  const [id] = [...game.physics.state.bodies].find(([, { spec }]) => spec.kind === 'walker')
  const zNow = () => game.physics.state.world.getRigidBody(game.physics.state.bodies.get(id).handle).translation().z
  game.input.hold('KeyW')
  const before = zNow()
  await say('step 30')
  await say(`physics solo; physics within 0.1; select ${id}`)
  expect(Math.abs(zNow() - before)).toBeGreaterThan(1.5)
  expect(look().colliders.map(({ origin }) => origin.z)).toEqual([expect.closeTo(zNow(), 3)])
  store().scrub(2)
  expect(look().colliders.map(({ origin }) => origin.z)).toEqual([expect.closeTo(before, 3)])
})

test.each(['0', '-3', 'far', 'Infinity', '0x10'])('physics within %s is refused, and changes nothing', async (word) => {
  const { run } = openShown()
  await run('physics within 5')
  expect(await run(`physics within ${word}`)).toMatchObject({ ok: false, text: expect.stringContaining('a number') })
  expect((await run('physics')).data).toMatchObject({ within: 5, depth: 'top', solo: false, colliders: true })
})
