import type { Body, Shape } from 'cannon-es'
import { Quaternion, Vector3 } from 'three'
import type { Quat, Vec3 } from '../../draw/placement.ts'
import type { PhysicsCollider, PhysicsShape } from '../physics-source.ts'
import type { ColliderState } from '../states.ts'
import { type CannonBody, DYNAMIC, KINEMATIC, SLEEPING } from './cannon-body.ts'
import type { CannonShape } from './cannon-shape.ts'

const turn = new Quaternion()

/** Whether it reports what it touches without pushing back. `cannon` has no `isTrigger`. */
export const isSensor = (body: Body, shape: Pick<Shape, 'collisionResponse'>): boolean =>
  body.isTrigger || !body.collisionResponse || !shape.collisionResponse

interface Pose {
  readonly position: Vector3
  readonly rotation: Quaternion
}

const newPose = (): Pose => ({ position: new Vector3(), rotation: new Quaternion() })

/**
 * One shape on one body. With thousands of bodies, most of a frame's cost is fetching objects from memory. So `follow`
 * looks at the body alone, and `audit` reads what seldom changes.
 */
export class CannonCollider implements PhysicsCollider {
  readonly cannonBody: Body
  readonly cannonShape: Shape
  /** Its place among the body's shapes. */
  readonly index: number
  readonly body: CannonBody
  readonly known: CannonShape
  shape: PhysicsShape
  position: Vec3
  rotation: Quat
  state: ColliderState = 'static'
  collisionResponse = true
  /** Null while it is at its body's origin. */
  #offset: { readonly local: Pose; readonly world: Pose } | null = null

  constructor(body: CannonBody, known: CannonShape, index: number) {
    this.cannonBody = body.source
    this.cannonShape = known.source
    this.index = index
    this.body = body
    this.known = known
    this.shape = known.shape
    this.position = body.source.position
    this.rotation = body.source.quaternion
    this.audit()
  }

  /** Reads its state and its pose. */
  follow(): void {
    const body = this.cannonBody
    if (isSensor(body, this)) this.state = 'sensor'
    else if (body.type === DYNAMIC) this.state = body.sleepState === SLEEPING ? 'asleep' : 'awake'
    else this.state = body.type === KINEMATIC ? 'kinematic' : 'static'

    const { position, quaternion: q } = body
    if (this.#offset) {
      const { local, world } = this.#offset
      this.position = world.position.copy(local.position).applyQuaternion(q).add(position)
      this.rotation = world.rotation.multiplyQuaternions(turn.set(q.x, q.y, q.z, q.w), local.rotation)
    } else {
      this.position = position
      this.rotation = q
    }
  }

  /** Reads its size and its offset as well. The vertices of a shape are checked by the source. */
  audit(): void {
    const { known, cannonBody, index } = this
    if (known.vertexCount === 0) known.refresh()
    this.shape = known.shape
    this.collisionResponse = this.cannonShape.collisionResponse
    const at = cannonBody.shapeOffsets[index]
    const { x, y, z, w } = cannonBody.shapeOrientations[index]
    if (at.x === 0 && at.y === 0 && at.z === 0 && x === 0 && y === 0 && z === 0) this.#offset = null
    else {
      this.#offset ??= { local: newPose(), world: newPose() }
      this.#offset.local.position.copy(at)
      this.#offset.local.rotation.set(x, y, z, w)
    }
    this.follow()
  }
}
