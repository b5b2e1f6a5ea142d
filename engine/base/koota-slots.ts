// koota cannot spawn an entity of a given number, so this file arranges its list of free ones. It loads no koota.
import type { Entity } from 'koota'

export const SLOT_MASK = 0xfffff
export const GENERATION_MASK = 0xff << 20

/** A world's entities. Those from `aliveCount` on are free, and the first of them is spawned next. */
export interface EntityIndex {
  readonly dense: Entity[]
  readonly sparse: number[]
  readonly aliveCount: number
}

/** The low bits of a koota entity, which index its stores. */
export const slotOf = (entity: Entity): number => entity & SLOT_MASK

/** koota counts an entity's generation up when it takes it off the free list. */
const generationBefore = (entity: Entity): Entity =>
  ((entity & ~GENERATION_MASK) | ((entity - SLOT_MASK - 1) & GENERATION_MASK)) as Entity

export function moveToFront({ dense, sparse, aliveCount: front }: EntityIndex, entity: Entity): void {
  const from = sparse[slotOf(entity)]
  dense[from] = dense[front]
  sparse[slotOf(dense[from])] = from
  dense[front] = entity
  sparse[slotOf(entity)] = front
}

/** Has the next spawn give this dead entity's number. Returns false if another entity has its slot. */
export function offerNext(index: EntityIndex, entity: Entity): boolean {
  const free = index.sparse[slotOf(entity)] >= index.aliveCount
  if (free) moveToFront(index, generationBefore(entity))
  return free
}
