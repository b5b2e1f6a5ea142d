import type { Collider, TempContactManifold, World } from '@dimforge/rapier3d-compat'
import type { Vec3 } from '../../draw/placement.ts'
import { ContactBudget, TOUCHING_METRES } from '../contact-budget.ts'
import { State } from '../states.ts'
import type { ColliderTable } from './collider-table.ts'
import { eachTouch } from './contact-points.ts'
import { lengthUnitOf } from './versions.ts'

const MAX_PAIRS = 512

/** Finds where awake colliders touch something, within a budget. */
export class ContactReader {
  count = 0
  /** False when the budget left some awake colliders out. */
  complete = true
  readonly #budget = new ContactBudget()
  readonly #partners: Collider[] = []
  /** The two colliders whose contacts are being read. */
  readonly #pair: Collider[] = []
  readonly #asked = new Set<Collider>()
  readonly #emit: (point: Vec3) => void
  #gap = 0

  constructor(emit: (point: Vec3) => void) {
    this.#emit = emit
  }

  /** `fresh` means that the table was rebuilt, so the indices chosen earlier are no longer valid. */
  read(world: World, table: ColliderTable, eye: Vec3, fresh: boolean): void {
    this.count = 0
    this.complete = this.#budget.choose(table, table.counts[State.awake], eye, fresh)
    this.#gap = TOUCHING_METRES * lengthUnitOf(world)
    let pairs = 0
    for (const index of this.#budget.chosen) {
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
    this.#emit(point)
    this.count++
  }
}
