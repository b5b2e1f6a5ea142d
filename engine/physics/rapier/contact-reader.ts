import type { Collider, TempContactManifold, World } from '@dimforge/rapier3d-compat'
import { Placement, type Vec3 } from '../../draw/placement.ts'
import type { ColliderTable } from './collider-table.ts'
import { eachTouch, TOUCHING_METRES } from './contact-points.ts'
import { State } from './tracked-collider.ts'
import { lengthUnitOf } from './versions.ts'

/** A pair of colliders takes some microseconds to read. With more awake than this, only the nearest are asked. */
const ALL_CONTACTS_UP_TO = 128
const NEAREST_CONTACT_COLLIDERS = 8
const CHOOSE_EVERY_FRAMES = 15
const MAX_PAIRS = 512

/** Finds where awake colliders touch something, within a budget. */
export class ContactReader {
  count = 0
  /** False when the budget left some awake colliders out. */
  complete = true
  readonly #at = new Placement().uniform(0)
  readonly #chosen: number[] = []
  readonly #distances = new Float64Array(NEAREST_CONTACT_COLLIDERS)
  readonly #partners: Collider[] = []
  /** The two colliders whose contacts are being read. */
  readonly #pair: Collider[] = []
  readonly #asked = new Set<Collider>()
  readonly #emit: (at: Placement) => void
  #gap = 0
  #choiceAge = 0

  constructor(emit: (at: Placement) => void) {
    this.#emit = emit
  }

  /** `fresh` means that the table was rebuilt, so the indices chosen earlier are no longer valid. */
  read(world: World, table: ColliderTable, eye: Vec3, fresh: boolean): void {
    const awake = table.counts[State.awake]
    this.count = 0
    this.complete = awake <= ALL_CONTACTS_UP_TO
    if (this.complete) {
      this.#chosen.length = 0
      this.#choiceAge = 0
      for (let index = 0; this.#chosen.length < awake; index++) if (table.isAwake(index)) this.#chosen.push(index)
    } else {
      if (fresh || this.#choiceAge === 0) this.#chooseNearest(table, eye)
      this.#choiceAge = (this.#choiceAge + 1) % CHOOSE_EVERY_FRAMES
    }

    this.#gap = TOUCHING_METRES * lengthUnitOf(world)
    let pairs = 0
    for (const index of this.#chosen) {
      const { collider } = table.entries[index]
      this.#asked.add(collider)
      this.#partners.length = 0
      world.contactPairsWith(collider, this.#addPartner)
      pairs += this.#partners.length
      if (pairs > MAX_PAIRS) {
        this.complete = false
        break
      }
      this.#pair[0] = collider
      for (const partner of this.#partners) {
        this.#pair[1] = partner
        world.contactPair(collider, partner, this.#readManifold)
      }
    }
    this.#asked.clear()
  }

  readonly #addPartner = (partner: Collider | null): void => {
    // Until the next step, the narrow phase still lists colliders that were removed.
    if (partner && !this.#asked.has(partner) && partner.isValid()) this.#partners.push(partner)
  }

  readonly #readManifold = (manifold: TempContactManifold, flipped: boolean): void => {
    const pair = this.#pair
    eachTouch(manifold, pair[Number(flipped)], pair[Number(!flipped)], this.#gap, this.#addPoint)
  }

  readonly #addPoint = (point: Vec3): void => {
    this.#emit(this.#at.at(point))
    this.count++
  }

  #chooseNearest(table: ColliderTable, eye: Vec3): void {
    const chosen = this.#chosen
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
