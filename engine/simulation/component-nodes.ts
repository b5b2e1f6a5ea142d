import type { Entity } from 'koota'
import type { Marks } from './field-edits.ts'
import type { EntityIds } from './entity-ids.ts'

export type NodeKind = 'world' | 'player' | 'entity' | 'camera'

/** A mounted component that stands for an entity, or for the camera. */
export interface ComponentNode {
  readonly kind: NodeKind
  readonly parent: ComponentNode | null
  /** Its place in the React tree, which is the same when it mounts again. */
  path: string
  /** The game's component that it is written in. */
  owner: { readonly name: string; readonly path: string } | null
  /** Its entity, which may be dead. Null for the camera, and -1 where a rewind or the room has none for it. */
  id: number | null
  /** The props that each of its behaviours was given, by the behaviour's name. */
  readonly given: Map<string, Readonly<Record<string, unknown>>>
  /** With the Vite plugin, React's owner stack of each behaviour's element, by the behaviour's name. */
  elements?: Map<string, { readonly stack: string }>
  /** Called when its entity is destroyed or restored. */
  lifeChanged(): void
}

/** Gives the id of the entity that a component's path stands for. */
type IdsByPath = Pick<ReadonlyMap<string, number>, 'get'>

/** The mounted components that stand for entities. A game without components has none. */
export class ComponentNodes {
  version = 0
  marks: Marks = new Map()
  readonly all = new Set<ComponentNode>()
  readonly byId = new Map<number, ComponentNode>()
  /** The path of the component that spawned each entity. Replaced once it has been shared with a recording. */
  #origins = new Map<number, string>()
  #originsShared = false
  /** During a rewind, and always on a replica, the ids that components get. Meanwhile they leave the world alone. */
  awaited: IdsByPath | null = null
  /** Nodes whose components have unmounted. StrictMode mounts them again at once, and then they keep their ids. */
  readonly #leaving = new Set<ComponentNode>()
  readonly #ids: EntityIds

  constructor(ids: EntityIds) {
    this.#ids = ids
  }

  get origins(): Map<number, string> {
    this.#originsShared = true
    return this.#origins
  }

  set origins(origins: Map<number, string>) {
    this.#origins = origins
    this.#originsShared = true
  }

  /** `spawn` is called unless the node has an entity, or a rewind has one for it. */
  mount(node: ComponentNode, spawn: (() => Entity) | null): void {
    if (this.all.has(node)) return this.stay(node)
    this.settle()
    this.all.add(node)
    this.version++
    if (!spawn) return
    node.id = this.awaited ? (this.awaited.get(node.path) ?? -1) : this.#ids.idOf(spawn())!
    if (node.id < 0) return
    this.byId.set(node.id, node)
    if (!this.awaited) this.#writeOrigins().set(node.id, node.path)
  }

  /** Gives each mounted component the entity that its path now stands for. */
  rebind(awaited: IdsByPath): void {
    this.byId.clear()
    this.version++
    for (const node of this.all) {
      if (node.id === null) continue
      node.id = awaited.get(node.path) ?? -1
      if (node.id >= 0) this.byId.set(node.id, node)
      node.lifeChanged()
    }
  }

  stay(node: ComponentNode): void {
    this.#leaving.delete(node)
  }

  /** Takes the edits off these fields of a card, since its component has written them. */
  unmark(cardId: string, fields: readonly string[]): void {
    if (!this.marks.has(cardId)) return
    const kept = Object.entries(this.marks.get(cardId)!).filter(([field]) => !fields.includes(field))
    const marks = new Map(this.marks).set(cardId, Object.fromEntries(kept))
    if (kept.length === 0) marks.delete(cardId)
    this.marks = marks
  }

  unmount(node: ComponentNode): void {
    if (this.#leaving.size === 0) queueMicrotask(() => this.settle())
    this.#leaving.add(node)
  }

  /** Destroys the entities of components that are gone for good. */
  settle(): void {
    for (const node of this.#leaving) {
      this.#leaving.delete(node)
      this.all.delete(node)
      this.version++
      if (node.id === null || this.byId.get(node.id) !== node) continue
      this.byId.delete(node.id)
      if (this.awaited) continue
      this.#writeOrigins().delete(node.id)
      this.#ids.get(node.id)?.destroy()
    }
  }

  /** Forgets every node at once, since their world is starting over. */
  clear(): void {
    for (const collection of [this.all, this.byId, this.#leaving]) collection.clear()
    this.#origins = new Map()
    this.marks = new Map()
    this.version++
  }

  /** Calls a function that an entity's behaviour was given as a prop. */
  call(entity: Entity, behaviour: string, prop: string, hero: Entity | undefined): void {
    const callback = this.byId.get(this.#ids.idOf(entity)!)?.given.get(behaviour)?.[prop]
    if (typeof callback === 'function') callback(entity, hero)
  }

  #writeOrigins(): Map<number, string> {
    if (this.#originsShared) this.#origins = new Map(this.#origins)
    this.#originsShared = false
    return this.#origins
  }
}
