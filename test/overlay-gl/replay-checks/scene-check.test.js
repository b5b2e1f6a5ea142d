import fc from 'fast-check'
import * as THREE from 'three'
import { expect, test, vi } from 'vitest'
import { SceneCheck } from '../../../overlay-gl/replay-checks/scene-check.ts'

const GEOMETRY = new THREE.BufferGeometry()
const MATERIAL = new THREE.MeshBasicMaterial()
const named = (object, name) => Object.assign(object, { name })
const mesh = (name = '') => named(new THREE.Mesh(GEOMETRY, MATERIAL), name)

/** `count` named meshes in groups of ten, of which every third moves. */
function world(count) {
  const scene = new THREE.Scene()
  const things = Array.from({ length: count }, (_, i) => mesh(`thing${i}`))
  for (let i = 0; i < count; i += 10)
    scene.add(named(new THREE.Group(), `group${i / 10}`).add(...things.slice(i, i + 10)))
  const step = (frame) => {
    for (let i = 0; i < count; i += 3) things[i].position.z = Math.sin(frame + i)
  }
  return { scenes: [scene], scene, camera: new THREE.PerspectiveCamera(), things, step }
}
const pathOf = (i) => `Scene/group${Math.floor(i / 10)}/thing${i}`

function record(game, frames, meddle = () => {}) {
  const check = new SceneCheck()
  for (let frame = 1; frame <= frames; frame++) {
    game.step(frame)
    meddle(game, frame)
    check.note(game.scenes, game.camera)
  }
  return check.checks
}

/** Plays as the player does, until a difference is final. */
function play(game, frames, checks, meddle = () => {}) {
  const check = new SceneCheck()
  let difference = null
  for (let frame = 1; frame <= frames && !difference?.final; frame++) {
    game.step(frame)
    meddle(game, frame)
    check.note(game.scenes, game.camera)
    difference = check.compare(checks)
  }
  return difference
}

const at = (when, change) => (game, frame) => frame === when && change(game)
const differenceOf = (make, change, frames = 8) => play(make(), frames, record(make(), frames), at(5, change))

const FAULTS = {
  position: [(thing) => (thing.position.y = Number.MIN_VALUE), 'differs'],
  'the sign of zero': [(thing) => (thing.position.x = -0), 'differs'],
  'not a number': [(thing) => (thing.position.x = NaN), 'differs'],
  rotation: [(thing) => (thing.rotation.y = 1e-9), 'differs'],
  scale: [(thing) => (thing.scale.z += Number.EPSILON), 'differs'],
  mirrored: [(thing) => thing.scale.set(-1, -1, 1), 'differs'],
  visibility: [(thing) => (thing.visible = false), 'differs'],
  morphs: [(thing) => (thing.morphTargetInfluences = [0.5]), 'differs'],
  removal: [(thing) => thing.removeFromParent(), 'is missing'],
}

test('one planted fault is named in its own frame', () => {
  const fault = fc.constantFrom(...Object.values(FAULTS))
  const property = fc.property(fc.nat(39), fc.integer({ min: 1, max: 9 }), fault, (i, frame, [change, how]) => {
    const difference = play(
      world(40),
      9,
      record(world(40), 9),
      at(frame, ({ things }) => change(things[i])),
    )
    const text = `the replay first differs at frame ${frame}: "${pathOf(i)}" ${String(how)}`
    expect(difference).toEqual({ frame, object: pathOf(i), text, final: true })
  })
  fc.assert(property)
})

test('among many faults, the frame is exact and the named object is one of them', () => {
  const checks = record(world(100), 130)
  let namedCount = 0
  const faulty = fc.uniqueArray(fc.nat(99), { minLength: 2, maxLength: 100, size: 'max' })
  const property = fc.property(faulty, fc.integer({ min: 1, max: 9 }), (indices, frame) => {
    const nudge = ({ things }) => indices.forEach((i) => (things[i].position.x += 1))
    const difference = play(world(100), 130, checks, at(frame, nudge))
    expect(difference).toMatchObject({ frame, final: true })
    expect([null, ...indices.map(pathOf)]).toContain(difference.object)
    if (difference.object) namedCount++
  })
  fc.assert(property, { numRuns: 100 })
  expect(namedCount).toBeGreaterThan(96)
})

test('the same game matches, whatever its ids, its aspect and the order of differently named siblings', () => {
  const shuffle = ({ scene, camera }) => {
    scene.traverse((object) => object.children.reverse())
    camera.aspect += 1
  }
  expect(play(world(40), 20, record(world(40), 20), shuffle)).toBeNull()
})

test('objects that come and go in both runs match, and one more or less is named', () => {
  const shoot = ({ scene }, frame) => {
    scene.add(mesh())
    if (frame > 3) scene.children[1].removeFromParent()
    scene.children.slice(1).forEach((bullet) => bullet.position.x++)
  }
  const checks = record(world(3), 20, shoot)
  const shootAnd = (change) => (game, frame) => {
    shoot(game, frame)
    if (frame === 10) change(game.scene)
  }
  const textOf = (change) => play(world(3), 20, checks, shootAnd(change))?.text
  expect(textOf(() => {})).toBeUndefined()
  expect(textOf((scene) => scene.children[1].removeFromParent())).toMatch(/frame 10: "Scene\/Mesh" is missing$/)
  expect(textOf((scene) => scene.add(mesh()))).toMatch(/frame 10: "Scene\/Mesh\[3\]" is extra$/)
  expect(textOf((scene) => scene.children[2].position.y++)).toMatch(/frame 10: "Scene\/Mesh\[1\]" differs$/)
})

test('an object that the replay never had is named from the table, and one that is built again matches', () => {
  const checks = record(
    world(3),
    8,
    at(5, ({ scene }) => scene.add(mesh('boss'))),
  )
  expect(play(world(3), 8, checks).text).toBe('the replay first differs at frame 5: "Scene/boss" is missing')
  const rebuild = ({ things: [, old] }) => old.parent.add(old.clone()).remove(old)
  expect(differenceOf(() => world(3), rebuild)).toBeNull()
})

test('a matrix that is set by hand counts, and then the position does not', () => {
  const make = () => {
    const game = world(3)
    game.things[1].matrixAutoUpdate = false
    return game
  }
  expect(differenceOf(make, ({ things }) => things[1].matrix.setPosition(0, 1, 0)).object).toBe(pathOf(1))
  expect(differenceOf(make, ({ things }) => things[1].position.set(0, 1, 0))).toBeNull()
})

test('instances count once they are marked for upload, and are not read otherwise', () => {
  const make = () => {
    const game = world(3)
    const crowd = named(new THREE.InstancedMesh(GEOMETRY, MATERIAL, 50), 'crowd')
    const batch = named(new THREE.BatchedMesh(4, 100, 200, MATERIAL), 'batch')
    batch.addInstance(batch.addGeometry(new THREE.BoxGeometry()))
    game.scene.add(crowd, batch)
    return { ...game, crowd, batch }
  }
  const moved = new THREE.Matrix4().setPosition(1, 0, 0)
  const move = ({ crowd }) => crowd.setMatrixAt(49, moved)
  const moveAndMark = (game) => {
    move(game)
    game.crowd.instanceMatrix.needsUpdate = true
  }
  expect(differenceOf(make, move)).toBeNull()
  expect(differenceOf(make, ({ crowd }) => (crowd.instanceMatrix.needsUpdate = true))).toBeNull()
  expect(differenceOf(make, moveAndMark).object).toBe('Scene/crowd')
  expect(differenceOf(make, ({ crowd }) => crowd.count--).object).toBe('Scene/crowd')
  expect(differenceOf(make, ({ batch }) => batch.setMatrixAt(0, moved)).object).toBe('Scene/batch')
})

test('the camera is one object, inside the scene or outside it, and its rig counts', () => {
  const under = (parentOf) => () => {
    const game = world(3)
    parentOf(game).add(game.camera)
    return game
  }
  const turn = ({ camera }) => camera.rotateY(0.1)
  expect(differenceOf(() => world(3), turn).object).toBe('camera')
  expect(
    differenceOf(
      under(({ scene }) => scene),
      turn,
    ).object,
  ).toBe('Scene/PerspectiveCamera')
  expect(
    differenceOf(
      under(() => new THREE.Group()),
      ({ camera }) => camera.parent.position.x++,
    ).object,
  ).toBe('camera')
})

test("the levels that the renderer picks for an LOD are not the game's doing", () => {
  const make = () => {
    const game = world(3)
    const lod = new THREE.LOD().addLevel(mesh(), 0).addLevel(mesh(), 10)
    game.scene.add(lod)
    return { ...game, lod }
  }
  expect(differenceOf(make, ({ lod, camera }) => lod.update(camera))).toBeNull()
})

test('a difference that cannot be pinned on an object says so, at the end of the search or of the tape', () => {
  const flash = (game, frame) => game.things.forEach((thing) => (thing.visible = frame !== 5))
  const text = 'the replay first differs at frame 5, in several objects; none could be singled out'
  expect(play(world(30), 124, record(world(30), 200), flash).final).toBe(false)
  expect(play(world(30), 125, record(world(30), 200), flash)).toEqual({ frame: 5, object: null, text, final: true })
  expect(play(world(30), 6, record(world(30), 6), flash)).toEqual({ frame: 5, object: null, text, final: true })
})

test('frames with no scene count, and frames past the recording are not judged', () => {
  const blankUntil = (last) => (game, frame) => (game.scenes = frame > last ? [game.scene] : [])
  const checks = record(world(1), 60, blankUntil(4))
  expect(play(world(1), 70, checks, blankUntil(4))).toBeNull()
  expect(play(world(1), 60, checks, blankUntil(99)).text).toMatch(/frame 5, in the number of objects; .* is missing$/)
})

test('in 50,000 objects with one name, the right one is named, and the table stays small', () => {
  const game = { ...world(0), step() {} }
  for (let i = 0; i < 50_000; i++) game.scene.add(new THREE.Object3D())
  const checks = record(game, 1)
  expect(Object.keys(checks.names).length).toBeLessThanOrEqual(4096)
  for (const i of [0, 31_337, 49_999]) {
    game.scene.children[i].position.x = 1
    expect(play(game, 1, checks).object).toBe(`Scene/Object3D[${i}]`)
    game.scene.children[i].position.x = 0
  }
})

test('it takes ten bytes a frame, draws no random number, and leaves earlier checks as they were', () => {
  const game = world(20)
  const random = vi.spyOn(Math, 'random')
  const check = new SceneCheck()
  check.note(game.scenes, game.camera)
  const early = check.checks
  const copy = structuredClone(early)
  for (let frame = 1; frame < 2000; frame++) check.note(game.scenes, game.camera)
  expect(random).not.toHaveBeenCalled()
  random.mockRestore()
  expect(check.checks.words.byteLength).toBe(20_000)
  expect(early).toEqual(copy)
})

test('the words and keys of a scene stay as stored files have them', () => {
  const game = { ...world(2), step: (frame) => game.things[0].position.set(frame, 0.1, NaN) }
  game.things[1].morphTargetInfluences = [0.25]
  game.scene.add(Object.assign(new THREE.InstancedMesh(GEOMETRY, MATERIAL, 2), { matrixAutoUpdate: false }))
  const { words, names } = record(game, 4)
  // A change here makes every saved replay differ, and so needs a new version of the format.
  expect(`${words.join(' ')}; ${Object.keys(names).join(' ')}`).toMatchInlineSnapshot(
    `"47188 63445 49783 28085 30698 17079 15490 28400 49199 38218 18633 26331 346 10558 16054 24663 51491 3637 53713 904; ce0cle44 a7z0tad7 3vl5strz 1q8zwfvo 44r216p4"`,
  )
})
