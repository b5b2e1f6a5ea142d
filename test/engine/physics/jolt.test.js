// What is particular to Jolt. conformance.test.js has what every library must show.
import initJolt from 'jolt-physics'
import { Box3, Vector3 } from 'three'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { packStyle } from '../../../engine/draw/shape-buffer.ts'
import { BOX, CAPSULE, CYLINDER, SPHERE } from '../../../engine/draw/unit-wires.ts'
import { JoltSource } from '../../../engine/physics/jolt/jolt-source.ts'
import { theme } from '../../../overlay-gl/ui/theme.ts'
import { joltGame, toVector } from './jolt-game.js'
import { v, watch } from './watch.js'

const J = await initJolt()
const freeBytes = () => J.JoltInterface.prototype.sGetFreeMemory()
const near = (values, digits = 3) => [...values].map((value) => expect.closeTo(value, digits))
const corners = ({ min, max }) => [...min, ...max]
const boxAround = (shapes) => new Box3().setFromPoints(shapes.flatMap(({ ends }) => ends))

afterEach(() => vi.unstubAllGlobals())

function start() {
  const game = joltGame(J)
  onTestFinished(() => game.free())
  const steps = (count) => {
    for (let i = 0; i < count; i++) game.step()
  }
  return { ...game, steps, floor: () => game.add({ shape: 'floor', type: 'static', position: v(0, -0.5, 0) }) }
}

function watched(game, jolt = J) {
  const seen = watch(game.world, jolt)
  onTestFinished(seen.undo)
  const dots = (rgb) =>
    seen
      .drawn('marks')
      .filter((mark) => mark.rgb === rgb && mark.style === packStyle(7))
      .map(({ origin }) => origin)
  return { ...game, ...seen, dots }
}

const setUp = () => watched(start())

function addCharacter({ world, owner, make, filters }, position) {
  const settings = new J.CharacterVirtualSettings()
  settings.mShape = make('capsule')
  settings.mShapeOffset = new J.Vec3(0, 1.5, 0)
  settings.mMass = 80
  const character = new J.CharacterVirtual(settings, new J.RVec3(...position), new J.Quat(0, 0, 0, 1), world)
  const gravity = new J.Vec3(0, -10, 0)
  return { character, update: () => character.Update(1 / 60, gravity, ...filters, owner.GetTempAllocator()) }
}

/** A square of two triangles that hangs from one corner. */
function addCloth({ bodies }, position) {
  const shared = new J.SoftBodySharedSettings()
  for (let i = 0; i < 4; i++) {
    const mPosition = new J.Float3(i % 2, 0, i >> 1)
    shared.mVertices.push_back(Object.assign(new J.SoftBodySharedSettingsVertex(), { mPosition, mInvMass: i ? 1 : 0 }))
  }
  shared.AddFace(new J.SoftBodySharedSettingsFace(0, 2, 1, 0))
  shared.AddFace(new J.SoftBodySharedSettingsFace(1, 2, 3, 0))
  shared.CreateConstraints(new J.SoftBodySharedSettingsVertexAttributes(), 1)
  shared.Optimize()
  const settings = new J.SoftBodyCreationSettings(shared, new J.RVec3(...position), new J.Quat(0, 0, 0, 1), 1)
  const body = bodies.CreateSoftBody(settings)
  bodies.AddBody(body.GetID(), J.EActivation_Activate)
  return body
}

/** Every kind of shape, in a heap on the floor, with a joint, a soft body and a character. */
function busyScene(game) {
  game.floor()
  const { floor: _, ...kinds } = game.shapes
  const added = Object.keys(kinds).map((shape, i) => {
    const fixed = /mesh|plane|heightfield/i.test(shape)
    return game.add({ shape, type: fixed ? 'static' : 'dynamic', position: v(2 * (i % 5), fixed ? -20 : 1 + i / 2, 0) })
  })
  const constraint = game.join(added[0], added[1], v(1, 1, 0))
  addCloth(game, [0, 5, 9])
  const { character, update } = addCharacter(game, [0, 0, 4])
  character.SetLinearVelocity(new J.Vec3(0, -1, -3))
  const tick = () => {
    update()
    game.step()
  }
  return { box: added[0], constraint, character, tick }
}

describe('hud.physics', () => {
  test('takes the system or its interface as one world, and finds a global module', () => {
    const game = setUp()
    game.add({})
    vi.stubGlobal('Jolt', J)
    const undo = game.worlds.add(game.owner)
    game.steps(3)
    expect([game.worlds.list.length, game.read().steps, game.picture().counts[0]]).toEqual([1, 3, 1])
    undo()
  })

  test('refuses a system with no module, with the wrong thing as its module, or once it is destroyed', () => {
    const game = start()
    const message = 'hud.physics needs a live Jolt system and its module: hud.physics(system, Jolt)'
    for (const module of [undefined, initJolt, {}]) expect(() => watch(game.world, module)).toThrow(message)
    expect(Object.hasOwn(game.owner, 'Step')).toBe(false)
    game.free()
    for (const world of [game.world, game.owner]) expect(() => watch(world, J)).toThrow(message)
  })

  test.each(['toReversed', 'slice'])('the undos put back every method, in either order: %s', (order) => {
    const methods = () => Object.getOwnPropertyDescriptors(J.CharacterVirtual.prototype)
    const before = methods()
    const games = [setUp(), setUp()]
    expect(methods()).not.toEqual(before)
    for (const { undo } of games[order]()) undo()
    expect([methods(), ...games.map(({ owner }) => Object.hasOwn(owner, 'Step'))]).toEqual([before, false, false])
  })

  test('a world keeps its characters when an earlier world is removed', () => {
    const [earlier, game] = [setUp(), setUp()]
    earlier.undo()
    addCharacter(game, [0, 0, 0]).update()
    expect(game.drawn()).toHaveLength(1)
  })

  test('a Jolt that cannot save to JavaScript gets dashes and the reason', () => {
    const { add, picture } = watched(start(), { ...J, StateRecorderFilterJS: undefined })
    add({})
    const { contacts, joints, notes } = picture()
    expect([contacts.count, joints.count, notes]).toEqual([null, null, [expect.stringContaining('too old')]])
  })
})

test('a build whose positions keep double precision is refused', () => {
  const { read } = setUp()
  const keepsDoubles = vi.spyOn(J.RVec3.prototype, 'GetX').mockReturnValue(0.1)
  onTestFinished(() => keepsDoubles.mockRestore())
  expect(read().problem).toContain('double precision')
})

describe('the game is left alone', () => {
  test('reading keeps no byte of the heap, and no reference to a shape', () => {
    const game = setUp()
    const { box, tick } = busyScene(game)
    Object.assign(game.worlds.parts, { bounds: true, axes: true })
    const lost = []
    for (let frame = 0; frame < 100; frame++) {
      tick()
      if (frame % 25 === 0) game.worlds.invalidate()
      const before = freeBytes()
      game.picture()
      game.counts().whole()
      lost.push(before - freeBytes())
    }
    expect(game.picture().contacts.count).toBeGreaterThan(4)
    expect([new Set(lost), box.GetShape().GetRefCount()]).toEqual([new Set([0]), 1])
  })

  test('a result that the game holds keeps its value, from the first read on', () => {
    const game = setUp()
    const { box, constraint, character, tick } = busyScene(game)
    const other = game.add({ shape: 'plank', position: v(40, 40, 40) })
    game.join(box, other, v(7, 8, 9))
    game.add({ shape: game.shapes.heightfield(128), type: 'static', position: v(0, -50, 0) })
    tick()
    const pair = J.castObject(constraint, J.TwoBodyConstraint)
    const shape = J.castObject(box.GetShape(), J.BoxShape)
    const held = [
      box.GetPosition(),
      box.GetRotation(),
      box.GetLinearVelocity(),
      box.GetAngularVelocity(),
      shape.GetHalfExtent(),
      box.GetShape().GetCenterOfMass(),
      box.GetShape().GetLocalBounds(),
      pair.GetConstraintToBody1Matrix(),
      pair.GetConstraintToBody2Matrix(),
      character.GetPosition(),
      character.GetRotation(),
      character.GetLinearVelocity(),
      character.GetCenterOfMassTransform(),
    ]
    tick()
    const words = () => held.map((result) => [...new Uint32Array(J.HEAPU32.buffer, J.getPointer(result), 16)])
    const before = words()
    for (let read = 0; read < 2; read++) {
      game.picture()
      for (const { body } of new JoltSource(J, game.owner).colliders())
        expect([body.position, body.linearVelocity, body.angularVelocity ?? body.position]).not.toContain(undefined)
      expect(words()).toEqual(before)
    }
  })

  test("the simulation and the game's contact listener are the same, bit for bit", () => {
    const play = (look) => {
      const game = look ? setUp() : start()
      const heard = []
      const listener = Object.assign(new J.ContactListenerJS(), {
        OnContactValidate: () => J.ValidateResult_AcceptAllContactsForThisBodyPair,
        OnContactAdded: () => heard.push('added'),
        OnContactPersisted: () => heard.push('persisted'),
        OnContactRemoved: () => heard.push('removed'),
      })
      game.world.SetContactListener(listener)
      const { character, tick } = busyScene(game)
      for (let frame = 0; frame < 100; frame++) {
        tick()
        if (look) game.picture()
      }
      expect(heard).toContain('added')
      const outcome = [game.state(), heard, toVector(character.GetPosition())]
      game.free()
      return outcome
    }
    expect(play(true)).toEqual(play(false))
  })

  test('a destroyed world is not called again, even when a new one has its address', () => {
    const game = setUp()
    game.add({})
    game.picture()
    const [{ body }] = new JoltSource(J, game.owner).colliders()
    game.free()
    start().add({})
    const spies = ['GetBodies', 'SaveState', 'GetBodyLockInterfaceNoLock'].map((name) => vi.spyOn(game.world, name))
    onTestFinished(() => vi.restoreAllMocks())
    expect([game.read().freed, body.mass, body.position]).toEqual([true, undefined, undefined])
    for (const spy of spies) expect(spy).not.toHaveBeenCalled()
  })

  test('a huge mesh is never copied, and no mesh is when the heap is nearly full', () => {
    const { add, shapes, picture, drawn, bounds, worlds, remove } = setUp()
    const copy = vi.spyOn(J.ShapeGetTriangles.prototype, 'GetNumTriangles')
    onTestFinished(() => copy.mockRestore())
    for (const shape of [shapes.mesh(200), shapes.heightfield(256)]) {
      const body = add({ shape, type: 'static', position: v(1, 2, 3) })
      expect(corners(boxAround(drawn()))).toEqual(near(corners(bounds(body))))
      expect(picture().notes).toEqual(['1 collider over 10,000 triangles drawn as bounds'])
      remove(body)
    }
    add({ shape: 'mesh', type: 'static' })
    const ballast = []
    while (freeBytes() > 2 ** 22) ballast.push(J._webidl_malloc(2 ** 18))
    const { notes } = picture()
    for (const address of ballast) J._webidl_free(address)
    expect(notes).toEqual(["1 collider drawn as bounds, since Jolt's heap is nearly full"])
    expect(copy).not.toHaveBeenCalled()
    worlds.invalidate()
    expect([picture().notes, drawn()[0].wire.edgeCount]).toEqual([[], 16])
  })
})

describe('shapes', () => {
  test('a primitive has its shared outline, also when it is scaled or its centre of mass is moved', () => {
    const { add, drawn } = setUp()
    const wires = { scaledBox: BOX, offsetCentre: BOX, scaledBall: SPHERE, capsule: CAPSULE, scaledCylinder: CYLINDER }
    const names = Object.keys(wires)
    names.forEach((shape, x) => add({ shape, position: v(x, 0, 0) }))
    const shown = drawn()
    expect(shown).toHaveLength(names.length)
    for (const { origin, wire } of shown) expect(wire).toBe(wires[names[Math.round(origin.x)]])
  })

  test('a mesh is drawn whole up to 10,000 triangles, and an empty shape is counted', () => {
    const { add, shapes, picture } = setUp()
    add({ shape: new J.EmptyShapeSettings(), type: 'kinematic' })
    add({ shape: shapes.mesh(70), type: 'static' })
    expect([picture().notes, picture().counts]).toEqual([[], [0, 0, 1, 1, 0, 0]])
    add({ shape: shapes.mesh(71), type: 'static' })
    expect(picture().notes).toEqual(['1 collider over 10,000 triangles drawn as bounds'])
  })

  test("a new shape at a freed one's address is read anew, among many", () => {
    const { add, remove, shapes, drawn } = setUp()
    for (let i = 0; i < 100; i++) add({ type: 'static' })
    const addresses = new Set()
    for (let radius = 1; radius <= 8; radius++) {
      const ball = add({ shape: shapes.ball(radius) })
      addresses.add(J.getPointer(ball.GetShape()))
      expect(boxAround(drawn()).max.x).toBeCloseTo(radius)
      remove(ball)
    }
    expect(addresses.size).toBeLessThan(8)
  })

  test('an edit to a mutable compound shows at once, and one to a height field in its turn', () => {
    const { add, drawn, owner } = setUp()
    for (let i = 0; i < 100; i++) add({ type: 'static' })
    const compound = J.castObject(add({ shape: 'mutableCompound' }).GetShape(), J.MutableCompoundShape)
    const field = J.castObject(add({ shape: 'heightfield', type: 'static' }).GetShape(), J.HeightFieldShape)
    const fieldEnds = () => drawn().find(({ wire }) => wire.edgeCount === 33).ends
    expect(boxAround([{ ends: fieldEnds() }]).max.y).toBeCloseTo(2.5, 1)
    compound.ModifyShape(0, new J.Vec3(0, 20, 0), new J.Quat(0, 0, 0, 1))
    expect(boxAround(drawn()).max.y).toBeCloseTo(21.5)

    const heights = J._webidl_malloc(16 * 4)
    J.HEAPF32.fill(1, heights / 4, heights / 4 + 16)
    field.SetHeights(0, 0, 4, 4, heights, 4, owner.GetTempAllocator())
    for (let frame = 0; frame < 8; frame++) drawn()
    expect(boxAround([{ ends: fieldEnds() }]).max.y).toBeCloseTo(1, 1)
  })

  test('a soft body is drawn as it bends, and the panel says that its contacts are missing', () => {
    const game = setUp()
    for (let i = 0; i < 100; i++) game.add({ type: 'static', position: v(50, 0, 0) })
    const cloth = addCloth(game, [1, 5, 2])
    for (let i = 0; i < 3; i++) {
      game.steps(10)
      const awake = game.drawn().filter(({ rgb }) => rgb === theme.physics.awake)
      expect(corners(boxAround(awake))).toEqual(near(corners(game.bounds(cloth)), 2))
    }
    expect(game.picture().notes).toEqual(["Jolt does not list a soft body's contacts."])
  })
})

describe('bodies', () => {
  test('one that is removed and not destroyed is disabled', () => {
    const { add, floor, steps, bodies, picture, drawn } = setUp()
    const ground = floor()
    add({ position: v(0, 0.5, 0) })
    steps(2)
    bodies.RemoveBody(ground.GetID())
    expect([picture().counts, picture().contacts.count, drawn().length]).toEqual([[1, 0, 0, 0, 0, 1], 0, 1])
  })

  test('a body tells its mass, velocity, sleep and layer, and nothing once another has its slot', () => {
    const game = start()
    game.floor()
    const box = game.add({ position: v(0, 9, 0) })
    box.SetLinearVelocity(new J.Vec3(1, 2, 3))
    box.SetAngularVelocity(new J.Vec3(4, 5, 6))
    const [ground, falling] = new JoltSource(J, game.owner).colliders().map(({ body }) => body)
    const facts = ({ mass, linearVelocity, angularVelocity, sleeping, layer }) =>
      [mass, linearVelocity, angularVelocity, sleeping, layer].map((value) => value?.toArray?.() ?? value)
    expect(facts(falling)).toEqual([expect.closeTo(1000, 2), [1, 2, 3], [4, 5, 6], false, 1])
    expect(facts(ground)).toEqual([undefined, [0, 0, 0], [0, 0, 0], false, 0])
    game.remove(box)
    game.add({})
    expect(facts(falling)).toEqual(Array(5).fill(undefined))
  })

  test('a character shows where Jolt has it, in its own world, from its first update until it is freed', () => {
    const game = setUp()
    const other = setUp()
    const characters = [0, 5].map((x) => addCharacter(game, [x, 2, 3]))
    expect(game.drawn()).toEqual([])
    for (const { update } of characters) update()
    const [first, second] = characters.map(({ character }) => character)
    expect([game.picture().counts, other.drawn()]).toEqual([[0, 0, 0, 2, 0, 0], []])
    J.destroy(first)
    const box = second.GetTransformedShape().GetWorldSpaceBounds()
    expect(corners(boxAround(game.drawn()))).toEqual(near([...toVector(box.mMin), ...toVector(box.mMax)]))
    second.AddRef()
    second.Release()
    expect(game.drawn()).toEqual([])
  })

  test("a character that outlives its world does not show in the next, which has the old one's allocator", () => {
    const old = setUp()
    const allocator = old.owner.GetTempAllocator()
    addCharacter(old, [0, 0, 0]).update()
    old.free()
    const next = setUp()
    vi.spyOn(next.owner, 'GetTempAllocator').mockReturnValue(allocator)
    expect(next.picture().layers.colliders.count).toBe(0)
  })
})

describe('contacts and joints', () => {
  test('a fast rolling ball keeps its contact, and a box that hovers within reach of the solver has none', () => {
    const { add, floor, steps, dots, bodies } = setUp()
    floor()
    const ball = add({ shape: 'ball', position: v(0, 0.5, 0) })
    ball.SetLinearVelocity(new J.Vec3(10, 0, 0))
    ball.SetAngularVelocity(new J.Vec3(0, 0, -20))
    bodies.SetGravityFactor(add({ position: v(0, 0.515, 5) }).GetID(), 0)
    for (let i = 0; i < 10; i++) {
      steps(1)
      const under = new Vector3(ball.GetPosition().GetX(), 0, 0)
      expect(dots(theme.physics.contact).map((dot) => dot.distanceTo(under) < 0.2)).toEqual([true])
    }
  })

  test('contacts and anchors allow for a centre of mass that is off the origin', () => {
    const { add, floor, steps, dots, join } = setUp()
    floor()
    const box = add({ shape: 'offsetCentre', position: v(3, 0.5, 0) })
    join(J.JoltInterface.prototype.sGetFixedToWorldBody(), box, v(3, 1, 0))
    steps(3)
    const places = (rgb) => dots(rgb).map((dot) => [...dot].map((x) => Math.round(20 * x) / 20 + 0).join(' '))
    expect(places(theme.physics.contact).toSorted()).toEqual(['2.5 0 -0.5', '2.5 0 0.5', '3.5 0 -0.5', '3.5 0 0.5'])
    expect(places(theme.physics.joint)).toEqual(['3 1 0', '3 1 0'])
  })

  test('a constraint that is disabled, removed, or left behind by its body is not a joint', () => {
    const { add, join, world, remove, picture } = setUp()
    const [a, b, c] = [0, 2, 4].map((x) => add({ position: v(x, 0, 0) }))
    const constraints = [b, b, c].map((body) => join(a, body, v(1, 0, 0)))
    const changes = [
      () => constraints[0].SetEnabled(false),
      () => world.RemoveConstraint(constraints[1]),
      () => remove(c),
    ]
    const counts = [picture().joints.count]
    for (const change of changes) {
      change()
      counts.push(picture().joints.count)
    }
    expect(counts).toEqual([3, 2, 1, 0])
  })

  test('a vehicle is a joint at its centre of mass', () => {
    const { add, world, dots } = setUp()
    const settings = new J.VehicleConstraintSettings()
    settings.mWheels.push_back(new J.WheelSettingsWV())
    settings.mController = new J.WheeledVehicleControllerSettings()
    world.AddConstraint(new J.VehicleConstraint(add({ shape: 'offsetCentre', position: v(1, 2, 3) }), settings))
    expect(dots(theme.physics.joint).map((dot) => [...dot])).toEqual(Array(2).fill(near([1.3, 1.6, 3.2])))
  })
})
