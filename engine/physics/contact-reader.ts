import type { Collider, TempContactManifold, World } from '@dimforge/rapier3d-compat'
import { Placement, type Vec3 } from '../draw/placement.ts'
import { State, type TrackedCollider } from './tracked-collider.ts'

/** A pair of colliders takes some microseconds to read. With more awake than this, only the nearest are asked. */
export const ALL_CONTACTS_UP_TO = 128
export const NEAREST_CONTACT_COLLIDERS = 16
const MAX_PAIRS = 512
/** Rapier also lists near misses. A point counts when the gap is under this, times the world's length unit. */
const TOUCHING_METRES = 0.005

const vector = { x: NaN, y: NaN, z: NaN }

/** Finds where awake colliders touch something, within a budget. */
export class ContactReader {
  count = 0
  /** False when the budget left some awake colliders out. */
  complete = true
  readonly #at = new Placement().uniform(0)
  readonly #chosen: TrackedCollider[] = []
  readonly #distances = new Float64Array(NEAREST_CONTACT_COLLIDERS)
  readonly #partners: Collider[] = []
  readonly #asked = new Set<Collider>()
  readonly #emit: (at: Placement) => void
  #gap = 0

  constructor(emit: (at: Placement) => void) {
    this.#emit = emit
  }

  read(world: World, colliders: readonly TrackedCollider[], awake: number, eye: Vec3): void {
    this.count = this.#chosen.length = 0
    this.complete = awake <= ALL_CONTACTS_UP_TO
    if (awake === 0) return
    if (!this.complete) this.#chooseNearest(colliders, eye)
    else for (const tracked of colliders) if (tracked.state === State.awake) this.#chosen.push(tracked)

    this.#gap = TOUCHING_METRES * world.lengthUnit
    let pairs = 0
    for (const { collider } of this.#chosen) {
      this.#asked.add(collider)
      this.#partners.length = 0
      world.contactPairsWith(collider, this.#addPartner)
      if ((pairs += this.#partners.length) > MAX_PAIRS) {
        this.complete = false
        break
      }
      for (const partner of this.#partners) world.contactPair(collider, partner, this.#readManifold)
    }
    this.#asked.clear()
  }

  readonly #addPartner = (partner: Collider | null): void => {
    // Until the next step, the narrow phase still lists colliders that were removed.
    if (partner && !this.#asked.has(partner) && partner.isValid()) this.#partners.push(partner)
  }

  readonly #readManifold = (manifold: TempContactManifold): void => {
    for (let i = manifold.numSolverContacts() - 1; i >= 0; i--) {
      const point = manifold.solverContactDist(i) <= this.#gap && manifold.solverContactPoint(i, vector)
      if (!point) continue
      this.#emit(this.#at.at(point))
      this.count++
    }
  }

  #chooseNearest(colliders: readonly TrackedCollider[], eye: Vec3): void {
    const chosen = this.#chosen
    const distances = this.#distances.fill(Infinity)
    const last = distances.length - 1
    for (let n = 0; n < colliders.length; n++) {
      const { at, state } = colliders[n]
      const distance = (at.x - eye.x) ** 2 + (at.y - eye.y) ** 2 + (at.z - eye.z) ** 2
      if (state !== State.awake || !(distance < distances[last])) continue
      let i = Math.min(chosen.length, last)
      for (; i > 0 && distances[i - 1] > distance; i--) {
        distances[i] = distances[i - 1]
        chosen[i] = chosen[i - 1]
      }
      distances[i] = distance
      chosen[i] = colliders[n]
    }
  }
}
