// What is particular to a game's own source, and to cannon. conformance.test.js has what all readers share.
import { readFileSync } from 'node:fs'
import * as CANNON from 'cannon-es'
import { Box3, BoxGeometry, Mesh, Object3D, Vector3 } from 'three'
import { Capsule } from 'three/addons/math/Capsule.js'
import { Octree } from 'three/addons/math/Octree.js'
import { describe, expect, test } from 'vitest'
import { CannonSource } from '../../../engine/physics/cannon/cannon-source.ts'
import { theme } from '../../../overlay-gl/ui/theme.ts'
import { octreeSource } from '../../../samples/skittles/octree-source.ts'
import { v, watch } from './watch.js'

const BALL = { type: 'sphere', radius: 1 }
const listing = (...colliders) => watch({ colliders: () => colliders })
const boxAround = ({ ends }) => new Box3().setFromPoints(ends)

test.each([
  ['nothing', undefined],
  ['a scene', new Object3D()],
  ['a cannon body', new CANNON.Body()],
  ['a list of colliders', { colliders: [] }],
  ["@react-three/cannon's worker", { step() {}, addBodies() {}, addContactMaterial() {} }],
])('%s is refused, and left as it was', (_, given) => {
  const before = Object.entries(given ?? {})
  expect(() => watch(given)).toThrow(/takes a Rapier World, a cannon-es World.* PhysicsSource.* worker/)
  expect(Object.entries(given ?? {})).toEqual(before)
})

describe('a PhysicsSource', () => {
  test("the manual's example draws an Octree and a Capsule, with a contact wherever the Octree pushes back", () => {
    expect(readFileSync('docs/physics.md', 'utf8')).toContain(readFileSync('samples/skittles/octree-source.ts', 'utf8'))
    const level = new Mesh(new BoxGeometry(10, 1, 10).translate(0, -0.5, 0))
    level.add(new Mesh(new BoxGeometry(1, 4, 10).translate(3.5, 2, 0)))
    const octree = new Octree().fromGraphNode(level)
    const player = new Capsule(new Vector3(0, 3, 1), new Vector3(0, 4, 1), 0.5)
    const { drawn } = watch(octreeSource(octree, player))
    const [mesh, capsule] = drawn()
    expect([mesh.rgb, mesh.wire.edgeCount]).toEqual([theme.physics.static, 2 * 18])
    expect(boxAround(mesh)).toEqual(new Box3().setFromObject(level))
    expect([capsule.rgb, boxAround(capsule).min.y, boxAround(capsule).max.y]).toEqual([theme.physics.awake, 2.5, 4.5])
    expect(drawn('marks')).toEqual([])

    const push = (by) => {
      player.translate(by)
      const { normal, depth } = octree.capsuleIntersect(player)
      player.translate(normal.multiplyScalar(depth))
      return drawn('marks').map(({ origin }) => [...origin].map((x) => Math.round(x * 10) / 10 + 0).join(' '))
    }
    expect(push(v(0, -2.6, 0))).toEqual(['0 0 1'])
    expect(push(v(2.6, 0, 0)).toSorted()).toEqual(['2.5 0 1', '3 1 1'])
  })

  test('what it does not list is not counted as none', () => {
    const { read, counts } = listing({ shape: BALL }, { shape: BALL, state: 'disabled' })
    const { steps, picture } = read()
    expect([steps, picture.contacts.count, picture.joints.count]).toEqual([null, null, null])
    expect(picture.notes).toEqual(['The source has no contacts() or joints() method.'])
    expect([picture.counts, picture.layers.colliders.count]).toEqual([[0, 0, 1, 0, 0, 1], 1])
    expect(Object.keys(counts().recorded()).join(' ')).toBe('colliders awake asleep static kinematic sensor disabled')
    for (const name of ['bodies', 'joints', 'contacts'])
      expect(() => counts().field(name)).toThrow(`does not list its ${name}`)
  })

  test('its step keeps its this, arguments and result, and is put back', () => {
    const source = {
      time: 1,
      colliders: () => [],
      step(dt) {
        this.time += dt
        return this.time
      },
    }
    const before = { ...source }
    const { read, undo } = watch(source)
    expect([source.step(2), read().steps]).toEqual([3, 1])
    undo()
    expect(source).toEqual({ ...before, time: 3 })
  })

  test('a shape is read once wherever it moves in the list, and equal meshes share a draw call', () => {
    let reads = 0
    const triangle = () => ({
      type: 'mesh',
      get vertices() {
        reads++
        return [0, 0, 0, 1, 0, 0, 0, 1, 0]
      },
    })
    const colliders = [{ shape: triangle() }, { shape: BALL }, { shape: triangle() }]
    const { picture } = watch({ colliders: () => colliders })
    const sizes = () => picture().layers.colliders.buffers.map(({ count }) => count)
    expect(sizes()).toEqual([2, 1])
    reads = 0
    colliders.splice(0, 2)
    expect([sizes(), reads]).toEqual([[1], 0])
  })

  test('a hull has no diagonals, and an open one keeps its rim', () => {
    const { attributes, index } = new BoxGeometry()
    const edges = (indices) => {
      const [{ wire }] = listing({ shape: { type: 'hull', vertices: attributes.position.array, indices } }).drawn()
      return wire.edgeCount
    }
    expect([edges(index.array), edges(index.array.slice(0, 6))]).toEqual([12, 4])
  })

  test('a shape that is too large, and a pose that is not finite, are each named in a note', () => {
    const heights = new Float32Array(100 * 100).fill(2, 50)
    const field = { type: 'heightfield', heights, rows: 100, columns: 100, width: 8, depth: 6 }
    const { drawn, picture } = listing({ shape: field }, { shape: BALL, position: v(0, NaN, 0) })
    expect(drawn().map(boxAround)).toEqual([new Box3().set(v(-4, 0, -3), v(4, 2, 3))])
    expect(picture().notes.slice(0, 2)).toEqual([
      '1 collider over 10,000 triangles drawn as bounds',
      '1 collider with a pose that is not finite, not drawn',
    ])
  })

  const shaped = (shape) => ({ colliders: () => [{ shape }] })
  const posed = (more) => ({ colliders: () => [{ shape: BALL, ...more }] })
  test.each([
    ['colliders() must be an array', { colliders: () => new Set() }],
    ['shape must be an object whose type is box, sphere', { colliders: () => [null] }],
    ['shape must be an object whose type is box, sphere', shaped({ type: 'cube' })],
    ["a box's size must be { x, y, z }. Got [1, 2, 3]", shaped({ type: 'box', size: [1, 2, 3] })],
    ["a capsule's height must be a number", shaped({ type: 'capsule', radius: 1 })],
    ["a mesh's vertices must be numbers", shaped({ type: 'mesh', vertices: [v(0, 0, 0)] })],
    ['whole numbers under 1. Got 4', shaped({ type: 'hull', vertices: [0, 0, 0], indices: [0, 0, 4] })],
    [
      'heights must be 4 numbers',
      shaped({ type: 'heightfield', heights: [0], rows: 2, columns: 2, width: 1, depth: 1 }),
    ],
    ["a sphere's radius", shaped({ type: 'compound', parts: [{ shape: { type: 'sphere', radius: -1 } }] })],
    ['position must be { x, y, z }', posed({ position: [1, 2, 3] })],
    ['rotation must be a quaternion', posed({ rotation: new Object3D().rotation })],
    ['state must be one of awake, asleep', posed({ state: 'dynamic' })],
    ['a contact must be { x, y, z }', { ...posed(), contacts: () => [{ point: v(0, 0, 0) }] }],
    ["a joint's anchorB must be", { ...posed(), joints: () => [{ anchorA: v(0, 0, 0) }] }],
  ])('a mistake is named: %s', (message, source) => {
    expect(watch(source).read()).toMatchObject({ picture: null, problem: expect.stringContaining(message) })
  })
})

describe('cannon-es', () => {
  function setUp(...shapes) {
    const world = new CANNON.World()
    const bodies = shapes.map((shape) => new CANNON.Body({ shape }))
    for (const body of bodies) world.addBody(body)
    return { world, bodies, ...watch(world) }
  }
  const flat = (side) => new CANNON.Heightfield(Array.from({ length: side }, () => Array(side).fill(0)))

  test('each fixed step within a call of step is counted', () => {
    const { world, read } = setUp()
    world.step(1, 3.5)
    world.step(1, 0.25)
    expect([read().steps, world.stepnumber]).toEqual([3, 3])
  })

  test('a body has a collider for each of its shapes, as they come and go', () => {
    const { world, bodies, drawn, counts } = setUp(new CANNON.Sphere(1))
    const [body] = bodies
    const ghost = Object.assign(new CANNON.Sphere(1), { collisionResponse: false })
    body.addShape(ghost, new CANNON.Vec3(2, 0, 0))
    world.addBody(new CANNON.Body())
    const shown = () => drawn().map(({ origin, rgb }) => [origin.x, rgb])
    expect(shown()).toEqual([
      [0, theme.physics.static],
      [2, theme.physics.sensor],
    ])
    body.removeShape(body.shapes[0])
    body.shapeOffsets[0].x = 5
    expect([shown(), counts().whole()]).toMatchObject([[[5, theme.physics.sensor]], { bodies: 2, colliders: 1 }])
  })

  test.each([
    ['box', () => new CANNON.Box(new CANNON.Vec3(1, 1, 1)), (shape) => shape.halfExtents.set(1, 1, 7)],
    ['cylinder', () => new CANNON.Cylinder(), (shape) => shape.vertices[0].set(0, -0.5, 7)],
    ['mesh', () => new CANNON.Trimesh([0, 0, 1, 1, 0, 0, 0, 1, 0], [0, 1, 2]), (shape) => shape.scale.set(1, 1, 7)],
    ['heightfield', () => flat(3), (shape) => shape.setHeightValueAtIndex(1, 2, 7)],
  ])('a %s that is changed in place shows on the next frame', (_, create, change) => {
    const shape = create()
    const { drawn } = setUp(shape)
    expect(boxAround(drawn()[0]).max.z).toBeLessThan(2)
    change(shape)
    expect(boxAround(drawn()[0]).max.z).toBeCloseTo(7)
  })

  test('a large heightfield is checked in turns, and at once after a command', () => {
    const shape = flat(128)
    const { drawn, worlds } = setUp(shape)
    const top = () => Math.round(boxAround(drawn()[0]).max.z)
    expect([top(), top()]).toEqual([0, 0])
    shape.setHeightValueAtIndex(5, 5, 3)
    expect(Array.from({ length: 7 }, top)).toEqual([0, 0, 0, 0, 0, 0, 3])
    shape.setHeightValueAtIndex(5, 5, 4)
    worlds.invalidate()
    expect(top()).toBe(4)
  })

  test('in a large world a move shows at once, and a new size in turn, or at once after a command', () => {
    const { bodies, worlds, picture } = setUp(...Array.from({ length: 600 }, () => new CANNON.Sphere(1)))
    const countOf = (offset, value) => {
      const [{ floats, count }] = picture().layers.colliders.buffers
      return floats.subarray(0, 16 * count).filter((each, i) => i % 16 === offset && each === value).length
    }
    const [moved, resized] = [(x) => countOf(0, x), (radius) => countOf(8, radius)]
    expect(moved(0)).toBe(600)
    for (const body of bodies) body.position.x = 5
    expect(moved(5)).toBe(600)
    for (const { shapes } of bodies) shapes[0].radius = 2
    expect([resized(2), resized(2), resized(2)]).toEqual([256, 512, 600])
    for (const { shapes } of bodies) shapes[0].radius = 3
    worlds.invalidate()
    expect(resized(3)).toBe(600)
  })

  test('a cone has each edge once, and a mesh whose indices overflow keeps its other triangles', () => {
    const broken = new CANNON.Trimesh([0, 0, 1, 1, 0, 0, 0, 1, 0], [0, 1, 2, 0, 1, 2])
    broken.indices[5] = 40_000
    const { drawn } = setUp(new CANNON.Cylinder(0, 1, 2, 5), broken)
    expect(drawn().map(({ wire }) => wire.edgeCount)).toEqual([10, 3])
  })

  test('every kind of constraint is a joint, unless it is disabled', () => {
    const { world, bodies, picture } = setUp(new CANNON.Particle(), new CANNON.Particle())
    const [a, b] = bodies
    const { ConeTwistConstraint, DistanceConstraint, HingeConstraint, LockConstraint } = CANNON
    for (const Kind of [ConeTwistConstraint, DistanceConstraint, HingeConstraint, LockConstraint])
      world.addConstraint(new Kind(a, b))
    expect(picture().joints.count).toBe(4)
    world.constraints[1].disable()
    expect(picture().joints.count).toBe(3)
  })

  test('a ball that has bounced off within the step has no contact', () => {
    const { world, picture } = setUp(new CANNON.Plane())
    world.defaultContactMaterial.restitution = 1
    const [position, velocity] = [new CANNON.Vec3(0, 0, 0.99), new CANNON.Vec3(0, 0, -10)]
    world.addBody(new CANNON.Body({ mass: 1, shape: new CANNON.Sphere(1), position, velocity }))
    world.step(1 / 60)
    expect([world.contacts.length, picture().contacts.count]).toEqual([1, 0])
  })

  test("a collider's body is live, and finds the mesh that the game has put on it", () => {
    const { world, bodies } = setUp(new CANNON.Sphere(1), new CANNON.Sphere(1), new CANNON.Sphere(1))
    const [first, second, third] = new CannonSource(world).colliders().map(({ body }) => body)
    const mesh = new Mesh()
    Object.assign(bodies[0], { mesh, mass: 3, collisionFilterGroup: 2, collisionFilterMask: 5 }).sleep()
    bodies[0].velocity.x = 4
    bodies[1].userData = { mesh }
    expect([first.mass, first.groups, first.mask, first.sleeping, first.linearVelocity.x]).toEqual([3, 2, 5, true, 4])
    expect([first.object, second.object, third.object].map((object) => object === mesh)).toEqual([true, true, false])
  })
})
