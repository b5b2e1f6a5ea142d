import type Jolt from 'jolt-physics'
import type { JoltModule } from '../jolt-worlds.ts'

/** The size of what a getter returns, in floats. A vector is padded to four. */
export const Floats = { vector: 4, quaternion: 4, box: 8, matrix: 16 } as const
/** Where a box keeps its greatest corner. */
export const BOX_MAX = 4
export const MATRIX_TRANSLATION = 12

/** Keeps an object that was made with `new` until the end of `JoltHeap.borrow`. */
export type Own = <T>(made: T) => T

/** Reads Jolt's memory, and leaves it as the game had it. */
export class JoltHeap {
  readonly jolt: JoltModule
  /** Static data ends before any object that was allocated. In words. */
  readonly #staticEnd: number
  /** The word at which each getter puts its result. */
  readonly #slots = new Map<unknown, number>()
  readonly #saved = new Uint32Array(Floats.matrix)
  readonly #words = new Uint32Array(Floats.matrix)
  readonly #floats = new Float32Array(this.#words.buffer)

  constructor(jolt: JoltModule, world: Jolt.JoltInterface) {
    this.jolt = jolt
    this.#staticEnd = this.wordOf(world)
  }

  /** Throws for a build of Jolt that cannot be read. */
  check(): void {
    const inDoubles = this.borrow((own) => own(new this.jolt.RVec3(0.1, 0, 0)).GetX() === 0.1)
    if (inDoubles) throw new Error('this build of Jolt has double precision, and the overlay reads only single')
  }

  /** An object's index in `HEAPU32` and `HEAPF32`. */
  wordOf(object: unknown): number {
    return this.jolt.getPointer(object) >>> 2
  }

  /**
   * Calls a getter that returns by value, and gives the result's floats, which the next call overwrites. Each such getter
   * has one static result, which the game may still hold from a call of its own. So its contents are put back.
   */
  value<K extends string>(object: Record<K, () => unknown>, getter: K, size: number): Float32Array {
    const slot = this.#slots.get(object[getter]) ?? this.#findSlot(object, getter, size)
    const heap = this.jolt.HEAPU32
    const saved = this.#saved
    for (let i = 0; i < size; i++) saved[i] = heap[slot + i]
    object[getter]()
    for (let i = 0; i < size; i++) {
      this.#words[i] = heap[slot + i]
      heap[slot + i] = saved[i]
    }
    return this.#floats
  }

  /** Runs `use`, and destroys what it has made. Nothing of ours stays in Jolt's heap between reads. */
  borrow<T>(use: (own: Own) => T): T {
    const owned: unknown[] = []
    try {
      return use((made) => {
        owned.push(made)
        return made
      })
    } finally {
      for (const made of owned.reverse()) this.jolt.destroy(made)
    }
  }

  /** Only a call tells where the result goes, so all static data is copied before the first. */
  #findSlot<K extends string>(object: Record<K, () => unknown>, getter: K, size: number): number {
    const before = this.jolt.HEAPU32.slice(0, this.#staticEnd)
    const slot = this.wordOf(object[getter]())
    this.jolt.HEAPU32.set(before.subarray(slot, slot + size), slot)
    this.#slots.set(object[getter], slot)
    return slot
  }
}
