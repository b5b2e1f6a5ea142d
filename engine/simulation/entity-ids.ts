import { type Entity, trait, type World } from 'koota'
import { slotOf } from '../base/koota-slots.ts'
import { wrapMethod } from '../base/wrap-method.ts'
import { KeptHandles } from './kept-handles.ts'

/** On every entity, so that koota reports when one is destroyed. */
export const Tracked = trait()

const byWorld = new WeakMap<World, EntityIds>()

/** An entity's id in dumps. Unlike a koota entity it is never reused and outlasts a rewind, so a trait can hold it. */
export const entityId = (world: World, entity: Entity): number | undefined => byWorld.get(world)?.idOf(entity)

export const entityById = (world: World, id: number): Entity | undefined => byWorld.get(world)?.get(id)

/**
 * Numbers a world's entities from 1 in the order of their spawning, and has its queries return them in that order.
 * koota's own order depends on what was removed before, which a rewind cannot put back.
 */
export class EntityIds {
  next = 1
  /** Goes up with each entity that is spawned or destroyed. */
  version = 0
  /** Called when an entity is spawned. */
  onStart: (id: number) => void = () => {}
  /** Called when an entity is destroyed. */
  onEnd: (id: number) => void = () => {}
  readonly #world: World
  readonly #entities = new Map<number, Entity>()
  readonly #idBySlot: number[] = []
  #kept: KeptHandles | null = null
  #list = { version: -1, ids: new Int32Array(0), slots: new Int32Array(0) }

  constructor(world: World) {
    this.#world = world
    byWorld.set(world, this)
    const ids = this.#idBySlot
    wrapMethod(world, 'spawn', (spawn) => (...traits) => {
      this.#kept?.prepare(this.next)
      const entity = spawn(Tracked)
      this.onStart(this.next)
      ids[slotOf(entity)] = this.next
      this.#entities.set(this.next, entity)
      this.next++
      this.version++
      entity.add(...traits)
      return entity
    })
    world.onRemove(Tracked, (entity) => {
      const id = ids[slotOf(entity)]
      this.#entities.delete(id)
      this.version++
      this.onEnd(id)
    })
    const byId = (a: Entity, b: Entity): number => ids[slotOf(a)] - ids[slotOf(b)]
    wrapMethod(world, 'query', (query) => (...parameters: never[]) => {
      const found = query(...parameters)
      for (let i = 1; i < found.length; i++) if (byId(found[i - 1], found[i]) > 0) return found.sort(byId) as never
      return found as never
    })
  }

  /** The living entities' ids in order, and the slot of each. The arrays are never written to again. */
  get list(): { readonly ids: Int32Array; readonly slots: Int32Array } {
    if (this.#list.version !== this.version) {
      const ids = new Int32Array(this.#entities.size)
      const slots = new Int32Array(this.#entities.size)
      let count = 0
      let sorted = true
      this.#entities.forEach((entity, id) => {
        sorted &&= count === 0 || ids[count - 1] < id
        ids[count] = id
        slots[count] = slotOf(entity)
        count++
      })
      // Only a rewind, which brings old ids back, leaves them out of order.
      if (!sorted) {
        ids.sort()
        for (let i = 0; i < ids.length; i++) slots[i] = slotOf(this.#entities.get(ids[i])!)
      }
      this.#list = { version: this.version, ids, slots }
    }
    return this.#list
  }

  get(id: number): Entity | undefined {
    return this.#entities.get(id)
  }

  idOf(entity: Entity): number | undefined {
    const id = this.#idBySlot[slotOf(entity)]
    return this.#entities.get(id) === entity ? id : undefined
  }

  /** The living entities, for `keeping`. */
  handles(): KeptHandles {
    return new KeptHandles(this.#world, this.#entities)
  }

  /** While `work` runs, an id that is spawned again gets the koota entity that it has in `handles`. */
  keeping<T>(handles: KeptHandles, work: () => T): T {
    const outer = this.#kept
    this.#kept = handles
    try {
      return work()
    } finally {
      this.#kept = outer
    }
  }

  /** Whether a living id is another koota entity than the one that is kept for it. */
  hasMoved(id: number): boolean {
    return this.#kept !== null && this.#kept.entityOf(id) !== this.#entities.get(id)
  }

  /** Brings back an id, as a new koota entity with no traits. */
  revive(id: number): void {
    const { next } = this
    this.next = id
    this.#world.spawn()
    this.next = next
  }
}
