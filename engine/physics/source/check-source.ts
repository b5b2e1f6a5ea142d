// Checks what a game's own source gives, so that a mistake is named instead of being drawn wrongly.
import { inspect } from '../../base/inspect.ts'
import type { Vec3 } from '../../draw/placement.ts'
import type { PhysicsCollider, PhysicsShape, PhysicsSource } from '../physics-source.ts'
import { COLLIDER_STATES, State } from '../states.ts'

const SHAPE_TYPES = 'box, sphere, capsule, cylinder, cone, plane, hull, mesh, heightfield or compound'

function mistake(what: string, wanted: string, got: unknown): TypeError {
  return new TypeError(`${what} must be ${wanted}. Got ${inspect(got, 60)}`)
}

export function collidersOf(source: PhysicsSource): readonly PhysicsCollider[] {
  const colliders = source.colliders()
  if (!Array.isArray(colliders)) throw mistake('the result of colliders()', 'an array', colliders)
  return colliders
}

/** The `State` that a collider names. */
export function stateIndex(state: PhysicsCollider['state']): number {
  switch (state) {
    case 'awake':
      return State.awake
    case 'asleep':
      return State.asleep
    case undefined:
    case 'static':
      return State.static
    case 'kinematic':
      return State.kinematic
    case 'sensor':
      return State.sensor
    case 'disabled':
      return State.disabled
    default:
      throw mistake("a collider's state", `one of ${COLLIDER_STATES.join(', ')}`, state)
  }
}

const isVector = (value: Vec3 | undefined): boolean =>
  typeof value?.x === 'number' && typeof value.y === 'number' && typeof value.z === 'number'

export function checkVector(what: string, value: Vec3 | undefined): void {
  if (!isVector(value)) throw mistake(what, '{ x, y, z }', value)
}

export function checkPose({ position, rotation }: Pick<PhysicsCollider, 'position' | 'rotation'>): void {
  if (position) checkVector("a collider's position", position)
  if (rotation && !(isVector(rotation) && typeof rotation.w === 'number'))
    throw mistake("a collider's rotation", 'a quaternion { x, y, z, w }', rotation)
}

function checkLength(what: string, value: number): void {
  if (!Number.isFinite(value) || value < 0) throw mistake(what, 'a number, 0 or more', value)
}

function checkTriangles({ type, vertices, indices }: Extract<PhysicsShape, { type: 'mesh' | 'hull' }>): void {
  const flat = vertices?.length === 0 || typeof vertices?.[0] === 'number'
  if (!flat || vertices.length % (indices ? 3 : 9) !== 0)
    throw mistake(`a ${type}'s vertices`, `numbers, ${indices ? 'three a vertex' : 'nine a triangle'}`, vertices)
  if (!indices) return
  if (indices.length % 3 !== 0) throw mistake(`a ${type}'s indices`, 'numbers, three a triangle', indices)
  for (let i = 0; i < indices.length; i++) {
    if (vertices[3 * indices[i]] === undefined || !Number.isInteger(indices[i]))
      throw mistake(`a ${type}'s indices`, `whole numbers under ${vertices.length / 3}`, indices[i])
  }
}

function checkHeightfield(field: Extract<PhysicsShape, { type: 'heightfield' }>): void {
  for (const key of ['width', 'depth'] as const) checkLength(`a heightfield's ${key}`, field[key])
  for (const key of ['rows', 'columns'] as const) {
    if (!Number.isInteger(field[key]) || field[key] < 2)
      throw mistake(`a heightfield's ${key}`, 'a whole number, 2 or more', field[key])
  }
  const count = field.rows * field.columns
  if (field.heights?.length !== count) throw mistake("a heightfield's heights", `${count} numbers`, field.heights)
}

export function checkShape(shape: PhysicsShape): void {
  switch (shape?.type) {
    case 'box':
      return checkVector("a box's size", shape.size)
    case 'sphere':
      return checkLength("a sphere's radius", shape.radius)
    case 'capsule':
    case 'cylinder':
    case 'cone':
      checkLength(`a ${shape.type}'s radius`, shape.radius)
      return checkLength(`a ${shape.type}'s height`, shape.height)
    case 'plane':
      if (shape.normal) checkVector("a plane's normal", shape.normal)
      return
    case 'mesh':
    case 'hull':
      return checkTriangles(shape)
    case 'heightfield':
      return checkHeightfield(shape)
    case 'compound':
      if (!Array.isArray(shape.parts)) throw mistake("a compound's parts", 'an array', shape.parts)
      for (const part of shape.parts) {
        checkPose(part)
        checkShape(part.shape)
      }
      return
    default:
      throw mistake("a collider's shape", `an object whose type is ${SHAPE_TYPES}`, shape)
  }
}
