import type { Collider, RigidBody } from '@dimforge/rapier3d-compat'
import { Box3, Quaternion, Vector3 } from 'three'
import { Placement } from '../draw/placement.ts'
import { readShape, sizeSignature } from './shape-data.ts'
import { type Outline, outlineOf, outlineVertices } from './shape-outline.ts'
import type { WirePool } from './wire-pool.ts'

export const STATES = ['awake', 'asleep', 'static', 'kinematic', 'sensor'] as const
export const State = { awake: 0, asleep: 1, static: 2, kinematic: 3, sensor: 4, disabled: 5 } as const

// Rapier 0.21 fills these. 0.19 ignores them and returns new objects, so only the return value is read.
const vector = { x: NaN, y: NaN, z: NaN }
const rotation = { x: NaN, y: NaN, z: NaN, w: NaN }
const offset = new Vector3()
const turn = new Quaternion()

/** What was last read of one collider. The pose is cheap to read; the rest is read by `audit`. */
export class TrackedCollider {
  readonly collider: Collider
  readonly at = new Placement()
  /** Assigned by the first audit, in the constructor. */
  outline!: Outline
  state: number = State.static
  body: RigidBody | null = null
  dynamic = false
  moving = false
  #kinematic = false
  #sensor = false
  #enabled = true
  #local: { position: Vector3; rotation: Quaternion } | null = null
  #shape: unknown
  #type = -1
  #size = NaN
  #bounds: Box3 | null = null

  constructor(collider: Collider, wires: WirePool) {
    this.collider = collider
    this.audit(wires)
  }

  get localBounds(): Box3 {
    return (this.#bounds ??= new Box3().setFromPoints(outlineVertices(this.outline)))
  }

  /** Reads everything again, and returns whether the wire changed. */
  audit(wires: WirePool): boolean {
    const { collider } = this
    if (!collider.isValid()) {
      this.state = State.disabled
      this.dynamic = this.moving = this.#kinematic = false
      return false
    }
    const position = collider.translationWrtParent(vector)
    // After restoreSnapshot, a collider without a parent claims body 0. It still has no offset from a parent.
    const body = (this.body = position ? collider.parent() : null)
    if (position) this.#readOffset(position)
    const bodyType = body ? (body.bodyType() as number) : 1
    this.#kinematic = bodyType === 2 || bodyType === 3
    this.dynamic = bodyType !== 1 && !this.#kinematic
    this.#sensor = collider.isSensor()
    this.#enabled = collider.isEnabled() && (body?.isEnabled() ?? true)
    this.moving = this.#kinematic || (this.dynamic && !body!.isSleeping())
    this.#settleState()
    this.#readPose()
    return this.#readShape(wires)
  }

  /** The check for every frame. Returns whether the collider must be drawn again. */
  follow(): boolean {
    if (this.dynamic) {
      const awake = !this.body!.isSleeping()
      if (!awake && !this.moving) return false
      if (awake !== this.moving) {
        this.moving = awake
        this.#settleState()
      }
    } else if (!this.#kinematic) return false
    this.#readPose()
    return true
  }

  #settleState(): void {
    if (!this.#enabled) this.state = State.disabled
    else if (this.#sensor) this.state = State.sensor
    else if (this.dynamic) this.state = this.moving ? State.awake : State.asleep
    else this.state = this.#kinematic ? State.kinematic : State.static
  }

  #readOffset(position: { x: number; y: number; z: number }): void {
    const q = this.collider.rotationWrtParent(rotation)!
    if (position.x === 0 && position.y === 0 && position.z === 0 && q.x === 0 && q.y === 0 && q.z === 0) {
      this.#local = null
      return
    }
    this.#local ??= { position: new Vector3(), rotation: new Quaternion() }
    this.#local.position.copy(position)
    this.#local.rotation.set(q.x, q.y, q.z, q.w)
  }

  /** The pose comes from the body: a collider's own lags `setTranslation` until the next step. */
  #readPose(): void {
    const { at, body } = this
    const p = body ? body.translation(vector) : this.collider.translation(vector)
    const q = body ? body.rotation(rotation) : this.collider.rotation(rotation)
    at.x = p.x
    at.y = p.y
    at.z = p.z
    const local = this.#local
    if (local === null || body === null) {
      at.rotate(q)
      return
    }
    offset.copy(local.position).applyQuaternion(turn.set(q.x, q.y, q.z, q.w))
    at.x += offset.x
    at.y += offset.y
    at.z += offset.z
    at.rotate(turn.multiply(local.rotation))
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
    this.#bounds = null
    const outline = outlineOf(readShape(collider))
    this.outline = { ...outline, wire: outline.ownWire ? wires.share(outline.wire) : outline.wire }
    this.at.scale(outline.scale).stretch = outline.stretch
    return true
  }
}
