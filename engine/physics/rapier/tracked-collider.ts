import type { Collider, RigidBody } from '@dimforge/rapier3d-compat'
import { Quaternion, Vector3 } from 'three'
import type { Placement } from '../../draw/placement.ts'
import type { Outline } from '../outline.ts'
import { State } from '../states.ts'
import type { WirePool } from '../wire-pool.ts'
import { readShape, Shape, type ShapeData, sizeSignature } from './shape-data.ts'
import { rapierOutline } from './shape-outline.ts'
import { parentOf, tellsOffset } from './versions.ts'

export const Motion = { none: 0, dynamic: 1, kinematic: 2 } as const

/** The shape of each tracked collider that is a compound or voxels, as it was last read. */
export const shapesWithParts = new WeakMap<Collider, ShapeData>()

/** Rapier's RigidBodyType. Importing the enum would load a second copy of Rapier. */
const BodyType = { fixed: 1, kinematicPosition: 2, kinematicVelocity: 3 } as const

export function motionOf(bodyType: number): number {
  if (bodyType === BodyType.fixed) return Motion.none
  const kinematic = bodyType === BodyType.kinematicPosition || bodyType === BodyType.kinematicVelocity
  return kinematic ? Motion.kinematic : Motion.dynamic
}

// Rapier 0.21 fills these. Earlier versions ignore them and return new objects, so only the return value is read.
const vector = { x: NaN, y: NaN, z: NaN }
const rotation = { x: NaN, y: NaN, z: NaN, w: NaN }
const offset = new Vector3()
const turn = new Quaternion()

/** What is known of one collider apart from its pose: the things that seldom change, and that are slow to read. */
export class TrackedCollider {
  readonly collider: Collider
  /** Whether its pose can come from its body. A collider's own lags the body's `setTranslation` until a step. */
  readonly followsBody: boolean
  /** Assigned by the first audit, in the constructor. */
  outline!: Outline
  body: RigidBody | null = null
  motion: number = Motion.none
  sensor = false
  enabled = true
  /** Its pose on its body, or null where they are the same. */
  local: { position: Vector3; rotation: Quaternion } | null = null
  #shape: unknown
  #type = -1
  #size = NaN

  constructor(collider: Collider, wires: WirePool) {
    this.collider = collider
    this.followsBody = tellsOffset(collider)
    this.audit(wires)
  }

  state(asleep: boolean): number {
    if (!this.enabled) return State.disabled
    if (this.sensor) return State.sensor
    if (this.motion === Motion.dynamic) return asleep ? State.asleep : State.awake
    return this.motion === Motion.kinematic ? State.kinematic : State.static
  }

  /** Reads it all again, and returns whether anything has changed. */
  audit(wires: WirePool): boolean {
    const { collider, motion, sensor, enabled, local } = this
    if (!collider.isValid()) {
      this.enabled = false
      return enabled
    }
    const body = parentOf(collider)
    this.body = body
    if (body && this.followsBody) this.#readOffset()
    this.motion = body ? motionOf(body.bodyType()) : Motion.none
    this.sensor = collider.isSensor()
    this.enabled = collider.isEnabled() && (body?.isEnabled() ?? true)
    const reshaped = this.#readShape(wires)
    return (
      reshaped || motion !== this.motion || sensor !== this.sensor || enabled !== this.enabled || local !== this.local
    )
  }

  /** Fills in where it is now. */
  place(at: Placement): Placement {
    const { body, local, outline } = this
    const source = body && this.followsBody ? body : this.collider
    at.at(source.translation(vector)).scale(outline.scale)
    at.stretch = outline.stretch
    const q = source.rotation(rotation)
    if (local === null || body === null) return at.rotate(q)
    offset.copy(local.position).applyQuaternion(turn.set(q.x, q.y, q.z, q.w))
    at.x += offset.x
    at.y += offset.y
    at.z += offset.z
    return at.rotate(turn.multiply(local.rotation))
  }

  #readOffset(): void {
    const position = this.collider.translationWrtParent(vector)!
    const q = this.collider.rotationWrtParent(rotation)!
    if (position.x === 0 && position.y === 0 && position.z === 0 && q.x === 0 && q.y === 0 && q.z === 0) {
      this.local = null
      return
    }
    this.local ??= { position: new Vector3(), rotation: new Quaternion() }
    this.local.position.copy(position)
    this.local.rotation.set(q.x, q.y, q.z, q.w)
  }

  #readShape(wires: WirePool): boolean {
    const { collider } = this
    // `setShape` and `setVoxel` replace this object, which is the only sign that a mesh has changed.
    const shape = collider.shape
    const type = shape === this.#shape ? this.#type : (collider.shapeType() as number)
    const size = sizeSignature(collider, type)
    const deforms = (collider as Partial<Collider>).isDeformable?.() === true
    if (shape === this.#shape && size === this.#size && !deforms) return false
    this.#shape = shape
    this.#type = type
    this.#size = size
    const data = readShape(collider)
    if (type === Shape.compound || type === Shape.voxels) shapesWithParts.set(collider, data)
    else shapesWithParts.delete(collider)
    this.outline = wires.share(rapierOutline(data))
    return true
  }
}
