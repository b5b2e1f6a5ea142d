// koota cannot spawn an entity of a given number, so this file arranges its list of free ones.
import { $internal, type Entity, type World } from 'koota'

const SLOT_MASK = 0xfffff
const GENERATION_MASK = 0xff << 20

/** The low bits of a koota entity, which index its stores. */
export const slotOf = (entity: Entity): number => entity & SLOT_MASK

/** koota counts an entity's generation up when it takes it off the free list. */
const generationBefore = (entity: Entity): Entity =>
  ((entity & ~GENERATION_MASK) | ((entity - SLOT_MASK - 1) & GENERATION_MASK)) as Entity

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
    if (kept !== undefined && sparse[slotOf(kept)] >= next) {
      this.#moveToFront(generationBefore(kept))
    } else if (next < dense.length && this.#slots.has(slotOf(dense[next]))) {
      const fresh = ((dense[next] & ~GENERATION_MASK & ~SLOT_MASK) | index.maxId) as Entity
      sparse[index.maxId] = dense.length
      dense.push(fresh)
      index.maxId++
      this.#moveToFront(fresh)
    }
  }

  #moveToFront(entity: Entity): void {
    const { dense, sparse, aliveCount: front } = this.#world[$internal].entityIndex
    const from = sparse[slotOf(entity)]
    dense[from] = dense[front]
    sparse[slotOf(dense[from])] = from
    dense[front] = entity
    sparse[slotOf(entity)] = front
  }
}
