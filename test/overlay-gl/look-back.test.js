import fc from 'fast-check'
import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, PerspectiveCamera, PointLight, Scene } from 'three'
import { describe, expect, test } from 'vitest'
import { Journal } from '../../overlay-gl/features/look-back/kept/journal.ts'
import { KeptArray } from '../../overlay-gl/features/look-back/kept/patch.ts'
import { momentOf } from '../../overlay-gl/features/look-back/kept/recorded-moment.ts'
import { Recording } from '../../overlay-gl/features/look-back/kept/recording.ts'
import { changesBetween } from '../../overlay-gl/features/look-back/kept/scene-changes.ts'
import { PastScene } from '../../overlay-gl/features/look-back/shown/past-scene.ts'
import { Revived } from '../../overlay-gl/features/look-back/shown/revived.ts'

const NO_OUTPUT = { shapes: [], droppedShapes: 0, worlds: [], bytes: 0 }

function createStage(maxBytes) {
  const [scene, camera] = [new Scene(), new PerspectiveCamera()]
  const staging = { scene, camera, scenes: [scene], used: [scene, camera] }
  const recording = new Recording(maxBytes)
  const draw = (elapsedSeconds = 1 / 60, values = {}) => {
    scene.updateMatrixWorld()
    camera.updateMatrixWorld()
    recording.add({ staging, drawn: true, elapsedSeconds, values, lines: [] }, () => NO_OUTPUT)
    recording.trim()
    return recording.frames.at(-1)
  }
  const during = (frame, work) =>
    new PastScene(recording.sceneAt(frame), frame.roots, frame.staging, new Revived()).during(staging, work)
  return { scene, camera, recording, draw, during }
}

test('a journal gives back every frame, whatever is written, dropped and visited', () => {
  const writes = fc.array(fc.tuple(fc.nat(1), fc.nat(11), fc.double()), { maxLength: 20 })
  const action = fc.oneof(writes, writes, fc.constant('oldest'), fc.record({ visit: fc.nat(), cut: fc.boolean() }))
  fc.assert(
    fc.property(writes, fc.array(action, { minLength: 10 }), (first, actions) => {
      const journal = new Journal()
      const arrays = [0, 1].map(() => new KeptArray(new Float64Array(12)))
      const read = () => arrays.map(({ values }) => [...values])
      const frames = []
      for (const each of [first, ...actions]) {
        if (Array.isArray(each)) {
          const expected = structuredClone(frames.at(-1) ?? read())
          journal.begin()
          for (const [which, index, value] of each) {
            journal.write(arrays[which], index, value)
            expected[which][index] = value
          }
          journal.end()
          frames.push(expected)
        } else if (each === 'oldest') {
          if (frames.length < 2) continue
          journal.dropOldest()
          frames.shift()
        } else if (each.cut) {
          frames.length = (each.visit % frames.length) + 1
          journal.dropAfter(frames.length - 1)
        } else journal.moveTo(each.visit % frames.length)
      }
      for (const i of [...frames.keys(), ...frames.keys()]) {
        journal.moveTo(i)
        expect(read()).toEqual(frames[i])
      }
      journal.dropAfter(0)
      expect(journal.bytes).toBe(0)
    }),
  )
})

describe('a recorded scene', () => {
  const geometry = new BoxGeometry()
  const isUnder = (object, ancestor) =>
    object === ancestor || (object.parent !== null && isUnder(object.parent, ancestor))
  const EDITS = {
    move: (object, value) => object.position.setX(value),
    turn: (object, value) => object.rotation.set(value, 7 * value, 0.1),
    flatten: (object, value) => object.scale.set(Math.round(value), -1, 2),
    hide: (object) => (object.visible = !object.visible),
    layer: (object) => object.layers.toggle(31),
    remove: (object) => object.removeFromParent(),
    adopt: (object, _, other) => isUnder(object, other) || object.add(other),
    shear(object, value) {
      object.matrixAutoUpdate = !object.matrixAutoUpdate
      object.matrix.makeShear(value, 0, 0, 1, 0, 0)
    },
    detail(object, value) {
      if (object.isLight) object.intensity = value
      if (object.morphTargetInfluences) object.morphTargetInfluences[1] = value
      if (!object.isInstancedMesh) return
      object.count = 1 + (Math.abs(Math.round(value)) % 3)
      object.setMatrixAt(object.count - 1, new Matrix4().makeRotationY(value))
      object.instanceMatrix.needsUpdate = true
    },
  }

  /** All that decides the picture. */
  const looks = (object) => [
    object.id,
    object.visible,
    object.layers.mask,
    object.matrixWorld.elements.map((value) => value + 0),
    object.intensity,
    object.morphTargetInfluences?.slice(),
    object.instanceMatrix?.array.slice(0, 16 * object.count),
    object.children.map(looks),
  ]
  const everything = (object) => [
    looks(object),
    [object.parent?.id, object.matrixAutoUpdate, object.matrixWorldNeedsUpdate],
    ['position', 'rotation', 'quaternion', 'scale', 'matrix'].map((key) => object[key].toArray()),
  ]

  test('is put in place as it was, and taken out again without a trace', () => {
    const edit = fc.tuple(
      fc.constantFrom(...Object.keys(EDITS), 'add', 'add'),
      fc.nat(5),
      fc.nat(5),
      fc.integer({ min: -99, max: 99 }),
    )
    const step = fc.record({ edits: fc.array(edit, { maxLength: 5 }), seconds: fc.nat(4), back: fc.nat(9) })
    fc.assert(
      fc.property(fc.array(step, { minLength: 8, maxLength: 20 }), (steps) => {
        const { scene, recording, draw, during } = createStage()
        const morphing = Object.assign(new Mesh(geometry), { morphTargetInfluences: [0, 0] })
        const objects = [
          new Group(),
          new Group(),
          new Mesh(geometry),
          morphing,
          new PointLight(),
          new InstancedMesh(geometry, undefined, 3),
        ]
        const pictures = new Map()
        scene.add(...objects.slice(1))
        for (const { edits, seconds, back } of steps) {
          for (const [name, one, other, value] of edits) {
            if (name === 'add') scene.add(objects[one])
            else EDITS[name](objects[one], value / 7, objects[other])
          }
          pictures.set(draw(seconds), looks(scene))
          if (back === 0) recording.dropAfter(recording.frames[recording.frames.length >> 1])
        }
        let events = 0
        for (const object of objects)
          for (const type of ['added', 'removed']) object.addEventListener(type, () => events++)
        const present = [scene, ...objects].map(everything)
        for (const frame of recording.frames) expect(during(frame, () => looks(scene))).toEqual(pictures.get(frame))
        expect([[scene, ...objects].map(everything), events]).toEqual([present, 0])
      }),
      { numRuns: 100 },
    )
  })

  test('is taken out again when the work throws', () => {
    const { scene, draw, during } = createStage()
    const first = draw()
    scene.add(new Group())
    draw()
    const fail = () => {
      throw new Error(`${scene.children.length} children`)
    }
    expect(() => during(first, fail)).toThrow('0 children')
    expect(scene.children).toHaveLength(1)
  })

  test.each([5, 60, 144])('holds ten seconds at %d frames a second', (rate) => {
    const { recording, draw } = createStage()
    for (let i = 0; i < 12 * rate; i++) draw(1 / rate)
    expect([recording.frames.length, recording.full]).toEqual([10 * rate + 1, false])
  })

  test('takes memory only for what changes, and drops old frames at the cap', () => {
    const { scene, recording, draw } = createStage(200_000)
    for (let i = 0; i < 1000; i++) scene.add(new Group())
    for (let i = 0; i < 50; i++) {
      scene.add(scene.children[0])
      draw()
    }
    expect([recording.frames.length, recording.full]).toEqual([50, false])
    for (let i = 0; i < 50; i++) {
      for (const child of scene.children) child.position.x++
      draw()
    }
    expect(recording.full).toBe(true)
    expect(recording.bytes).toBeLessThanOrEqual(200_000)
    const [oldest] = recording.frames
    expect(momentOf(recording, oldest).stateOf(scene.children[0]).position[0]).toBe(51 - recording.frames.length)
  })

  test('takes under 50 bytes for an object that moves and blinks', () => {
    const { scene, recording, draw } = createStage()
    for (let i = 0; i < 1000; i++) scene.add(new Group())
    draw()
    for (const child of scene.children) child.translateX(1).visible = false
    draw()
    expect(recording.bytes).toBeLessThan(50_000)
  })

  test('gives exact values, and the place that was drawn where the game moves an object after drawing', () => {
    const { scene, camera, recording, draw } = createStage()
    const [exact, late] = [new Group(), new Group()]
    exact.position.set(0.1 + 0.2, NaN, 1e-300)
    exact.scale.set(0, -3, 1 / 3)
    late.position.x = 4
    scene.add(exact, late)
    scene.updateMatrixWorld()
    late.position.x = 5
    late.updateMatrixWorld = () => {}
    const moment = momentOf(recording, draw())
    expect(moment.stateOf(exact)).toMatchObject({ position: [0.1 + 0.2, NaN, 1e-300], scale: [0, -3, 1 / 3] })
    expect(moment.stateOf(late).position).toEqual([4, 0, 0])
    expect(moment.objects()).toEqual([scene, exact, late, camera])
    expect(momentOf(recording, draw()).objects()).toBe(moment.objects())
  })

  test('lists what changed, with what came and went first', () => {
    const { scene, camera, recording, draw } = createStage()
    const named = (name, object = new Group()) => Object.assign(object, { name })
    const [ship, old, fleet] = [named('ship'), named('shot'), named('fleet', new InstancedMesh(geometry, undefined, 2))]
    scene.add(ship, old, fleet)
    named('eye', camera)
    const before = draw(0, { hp: 3, bag: { coins: 1, keys: 2 } })
    ship.position.y = 2
    ship.add(fleet)
    fleet.setMatrixAt(1, new Matrix4().makeTranslation(0, 0, 9))
    fleet.instanceMatrix.needsUpdate = true
    camera.fov = 70
    scene.remove(old).add(named('shot'))
    const frames = [before, draw(0, { hp: 3, bag: { coins: 2, keys: 2 } })]
    const texts = (remade) =>
      changesBetween(recording, frames, ({ name }) => name || 'scene', remade).list.map(
        ({ name, field, event, before: from, after }) => `${name} ${field} ${event ?? `${from} ${after}`}`.trim(),
      )
    const fields = [
      'bag.coins 1 2',
      'ship position.y 0 2',
      'fleet parent scene ship',
      'fleet instance1.position.z 0 9',
      'eye fov 50 70',
    ]
    expect(texts(false)).toEqual(['shot object added', 'shot object removed', ...fields])
    expect(texts(true)).toEqual(fields)
  })
})
