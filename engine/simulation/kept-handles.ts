import { $internal, type Entity, type World } from 'koota'
import { GENERATION_MASK, moveToFront, offerNext, SLOT_MASK, slotOf } from '../base/koota-slots.ts'

/** Gives ids the koota entities that they had, so that those which the game holds stay valid when the world is put back. */
export class KeptHandles {
  readonly #world: World
  readonly #byId: ReadonlyMap<number, Entity>
  readonly #slots: ReadonlySet<number>

  constructor(world: World, byId: ReadonlyMap<number, Entity>) {
    this.#world = world
    this.#byId = new Map(byId)
    this.#slots = new Set([...byId.values()].map(slotOf))
  }

  entityOf(id: number): Entity | undefined {
    return this.#byId.get(id)
  }

  /** Call just before `id` is spawned. An id that had no entity gets a slot that no other is waiting for. */
  prepare(id: number): void {
    const index = this.#world[$internal].entityIndex
    const { dense, sparse, aliveCount: next } = index
    const kept = this.#byId.get(id)
    if (kept !== undefined && offerNext(index, kept)) return
    if (next < dense.length && this.#slots.has(slotOf(dense[next]))) {
      const fresh = ((dense[next] & ~GENERATION_MASK & ~SLOT_MASK) | index.maxId) as Entity
      sparse[index.maxId] = dense.length
      dense.push(fresh)
      index.maxId++
      moveToFront(index, fresh)
    }
  }
}
