// For property tests of edits: a scene with every kind of card, random edits of it, and a snapshot of its real state.
import fc from 'fast-check'
import { trait } from 'koota'
import * as THREE from 'three'
import { store } from '../games.js'
import { mesh } from './workbench.js'

const { Color, Matrix4, MeshBasicMaterial, MeshStandardMaterial, Vector2, Vector3, Vector4 } = THREE

/** Counters that only tell three to upload something again. */
const COUNTERS = new Set(['version', 'matrixWorldNeedsUpdate'])

/** Every value that can be reached from `root`, by its path. An object stands for itself, so a copy of it differs. */
export function deepState(root) {
  const state = new Map()
  const seen = new Set()
  const stack = [['', root]]
  while (stack.length > 0) {
    const [path, value] = stack.pop()
    state.set(path, value)
    if (typeof value !== 'object' || !value || seen.has(value)) continue
    seen.add(value)
    const keys = value.isBufferGeometry ? ['drawRange'] : Object.keys(value)
    for (const key of keys) if (!COUNTERS.has(key)) stack.push([`${path}.${key}`, value[key]])
  }
  return state
}
export const differences = (before, after) =>
  [...new Set([...before.keys(), ...after.keys()])].filter((path) => !Object.is(before.get(path), after.get(path)))

export const anyNumber = fc.oneof(fc.constantFrom(-0, 0, NaN, Infinity, 6, 1e-9), fc.double({ min: -7, max: 7 }))
export const typedNumber = fc.oneof(fc.constantFrom(0, -0, 1), fc.double({ min: -7, max: 7, noNaN: true }))
export const triple = (number) => fc.tuple(number, number, number)

/** A value that a field of this shape takes. */
function valueLike(model, numbers, { type, options } = {}) {
  const [x, y, z] = numbers
  const whole = Math.floor(Math.abs(x) * 4)
  if (options) return options[whole % options.length]
  if (type === 'layers') return [whole, 31]
  if (type === 'numbers' && Array.isArray(model)) return model.map((_, i) => numbers[i % 3])
  if (type === 'color') return x > 0 ? Math.round((x / 7) * 0xffffff) : { r: -x, g: y, b: z }
  if (typeof model === 'number') return x
  if (typeof model === 'boolean') return x > 0
  if (typeof model === 'string') return String(x)
  if (Array.isArray(model)) return model.length > 0 ? numbers.map((number) => valueLike(model[0], [number, y, z])) : []
  return Object.fromEntries(
    Object.entries(model).map(([key, part], i) => [key, valueLike(part, [numbers[i % 3], y, z])]),
  )
}

/** Returns the field's path. Every other pick is among the cards first, so that small cards get their share. */
export function setSomeField(id, index, numbers) {
  const cards = store().cards(id)
  if (cards.some(({ name }) => name === 'Instances') && index % 3 === 0) {
    const part = ['position', 'rotation', 'scale', 'color'][index % 4]
    const value = valueLike({ x: 0, y: 0, z: 0 }, numbers, { type: part })
    store().setProp({ id, name: `instance${index % 2}.${part}`, value })
    return `instance.${part}`
  }
  const writable = (card) => card.fields.filter(({ readOnly }) => !readOnly).map((field) => ({ card, field }))
  const ofOneCard = index % 2 === 1 ? writable(cards[(index >> 1) % cards.length]) : []
  const fields = ofOneCard.length > 0 ? ofOneCard : cards.flatMap(writable)
  const { card, field } = fields[index % fields.length]
  store().setProp({ id: card.id, name: field.name, value: valueLike(field.value, numbers, field) })
  return `${card.id.split('/')[1]}.${field.name}`
}

export const Stats = trait({ points: 0, label: 'orc', alive: true, tags: () => ['a'], home: () => new Vector3() })
export const Brain = trait(() => ({ fear: 0, plan: { to: new Vector3(1, 2, 3), steps: [1] } }))

function buildSwarm([a, b, c], tint) {
  const uniforms = {
    speed: { value: a },
    tint: { value: tint },
    flow: { value: new Vector2(b, c) },
    plane: { value: new Vector4(a, b, c, 1) },
    turn: { value: new Matrix4() },
    steps: { value: new Float32Array([a, 0.1]) },
    lamps: { value: [{ at: new Vector3(c, b, a), on: true }] },
    noise: { value: new THREE.DataTexture(new Uint8Array(4), 1, 1) },
  }
  const swarm = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.ShaderMaterial({ uniforms }), 2)
  swarm.setMatrixAt(1, new Matrix4().makeShear(0.3, 0, 0, 0.1, 0, 0).setPosition(1, 2, 3))
  swarm.setColorAt(1, new Color(a, b, c))
  swarm.computeBoundingSphere()
  swarm.layers.enableAll()
  swarm.userData = { hp: a, loot: { coins: [1, 2], tint, owner: swarm } }
  return swarm
}

function buildPuppet() {
  const arm = new THREE.Object3D()
  const puppet = mesh('puppet').add(Object.assign(arm, { name: 'arm' }))
  Object.assign(puppet, { morphTargetInfluences: [0.25, -1], morphTargetDictionary: { smile: 0, frown: 1 } })
  const mixer = new THREE.AnimationMixer(puppet)
  const actions = ['x', 'y'].map((axis) => {
    const track = new THREE.NumberKeyframeTrack(`arm.position[${axis}]`, [0, 2], [1, 5])
    return mixer.clipAction(new THREE.AnimationClip(axis, 2, [track]))
  })
  actions[0].play()
  mixer.update(0.5)
  const progress = () => actions.map((each) => [each.isScheduled(), each.time, each.weight, each.timeScale].join())
  return { puppet, progress }
}

/** `others` gives the state that cannot be reached from the objects. */
export function buildScene([a, b, c], order) {
  const shared = new MeshStandardMaterial({ color: new Color(a, b, c), opacity: b })
  shared.map = new THREE.DataTexture(new Uint8Array(16), 2, 2)
  const turned = mesh('turned', shared)
  turned.rotation.order = order
  turned.quaternion.set(0.1, 0.7, b / 9, 0.7)
  turned.position.set(a, b, c)
  const sheared = mesh('sheared', [shared, new MeshBasicMaterial({ color: 0x123456 })])
  sheared.matrixAutoUpdate = false
  sheared.matrix.makeShear(0.5, 0, 0, 0.25, 0, 0).setPosition(a, 1, 2)
  const frozen = mesh('frozen')
  frozen.rotation.set(7, c, -4, order)
  frozen.updateMatrix()
  frozen.matrixAutoUpdate = false
  frozen.visible = false
  const lamp = Object.assign(new THREE.PointLight(0xffffff, c), { name: 'lamp', color: shared.color })
  const camera = order === 'XYZ' ? new THREE.OrthographicCamera() : new THREE.PerspectiveCamera()
  // As a mirror's camera has, this one has a projection that its fields do not give.
  if (order === 'ZYX') camera.projectionMatrix.elements[2] = 0.5
  const { puppet, progress } = buildPuppet()
  return {
    objects: [turned, sheared, frozen, lamp, buildSwarm([a, b, c], shared.color), camera, puppet],
    materials: [shared, frozen.material, new MeshStandardMaterial()],
    others: progress,
  }
}
