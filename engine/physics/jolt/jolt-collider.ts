import type Jolt from 'jolt-physics'
import { Matrix4, Vector3 } from 'three'
import type { PhysicsBody, PhysicsCollider, PhysicsShape } from '../physics-source.ts'
import type { ColliderState } from '../states.ts'
import { Floats, type JoltHeap } from './jolt-heap.ts'
import type { JoltShapes, KnownShape } from './jolt-shapes.ts'

const matrix = new Matrix4()

function stateOf(body: Jolt.Body): ColliderState {
  if (!body.IsInBroadPhase()) return 'disabled'
  if (body.IsSensor()) return 'sensor'
  if (body.IsDynamic()) return body.IsActive() ? 'awake' : 'asleep'
  return body.IsKinematic() ? 'kinematic' : 'static'
}

/** A body or a character, as of the last read. Each has one shape. */
export class JoltCollider implements PhysicsCollider {
  readonly body: PhysicsBody
  readonly position = new Vector3()
  readonly rotation = { x: 0, y: 0, z: 0, w: 1 }
  state: ColliderState = 'static'
  known: KnownShape | null = null
  /** Its body's id, with the sequence number that tells it from an earlier body in the same slot. */
  id = -1
  soft = false

  constructor(body: PhysicsBody) {
    this.body = body
  }

  get shape(): PhysicsShape {
    return this.known!.shape
  }

  /** Takes a point that is relative to the centre of mass, as Jolt keeps anchors and contacts, to world space. */
  toWorld(point: Vector3): Vector3 {
    return point.add(this.known!.centreOfMass).applyQuaternion(this.rotation).add(this.position)
  }

  readBody(heap: JoltHeap, shapes: JoltShapes, body: Jolt.Body): void {
    const wasAwake = this.state === 'awake'
    this.state = stateOf(body)
    this.known = shapes.use(body.GetShape(), this.known, this.soft && (wasAwake || this.state === 'awake'))
    this.position.fromArray(heap.value(body, 'GetPosition', Floats.vector))
    this.#setRotation(heap.value(body, 'GetRotation', Floats.quaternion))
  }

  readCharacter(heap: JoltHeap, shapes: JoltShapes, character: Jolt.CharacterVirtual): void {
    this.state = 'kinematic'
    this.known = shapes.use(character.GetShape(), this.known, false)
    // Unlike its position, this includes the shape's offset and the padding.
    matrix.fromArray(heap.value(character, 'GetCenterOfMassTransform', Floats.matrix))
    this.position.copy(this.known.centreOfMass).negate().applyMatrix4(matrix)
    this.#setRotation(heap.value(character, 'GetRotation', Floats.quaternion))
    Object.assign(this.body, {
      source: character,
      position: new Vector3().fromArray(heap.value(character, 'GetPosition', Floats.vector)),
      linearVelocity: new Vector3().fromArray(heap.value(character, 'GetLinearVelocity', Floats.vector)),
      mass: character.GetMass(),
    })
  }

  #setRotation(floats: Float32Array): void {
    const { rotation } = this
    rotation.x = floats[0]
    rotation.y = floats[1]
    rotation.z = floats[2]
    rotation.w = floats[3]
  }
}
