import NEW from '@dimforge/rapier3d-compat'
import fc from 'fast-check'
import R12 from 'rapier-0.12'
import R14 from 'rapier-0.14'
import R19 from 'rapier-0.19'
import { Box3, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Profiler } from '../../../engine/profiling/profiler.ts'
import { PhysicsView } from '../../../engine/physics/rapier/physics-view.ts'
import { PhysicsWorlds } from '../../../engine/physics/physics-worlds.ts'
import { openWorld } from '../../../engine/physics/readers/open-world.ts'
import { theme } from '../../../overlay-gl/ui/theme.ts'
import { shapesIn } from '../draw/drawn.js'

const VERSIONS = [NEW, R19, R14, R12]
await Promise.all(VERSIONS.map((R) => R.init()))
const COLORS = theme.physics
const v = (x, y, z) => ({ x, y, z })
const TURN = { x: 0.1825742, y: 0.3651484, z: 0.5477226, w: 0.7302967 }
const HULL = new Float32Array([0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 0.2, 0.2, 0.2, 1.5, 1.5, 0])

const SHAPES = {
  ball: (D) => D.ball(0.7),
  cuboid: (D) => D.cuboid(1, 2, 3),
  capsule: (D) => D.capsule(1, 0.5),
  cylinder: (D) => D.cylinder(1, 0.5),
  cone: (D) => D.cone(1, 0.5),
  segment: (D) => D.segment(v(0, 0, 0), v(1, 2, 3)),
  triangle: (D) => D.triangle(v(0, 0, 0), v(2, 0, 0), v(0, 3, 1)),
  polyline: (D) => D.polyline(new Float32Array([0, 0, 0, 1, 0, 0, 1, 1, 0, 2, 2, 2])),
  trimesh: (D) => D.trimesh(HULL, new Uint32Array([0, 1, 2, 1, 2, 3])),
  heightfield: (D) =>
    D.heightfield(
      2,
      3,
      Float32Array.from({ length: 12 }, (_, i) => (i * 7) % 5),
      v(6, 0.5, 4),
    ),
  hull: (D) => D.convexHull(HULL),
  roundCuboid: (D) => D.roundCuboid(1, 2, 3, 0.3),
  roundTriangle: (D) => D.roundTriangle(v(0, 0, 0), v(2, 0, 0), v(0, 3, 1), 0.3),
  roundCylinder: (D) => D.roundCylinder(1, 0.5, 0.3),
  roundCone: (D) => D.roundCone(1, 0.5, 0.3),
  roundHull: (D) => D.roundConvexHull(HULL, 0.3),
  halfSpace: (D, R) => new D(new R.HalfSpace(v(0, 0.6, 0.8))),
  voxels: (D) => D.voxels(new Int32Array([0, 0, 0, 2, 1, 0]), v(1, 2, 0.5)),
  compound: (D, R) =>
    new D(new R.Compound([new R.Ball(0.5), new R.Cuboid(1, 0.2, 0.3)], [v(4, 0, 0), v(0, 1, 0)], [TURN, TURN])),
}

describe.each(VERSIONS.map((R) => [R.version(), R]))('Rapier %s', (_, R) => {
  const { ColliderDesc, RigidBodyDesc } = R
  /** Before 0.18 a collider does not tell its offset, so it is drawn at its own pose, which a step brings up to date. */
  const lags = !R.Collider.prototype.translationWrtParent

  function setUp() {
    const world = new R.World(v(0, -9.81, 0))
    world.debugRender = () => expect.unreachable('debugRender was called')
    const worlds = new PhysicsWorlds(new Profiler())
    const undo = worlds.add(world)
    const view = new PhysicsView(world, COLORS)
    let picture
    const add = (body, collider = ColliderDesc.cuboid(0.5, 0.5, 0.5)) =>
      world.createCollider(collider, body && world.createRigidBody(body))
    const update = () => {
      picture = view.update(worlds.parts, v(0, 0, 0), worlds.list[0]?.steps)
    }
    const look = () => {
      update()
      return shapesIn([view.table.layer])
    }
    const steps = (count) => {
      for (let i = 0; i < count; i++) {
        world.step()
        update()
      }
    }
    const marks = () => shapesIn([picture.layers.bounds, picture.layers.marks])
    return { world, worlds, view, undo, add, look, steps, marks, shown: () => picture }
  }

  const names = Object.keys(SHAPES).filter(
    (name) => (name !== 'compound' || R.Compound) && (name !== 'voxels' || R.Voxels),
  )

  test('every shape type has a case below', () => {
    const { add } = setUp()
    const types = Object.values(R.ShapeType).filter(Number.isInteger)
    expect(names.map((name) => add(null, SHAPES[name](ColliderDesc, R)).shapeType()).sort((a, b) => a - b)).toEqual(
      types,
    )
  })

  test.each(names)("the wire of a %s lies on the surface that Rapier's own queries find", (name) => {
    const { add, look, world } = setUp()
    const desc = SHAPES[name](ColliderDesc, R).setTranslation(1, 0, 0).setRotation(TURN)
    const collider = add(RigidBodyDesc.fixed().setTranslation(3, 4, 5).setRotation(TURN), desc)
    world.step()
    const [{ ends }] = look()
    const along = ends.map((end, i) =>
      i % 2 === 0 && name === 'heightfield' ? end.clone().lerp(ends[i + 1], 0.5) : end,
    )
    // The last edge of a half-space is its normal.
    const points = name === 'halfSpace' ? along.slice(0, -1) : along
    // On 0.19 the query goes astray for some points that lie exactly on the surface, so it is asked beside them.
    const gap = (point) => point.distanceTo(collider.projectPoint(point, false).point)
    const beside = [v(0.003, 0.002, 0.001), v(-0.001, -0.003, 0.002)]
    const gaps = points.map((point) => Math.min(...beside.map((nudge) => gap(point.clone().add(nudge)))))
    expect(points.length).toBeGreaterThan(1)
    expect(Math.max(...gaps)).toBeLessThan(0.02)
  })

  // debugRender leaves out the borders of round shapes, and has a patch of its own for a half-space.
  test.each(names.filter((name) => !/round|halfSpace/.test(name)))(
    'the wire of a falling %s has the bounds that debugRender gives it',
    (name) => {
      const { add, look, steps, world } = setUp()
      const body = RigidBodyDesc.dynamic().setTranslation(3, 4, 5).setRotation(TURN).setAdditionalMass(1)
      add(body, SHAPES[name](ColliderDesc, R).setTranslation(1, 0, 0).setRotation(TURN))
      steps(20)
      const { vertices } = R.World.prototype.debugRender.call(world)
      // It begins with the three axes of the body.
      const theirs = new Box3().setFromArray(vertices.subarray(18))
      const ours = new Box3().setFromPoints(look()[0].ends)
      expect([...ours.min, ...ours.max]).toEqual([...theirs.min, ...theirs.max].map((x) => expect.closeTo(x, 1)))
    },
  )

  test('a restored world shows a collider with no body as static', () => {
    const { add, world, worlds } = setUp()
    add(RigidBodyDesc.dynamic().setTranslation(0, 9, 0))
    add(null)
    const view = new PhysicsView(R.World.restoreSnapshot(world.takeSnapshot()), COLORS)
    view.update(worlds.parts, v(0, 0, 0), 0)
    expect(shapesIn([view.table.layer]).map(({ rgb, origin }) => [rgb, origin.y])).toEqual([
      [COLORS.awake, 9],
      [COLORS.static, 0],
    ])
  })

  test('through any changes, the counts are those of the world, and reading it changes no byte of it', () => {
    const solid = ['ball', 'cuboid', 'capsule', 'cylinder', 'cone', 'hull', 'roundCuboid', 'roundCone', 'roundHull']
    const changes = [
      ({ add }, n) =>
        add(RigidBodyDesc.dynamic().setTranslation(n % 3, 1 + n / 4, 0), SHAPES[solid[n % solid.length]](ColliderDesc)),
      ({ world }) => world.step(),
      ({ world }, n, [a]) => a && world.removeRigidBody(a),
      ({ world }, n, [a]) => a?.numColliders() && world.removeCollider(a.collider(0), true),
      ({ world }, n, [a, b]) =>
        b && world.createImpulseJoint(R.JointData.spherical(v(1, 0, 0), v(0, 1, 0)), a, b, true),
      (_game, n, [a]) => a?.numColliders() && a.collider(0).setSensor(true),
      (_game, n, [a]) => a?.sleep(),
    ]
    const script = fc.array(fc.tuple(fc.constantFrom(0, 0, 0, 1, 1, 1, 2, 3, 4, 5, 6), fc.nat(20)), {
      minLength: 40,
      maxLength: 80,
    })
    const play = (list) => {
      const game = setUp()
      const { world, view } = game
      const state = () => Buffer.from(world.takeSnapshot())
      game.add(null, FLOORS.trimesh())
      for (const [change, n] of list) {
        const bodies = world.bodies.getAll()
        changes[change](game, n, bodies.slice(n % bodies.length))
        const before = state()
        const shown = game.look()
        const awake = world.colliders
          .getAll()
          .filter((each) => !each.isSensor() && each.parent()?.isSleeping() === false)
        expect([shown.length, view.table.counts[0], game.shown().joints.count, state().equals(before)]).toEqual([
          world.colliders.len(),
          awake.length,
          world.impulseJoints.len(),
          true,
        ])
      }
      world.step()
      world.free()
    }
    fc.assert(fc.property(script, play), { numRuns: 10 })
  })

  test('a hull shows its creases, not the diagonals of its faces, and equal hulls share a wire', () => {
    const { add, look } = setUp()
    const cube = Float32Array.from({ length: 24 }, (_, i) => (Math.floor(i / 3) >> (i % 3)) & 1)
    for (const x of [0, 5]) add(null, ColliderDesc.convexHull(cube).setTranslation(x, 0, 0))
    const [a, b] = look()
    expect(a.wire.edgeCount).toBe(12)
    expect(a.wire).toBe(b.wire)
  })

  test('a 100,000-triangle level is drawn as its bounds', () => {
    const { add, look, view } = setUp()
    const vertices = Float32Array.from(
      { length: 3 * 100_002 },
      (_, i) => [Math.floor(i / 6), Math.floor(i / 3) % 2, -2][i % 3],
    )
    add(
      null,
      ColliderDesc.trimesh(
        vertices,
        Uint32Array.from({ length: 300_000 }, (_, i) => Math.floor(i / 3) + (i % 3)),
      ),
    )
    const [{ wire, ends }] = look()
    expect([wire.edgeCount, view.table.asBoundsCount]).toEqual([12, 1])
    expect(new Box3().setFromPoints(ends)).toEqual(new Box3(new Vector3(0, 0, -2), new Vector3(50_000, 1, -2)))
  })

  test('the colour is the state, and contacts and steps are counted', () => {
    const { add, look, steps, view, worlds, marks, shown } = setUp()
    add(null, ColliderDesc.cuboid(20, 0.5, 20).setTranslation(0, -0.5, 0))
    add(RigidBodyDesc.fixed().setTranslation(5, 5, 0), ColliderDesc.cuboid(1, 1, 1).setSensor(true))
    add(RigidBodyDesc.kinematicPositionBased().setTranslation(-5, 5, 0))
    add(RigidBodyDesc.dynamic().setTranslation(0, 0.5, 0))
    add(RigidBodyDesc.dynamic().setTranslation(9, 50, 9)).setEnabled(false)
    steps(10)
    expect(look().map((shape) => shape.rgb)).toEqual([COLORS.static, COLORS.sensor, COLORS.kinematic, COLORS.awake])
    expect(shown().contacts.count).toBe(4)
    for (const { origin } of marks()) expect(origin.distanceTo(v(0, 0, 0))).toBeCloseTo(Math.SQRT1_2, 1)
    steps(290)
    expect(look()[3].rgb).toBe(COLORS.asleep)
    expect([[...view.table.counts], worlds.list[0].steps]).toEqual([[0, 1, 1, 1, 1, 1], 300])
  })

  const FLOORS = {
    ...(R.Voxels && {
      'voxel floor': () => ColliderDesc.voxels(Int32Array.of(0, -1, 0, -1, -1, 0, 0, -1, -1, -1, -1, -1), v(2, 1, 2)),
    }),
    cuboid: () => ColliderDesc.cuboid(5, 0.5, 5).setTranslation(0, -0.5, 0),
    heightfield: () => ColliderDesc.heightfield(4, 4, new Float32Array(25), v(4, 1, 4)),
    trimesh: () =>
      ColliderDesc.trimesh(Float32Array.of(-5, 0, -5, 5, 0, -5, 5, 0, 5, -5, 0, 5), Uint32Array.of(0, 2, 1, 0, 3, 2)),
  }
  const UPSIDE_DOWN = { x: 1, y: 0, z: 0, w: 0 }
  const CUBES = {
    cuboid: () => ColliderDesc.cuboid(0.5, 0.5, 0.5),
    ...(ColliderDesc.compound && {
      compound: () =>
        ColliderDesc.compound(
          [0, 1].map(() => new R.Cuboid(0.25, 0.5, 0.5)),
          [v(-0.25, 0, 0), v(0.25, 0, 0)],
          [UPSIDE_DOWN, UPSIDE_DOWN],
        ),
    }),
  }
  const pairs = Object.keys(FLOORS).flatMap((floor) => Object.keys(CUBES).map((cube) => [cube, floor]))
  test.each(pairs)(
    'a %s on a %s has contacts out to its corners, and none 15 mm over a floor that is not voxels',
    (cube, floor) => {
      for (const floorFirst of [true, false]) {
        const { add, look, steps, marks } = setUp()
        const body = RigidBodyDesc.dynamic().setTranslation(0.3, 0.515, 0.1).setRotation(UPSIDE_DOWN)
        const adds = [() => add(null, FLOORS[floor]()), () => add(body, CUBES[cube]())]
        for (const each of floorFirst ? adds : adds.reverse()) each()
        steps(1)
        look()
        // Rapier gives no distance on voxels: see docs/physics.md.
        if (floor !== 'voxel floor') expect(marks()).toEqual([])
        steps(15)
        look()
        const { min, max } = new Box3().setFromPoints(marks().map(({ origin }) => origin))
        expect([...min, ...max]).toEqual([-0.2, 0, -0.4, 0.8, 0, 0.6].map((value) => expect.closeTo(value, 1)))
      }
    },
  )

  test('before any step, a collider is where its body is, or before 0.18 where debugRender has it', () => {
    const { add, look, steps } = setUp()
    add(RigidBodyDesc.dynamic(), ColliderDesc.ball(1).setTranslation(0, 1, 0))
      .parent()
      .setTranslation(v(7, 8, 9), true)
    expect(look()[0].origin.toArray()).toEqual(lags ? [0, 1, 0] : [7, 9, 9])
    steps(1)
    expect(look()[0].origin.distanceTo(v(7, 9, 9))).toBeLessThan(0.01)
  })

  test("a resize and a new shape show, and the game's own shape object is left alone", () => {
    const { add, look } = setUp()
    const collider = add(null, ColliderDesc.ball(1))
    const { shape } = collider
    look()
    collider.setRadius(3)
    expect(look()[0].ends[0].length()).toBeCloseTo(3)
    expect(collider.shape).toBe(shape)
    collider.setShape(new R.Cuboid(1, 1, 1))
    expect(look()[0].wire.edgeCount).toBe(12)
  })

  test('joints of both kinds are drawn through their anchors', () => {
    const { add, look, world, shown, marks } = setUp()
    const [a, b, c] = [0, 4, 8].map((x) => add(RigidBodyDesc.dynamic().setTranslation(x, 0, 0)).parent())
    world.createImpulseJoint(R.JointData.spherical(v(1, 1, 0), v(-3, 1, 0)), a, b, true)
    world.createMultibodyJoint(R.JointData.spherical(v(1, 2, 0), v(-3, 2, 0)), b, c, true)
    look()
    const dots = marks().filter(({ ends }) => ends[0].equals(ends[1]))
    expect(new Set(dots.map(({ origin }) => origin.toArray().join()))).toEqual(new Set(['1,1,0', '5,2,0']))
    world.removeRigidBody(b)
    look()
    expect(shown().joints.count).toBe(0)
  })

  test('removing a body that is shown and touching leaves the world stepping, and a freed world is let go', () => {
    const { add, look, steps, world, worlds, undo } = setUp()
    add(null, ColliderDesc.cuboid(20, 0.5, 20))
    const [lower] = [1, 2].map((y) => add(RigidBodyDesc.dynamic().setTranslation(0, y, 0)).parent())
    steps(5)
    world.removeRigidBody(lower)
    expect(look()).toHaveLength(2)
    add(RigidBodyDesc.dynamic().setTranslation(5, 3, 0), ColliderDesc.ball(1))
    steps(5)
    expect(look()).toHaveLength(3)
    world.free()
    expect(openWorld(worlds.list[0].world)).toBe(null)
    undo()
    expect(Object.hasOwn(world, 'step')).toBe(false)
  })

  test('a large world, which is read the short way, follows motion, sleep, waking and teleports', () => {
    const { add, look, steps, view, world, shown } = setUp()
    add(null, ColliderDesc.cuboid(100, 0.5, 100).setTranslation(0, -0.5, 0))
    const bodies = Array.from({ length: 400 }, (_, i) => {
      const body = RigidBodyDesc.dynamic().setTranslation((i % 20) * 3, 1, Math.floor(i / 20) * 3)
      return add(body, ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation(0, i % 7 === 0 ? 0.25 : 0, 0)).parent()
    })
    const expectTruth = () => {
      const shapes = look().slice(1)
      const wrong = bodies.filter(
        (body, i) =>
          shapes[i].origin.distanceTo(body.collider(0).translation()) > 1e-4 ||
          (shapes[i].rgb === COLORS.asleep) !== body.isSleeping(),
      )
      expect(wrong).toHaveLength(0)
      expect(view.table.counts[0]).toBe(bodies.filter((body) => !body.isSleeping()).length)
    }
    steps(30)
    expectTruth()
    expect([shown().contacts.complete, shown().contacts.count > 0]).toEqual([false, true])
    steps(270)
    expect(view.table.counts[1]).toBe(400)
    bodies[333].applyImpulse(v(0, 9, 0), true)
    steps(1)
    expectTruth()
    expect(view.table.counts[0]).toBe(1)
    bodies[100].setTranslation(v(-9, 0.5, -9), false)
    if (lags) world.propagateModifiedBodyPositionsToColliders()
    for (let i = 0; i < 13; i++) look()
    expect(look()[101].origin.toArray()).toEqual([-9, 0.5, -9])
  })

  test('bounds and axes can be added', () => {
    const { add, look, worlds, marks } = setUp()
    add(
      null,
      ColliderDesc.cuboid(1, 1, 1).setRotation({ x: 0, y: Math.sin(Math.PI / 8), z: 0, w: Math.cos(Math.PI / 8) }),
    )
    Object.assign(worlds.parts, { bounds: true, axes: true })
    look()
    expect(marks()).toHaveLength(4)
    expect(new Box3().setFromPoints(marks()[0].ends).max.x).toBeCloseTo(Math.SQRT2)
  })
})
