import { Vector3 } from 'three'

const MAX_NAMED = 4096

export interface TrailEnd {
  readonly position: Vector3
  /** When it was last given, in simulated seconds. */
  seconds: number
  pieces: number
}

/** The latest point of each trail. */
export class Trails {
  #byObject = new WeakMap<object, TrailEnd>()
  readonly #byName = new Map<string | number, TrailEnd>()

  endOf(id: object | string | number): TrailEnd {
    let end = typeof id === 'object' ? this.#byObject.get(id) : this.#byName.get(id)
    if (end) return end
    end = { position: new Vector3(), seconds: -Infinity, pieces: 0 }
    if (typeof id === 'object') this.#byObject.set(id, end)
    else {
      // Ids that are never used again must not pile up. The oldest trail loses at most one piece.
      if (this.#byName.size >= MAX_NAMED) this.#byName.delete(this.#byName.keys().next().value!)
      this.#byName.set(id, end)
    }
    return end
  }

  clear(): void {
    this.#byObject = new WeakMap()
    this.#byName.clear()
  }
}
