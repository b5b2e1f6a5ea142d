import R from '@dimforge/rapier3d-compat'
import * as CANNON from 'cannon-es'
import { BoxGeometry, Group, InstancedMesh, Matrix4, PointLight } from 'three'
import { describe, expect, test } from 'vitest'
import { subject } from '../../../engine/devtools/current.ts'
import { Meadow } from '../../../samples/coins/meadow.tsx'
import { mount, store } from '../games.js'
import { LIBRARIES, mesh, openLibrary, openShown } from './shown.js'
import { v } from './watch.js'

await R.init()
const MATCHED = 'by position'

describe.each(LIBRARIES)('$name', (adapter) => {
  test('a mesh that follows a falling body shows it, and reading changes nothing', () => {
    const { add, steps, look, card, scene, library } = openLibrary(adapter)
    add(v(3, 9, 0))
    add(v(6, 9, 0))
    steps(30)
    scene.add(mesh('crate', look().colliders[0].origin), mesh('cloud', v(3, 2, 0)))
    const before = library.state()
    expect(card('crate')).toMatchObject({ matched: MATCHED, state: 'awake', colliders: 1 })
    expect(card('crate').velocity).toEqual({ x: 0, y: expect.closeTo(-5, 0), z: 0 })
    expect(card('cloud')).toBeUndefined()
    expect(library.state()).toEqual(before)
  })

  test("a body in an object's userData is a link, wherever the object is", () => {
    const { add, card, scene } = openLibrary(adapter)
    add(v(1, 9, 0))
    const handle = add(v(4, 9, 0), { type: 'kinematic' })
    // The handle of a source of the game's own is its collider.
    scene.add(Object.assign(mesh('lift', v(1, 9, 0)), { userData: { body: handle.body ?? handle } }))
    expect(card('lift').state).toBe('kinematic')
    expect(card('lift').matched).toBeUndefined()
  })
})

function openRapier() {
  const world = new R.World(v(0, 0, 0))
  const add = (position, mass, desc = R.RigidBodyDesc.dynamic()) => {
    const body = world.createRigidBody(desc.setTranslation(position.x, position.y, position.z))
    world.createCollider(R.ColliderDesc.ball(0.1).setMass(mass), body)
    return body
  }
  const game = openShown(world)
  return { ...game, world, add, mass: (name) => game.card(name)?.mass }
}

test("the card has Rapier's own figures, is in describe, and cannot be set", async () => {
  const { add, world, scene, card, run } = openRapier()
  const body = add(v(1, 2, 3), 4)
  body.collider(0).setCollisionGroups(0x8002_fffd)
  world.createCollider(R.ColliderDesc.ball(0.1).setMass(1).setSensor(true), body)
  body.setLinvel(v(1, 2, 3), true)
  body.setAngvel(v(0, 7, 0), true)
  scene.add((body.userData = mesh('crate')))
  const figures = {
    state: 'awake, sensor',
    mass: expect.closeTo(5, 5),
    velocity: v(1, 2, 3),
    angularVelocity: v(0, 7, 0),
    sleeping: false,
    groups: '0x8002, 0xffff',
    mask: '0xfffd, 0xffff',
    colliders: 2,
  }
  expect(store().describe('crate', { screenshot: false }).behaviours[1].props).toEqual(figures)
  expect(await run('set crate mass 9')).toMatchObject({ ok: false, text: expect.stringContaining('library owns it') })
  body.sleep()
  expect(card('crate')).toMatchObject({ sleeping: true, state: 'asleep, sensor' })
  scene.getObjectByName('crate').userData.body = body
  world.removeRigidBody(body)
  expect(card('crate')).toBeUndefined()
  world.step()
  world.free()
  expect(card('crate')).toBeUndefined()
})

test("the card has cannon's own figures, and a body's target is no link", () => {
  const world = new CANNON.World()
  const { scene, card } = openShown(world)
  const options = { mass: 3, shape: new CANNON.Sphere(1), collisionFilterGroup: 4, collisionFilterMask: -1 }
  scene.add(mesh('player', v(5, 0, 0)), mesh('wolf', v(9, 0, 0)))
  world.addBody(Object.assign(new CANNON.Body(options), { target: scene.children[0], mesh: scene.children[1] }))
  expect(card('wolf')).toMatchObject({ mass: 3, groups: '0x0004', mask: '0xffffffff', sleeping: false })
  expect(card('player')).toBeUndefined()
})

test('links are found either way, through a collider, and from a child, and not under other names', () => {
  const { add, scene, card, mass } = openRapier()
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((name) => mesh(name))
  scene.add(a.add(mesh('wheel')), b, c, d)
  add(v(1, 0, 0), 1).userData = { mesh: a, target: d }
  b.userData.collider = add(v(2, 0, 0), 2).collider(0)
  c.rigidBody = add(v(3, 0, 0), 4)
  d.userData.targetBody = c.rigidBody
  expect(['a', 'b', 'c', 'd'].map(mass)).toEqual([1, 2, 4, undefined])
  expect(card('wheel')).toMatchObject({ of: 'parent a', mass: 1 })
})

test('a position is no answer when two bodies or two objects share it, at the origin, or if the body has an object', () => {
  const { add, scene, mass } = openRapier()
  add(v(1, 0, 0), 1)
  add(v(1, 0, 0), 1)
  add(v(2, 0, 0), 2)
  add(v(0, 0, 0), 4, R.RigidBodyDesc.fixed())
  scene.add((add(v(4, 0, 0), 8).userData = mesh('owner', v(4, -1, 0))))
  const places = { twoBodies: 1, twin: 2, otherTwin: 2, sky: 0, decal: 4 }
  for (const [name, x] of Object.entries(places)) scene.add(mesh(name, v(x, 0, 0)))
  expect(Object.keys(places).map(mass)).toEqual(Array(5).fill(undefined))
  scene.getObjectByName('otherTwin').visible = false
  scene.add(mesh('torch', v(2, 0, 0), new PointLight()))
  expect(['twin', 'otherTwin', 'torch'].map(mass)).toEqual([2, undefined, undefined])
})

test("a model's meshes show the body at their group, unless they have one of their own", () => {
  const { add, scene, card } = openRapier()
  add(v(5, 1, 0), 8)
  add(v(6, 1, 0), 2)
  scene.add(mesh('car', v(5, 1, 0), new Group()).add(mesh('paint'), mesh('glass'), mesh('wheel', v(1, 0, 0))))
  expect(card('glass')).toMatchObject({ of: 'parent car', matched: MATCHED, mass: 8 })
  expect([card('wheel').mass, card('wheel').of]).toEqual([2, undefined])
})

test('a mesh may be a step behind its body, but not ahead of it or beside its path', () => {
  const { add, scene, mass } = openRapier()
  add(v(5, 1, 0), 2).setLinvel(v(12, 0, 0), true)
  scene.add(mesh('ball'))
  const at = (x, y) => {
    scene.children[0].position.set(x, y, 0)
    return mass('ball')
  }
  expect([at(4.8, 1), at(5.2, 1), at(4.8, 1.1), at(4, 1)]).toEqual([2, undefined, undefined, undefined])
})

test.each([false, true])('each instance has its own body (bodies that name the mesh: %s)', (linked) => {
  const { add, scene, card } = openRapier()
  const rocks = mesh('rocks', v(0, 10, 0), new InstancedMesh(new BoxGeometry(), undefined, 3))
  scene.add(rocks)
  for (const i of [0, 1, 2]) rocks.setMatrixAt(i, new Matrix4().makeTranslation(i, 0, 0))
  for (const i of [1, 0]) add(v(i, 10, 0), 2 ** i).userData = linked ? rocks : undefined
  expect(card('rocks')).toEqual(linked ? { bodies: 2 } : undefined)
  const { id } = store().describe('rocks', { screenshot: false })
  const fieldsOf = (i) =>
    subject()
      .cards({ id }, `instance${i}`)
      .find(({ name }) => name === 'Physics body')
      ?.fields.filter(({ name }) => name === 'of' || name === 'mass')
      .map(({ value }) => value)
  expect([0, 1, 2].map(fieldsOf)).toEqual([['instance 0', 1], ['instance 1', 2], undefined])
})

test('a collider with no body has a card of its own, also in a restored world', () => {
  const saved = new R.World(v(0, 0, 0))
  saved.createCollider(R.ColliderDesc.ball(1), saved.createRigidBody(R.RigidBodyDesc.dynamic()))
  saved.createCollider(R.ColliderDesc.ball(1).setTranslation(4, 0, 0))
  const { scene, card } = openShown(R.World.restoreSnapshot(saved.takeSnapshot()))
  scene.add(mesh('rock', v(4, 0, 0)))
  expect(card('rock')).toEqual({ matched: MATCHED, state: 'static', groups: '0xffff', mask: '0xffff', colliders: 1 })
})

test('a source that throws leaves the other cards, and says why', () => {
  const { scene } = openShown({ colliders: () => 7 })
  scene.add(mesh('crate'))
  const [transform, body] = store().cards('crate')
  expect([transform.name, body.fields]).toEqual(['Transform', []])
  expect(body.description).toContain('must be an array')
})

test('on the engine, each entity with a body shows that body, and no other entity shows one', async () => {
  const { say, card } = openShown()
  const game = await mount(Meadow)
  await say('step 5')
  const { bodies, world } = game.physics.state
  const ids = [...game.ids.list.ids]
  expect(ids.filter((id) => card(id))).toEqual(ids.filter((id) => bodies.has(id)))
  expect(ids.length).toBeGreaterThan(bodies.size)
  for (const [id, { handle, spec }] of bodies) {
    const body = world.getRigidBody(handle)
    const groups = spec.kind === 'walker' ? '0x0002' : '0xffff'
    expect(card(id)).toMatchObject({ mass: body.mass(), velocity: { ...body.linvel() }, groups })
  }
})
