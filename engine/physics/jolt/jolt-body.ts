import type Jolt from 'jolt-physics'
import { Vector3 } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import type { PhysicsBody } from '../physics-source.ts'
import { Floats, type JoltHeap } from './jolt-heap.ts'

/** A live view of a Jolt body. It finds the body anew for each value, so it tells nothing once that is destroyed. */
export class JoltBody implements PhysicsBody {
  readonly #heap: JoltHeap
  readonly #find: () => Jolt.Body | undefined

  constructor(heap: JoltHeap, find: () => Jolt.Body | undefined) {
    this.#heap = heap
    this.#find = find
  }

  /** The wrapper that the game has too, and may keep on its mesh. */
  get source(): Jolt.Body | undefined {
    return this.#find()
  }

  get position(): Vec3 | undefined {
    return this.#vector('GetPosition')
  }

  /** Jolt keeps none for a body that forces cannot move. */
  get mass(): number | undefined {
    const body = this.#find()
    const inverse = body?.IsDynamic() ? body.GetMotionProperties().GetInverseMass() : 0
    return inverse > 0 ? 1 / inverse : undefined
  }

  get linearVelocity(): Vec3 | undefined {
    return this.#vector('GetLinearVelocity')
  }

  get angularVelocity(): Vec3 | undefined {
    return this.#vector('GetAngularVelocity')
  }

  get sleeping(): boolean | undefined {
    const body = this.#find()
    return body && !body.IsStatic() && !body.IsActive()
  }

  get layer(): number | undefined {
    return this.#find()?.GetObjectLayer()
  }

  #vector(getter: 'GetPosition' | 'GetLinearVelocity' | 'GetAngularVelocity'): Vec3 | undefined {
    const body = this.#find()
    return body && new Vector3().fromArray(this.#heap.value(body, getter, Floats.vector))
  }
}
