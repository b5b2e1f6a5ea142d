import type { Vec3 } from '../draw/placement.ts'

/** Libraries also list near misses. A point is a contact when the gap is under this, in a world that is in metres. */
export const TOUCHING_METRES = 0.005

/** A pair of colliders takes some microseconds to read. With more awake than this, only the nearest are asked. */
const ALL_CONTACTS_UP_TO = 128
const NEAREST_CONTACT_COLLIDERS = 8
const CHOOSE_EVERY_FRAMES = 15

/** A world's colliders, by index. */
export interface Candidates {
  readonly entries: { readonly length: number }
  isAwake(index: number): boolean
  distanceSquared(index: number, point: Vec3): number
}

/** Chooses the awake colliders whose contacts are read. */
export class ContactBudget {
  /** Their indices. */
  readonly chosen: number[] = []
  readonly #distances = new Float64Array(NEAREST_CONTACT_COLLIDERS)
  #choiceAge = 0

  /** Returns whether all were chosen. `fresh` means that the indices chosen earlier are no longer valid. */
  choose(table: Candidates, awake: number, eye: Vec3, fresh: boolean): boolean {
    if (awake > ALL_CONTACTS_UP_TO) {
      if (fresh || this.#choiceAge === 0) this.#chooseNearest(table, eye)
      this.#choiceAge = (this.#choiceAge + 1) % CHOOSE_EVERY_FRAMES
      return false
    }
    this.chosen.length = 0
    this.#choiceAge = 0
    for (let index = 0; this.chosen.length < awake; index++) if (table.isAwake(index)) this.chosen.push(index)
    return true
  }

  #chooseNearest(table: Candidates, eye: Vec3): void {
    const { chosen } = this
    const distances = this.#distances.fill(Infinity)
    const last = distances.length - 1
    chosen.length = 0
    for (let index = 0; index < table.entries.length; index++) {
      const distance = table.isAwake(index) ? table.distanceSquared(index, eye) : Infinity
      if (!(distance < distances[last])) continue
      let i = Math.min(chosen.length, last)
      for (; i > 0 && distances[i - 1] > distance; i--) {
        distances[i] = distances[i - 1]
        chosen[i] = chosen[i - 1]
      }
      distances[i] = distance
      chosen[i] = index
    }
  }
}
