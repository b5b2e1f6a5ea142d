import type { World } from '@dimforge/rapier3d-compat'
import type { Quat } from '../../draw/placement.ts'

type RawBodies = World['bodies']['raw']

/** What Rapier before 0.21 returns: a pointer to a vector or a rotation in its memory, which the caller frees. */
interface Pointer extends Quat {
  __wbg_ptr?: number
  free(): void
}

type Wrap = (address: number) => Pointer

/** Has Rapier return one object again and again, in place of a new one for each result. */
class ReusedPointer {
  readonly #class: { __wrap?: Wrap }
  readonly #reuse: Wrap
  #own: Wrap | undefined

  /** `pointer` has been freed. */
  constructor(pointer: Pointer) {
    this.#class = pointer.__wbg_ptr === 0 ? (pointer.constructor as { __wrap?: Wrap }) : {}
    this.#reuse = (address) => {
      pointer.__wbg_ptr = address >>> 0
      return pointer
    }
  }

  start(): void {
    this.#own = this.#class.__wrap
    if (this.#own) this.#class.__wrap = this.#reuse
  }

  stop(): void {
    if (this.#own) this.#class.__wrap = this.#own
    this.#own = undefined
  }
}

/**
 * Reads many bodies' poses into an array. Rapier 0.21 does that itself. Earlier versions return an object for each, and
 * registering it for finalization is two thirds of the cost, so between `start` and `stop` one object is reused.
 */
export class PoseReader {
  #vector: ReusedPointer | undefined
  #rotation: ReusedPointer | undefined

  /** None of the game's code may run until `stop`, since it could hold two results at once. */
  start(): void {
    this.#vector?.start()
    this.#rotation?.start()
  }

  stop(): void {
    this.#vector?.stop()
    this.#rotation?.stop()
  }

  translation(bodies: RawBodies, handle: number, out: Float32Array): void {
    const result = bodies.rbTranslation(handle, out) as Pointer | void
    if (!result) return
    out[0] = result.x
    out[1] = result.y
    out[2] = result.z
    result.free()
    this.#vector ??= new ReusedPointer(result)
  }

  rotation(bodies: RawBodies, handle: number, out: Float32Array): void {
    const result = bodies.rbRotation(handle, out) as Pointer | void
    if (!result) return
    out[0] = result.x
    out[1] = result.y
    out[2] = result.z
    out[3] = result.w
    result.free()
    this.#rotation ??= new ReusedPointer(result)
  }
}
