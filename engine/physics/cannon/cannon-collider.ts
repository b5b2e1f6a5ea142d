import type { Body, Shape } from 'cannon-es'
import { Quaternion, Vector3 } from 'three'
import type { Quat, Vec3 } from '../../draw/placement.ts'
import type { PhysicsCollider, PhysicsShape } from '../physics-source.ts'
import type { ColliderState } from '../states.ts'
import { type CannonBody, DYNAMIC, KINEMATIC, SLEEPING } from './cannon-body.ts'
import type { CannonShape } from './cannon-shape.ts'

const turn = new Quaternion()

/** Whether it reports what it touches without pushing back. `cannon` has no `isTrigger`. */
export const isSensor = (body: Body, shape: Shape): boolean =>
  body.isTrigger || !body.collisionResponse || !shape.collisionResponse

function stateOf(body: Body, shape: Shape): ColliderState {
  if (isSensor(body, shape)) return 'sensor'
  if (body.type === DYNAMIC) return body.sleepState === SLEEPING ? 'asleep' : 'awake'
  return body.type === KINEMATIC ? 'kinematic' : 'static'
}

/** One shape on one body. */
export class CannonCollider implements PhysicsCollider {
  readonly body: CannonBody
  readonly known: CannonShape
  /** Whether its shape is cheap enough to check for changes on every read. */
  readonly simple: boolean
  shape: PhysicsShape
  position: Vec3
  rotation: Quat
  state: ColliderState = 'static'
  /** Its pose, once it has been off its body's origin. */
  #own: { readonly position: Vector3; readonly rotation: Quaternion } | null = null

  constructor(body: CannonBody, known: CannonShape) {
    this.body = body
    this.known = known
    this.simple = known.vertexCount === 0
    this.shape = known.shape
    this.position = body.source.position
    this.rotation = body.source.quaternion
  }

  /** `index` is its place among the body's shapes. */
  read(body: Body, index: number): void {
    const { known } = this
    if (this.simple) known.refresh()
    this.shape = known.shape
    this.state = stateOf(body, known.source)
    const offset = body.shapeOffsets[index]
    const { x, y, z, w } = body.shapeOrientations[index]
    if (offset.x === 0 && offset.y === 0 && offset.z === 0 && x === 0 && y === 0 && z === 0) {
      this.position = body.position
      this.rotation = body.quaternion
      return
    }
    this.#own ??= { position: new Vector3(), rotation: new Quaternion() }
    const q = body.quaternion
    this.position = this.#own.position.copy(offset).applyQuaternion(q).add(body.position)
    this.rotation = this.#own.rotation.set(q.x, q.y, q.z, q.w).multiply(turn.set(x, y, z, w))
  }
}
