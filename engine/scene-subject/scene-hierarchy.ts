import type { Object3D } from 'three'
import { findItem } from '../devtools/hierarchy.ts'
import type { Hierarchy, Item, NodeHead, TreeNode } from '../devtools/subject.ts'
import type { KootaNodes } from './koota-nodes.ts'
import { objectLabel } from './object-labels.ts'
import type { ObjectNames } from './object-names.ts'
import { lazyNode } from './lazy-node.ts'

const FIRST_SWEEP = 1024

const isObject = (item: Item): item is Object3D => 'isObject3D' in item

/** Whether an object is one of `roots`, or lies under one. */
export function isWithin(object: Object3D | null, roots: readonly Item[]): boolean {
  let up = object
  while (up && !roots.includes(up)) up = up.parent
  return up !== null
}

/** Most passes over a scene read no label, so it is worked out when it is asked for. */
class UnnamedHead implements NodeHead {
  readonly id: string
  readonly name: string
  readonly kind: NodeHead['kind']
  readonly #object: Object3D

  constructor(id: string, kind: NodeHead['kind'], object: Object3D) {
    this.id = id
    this.name = String(object.type)
    this.kind = kind
    this.#object = object
  }

  get label(): string | undefined {
    return objectLabel(this.#object)
  }
}

/** The scene graph, read where it is. Its items are the game's objects, and the nodes of its koota worlds. */
export class SceneHierarchy implements Hierarchy {
  readonly live = true
  roots: readonly Item[] = []
  stamp = {}
  readonly #names: ObjectNames
  #worlds: readonly KootaNodes[] = []
  /** The objects whose id has been given out or looked up, which are then found without a search. */
  readonly #known = new Map<string, WeakRef<Object3D>>()
  #sweepAt = FIRST_SWEEP

  constructor(names: ObjectNames) {
    this.#names = names
  }

  get open(): readonly Item[] {
    return this.roots
  }

  setRoots(scenes: readonly Object3D[], worlds: readonly KootaNodes[]): void {
    this.#worlds = worlds
    this.roots = [...scenes, ...worlds.map(({ root }) => root)]
  }

  expire(): void {
    this.stamp = {}
    this.#names.expire()
  }

  idOf(object: Object3D): string {
    const id = `o${object.id}`
    if (this.#known.get(id)?.deref() === object) return id
    if (this.#known.size >= this.#sweepAt) this.#sweep()
    this.#known.set(id, new WeakRef(object))
    return id
  }

  /** It may have left the scene. */
  knownObject(id: string): Object3D | undefined {
    return this.#known.get(id)?.deref()
  }

  worldOf(id: string): KootaNodes | undefined {
    return this.#worlds.find((world) => world.id === id.split('.')[0])
  }

  has(id: string): boolean {
    const object = this.knownObject(id)
    return object ? isWithin(object, this.roots) : this.worldOf(id)?.find(id) !== undefined
  }

  find(id: string): Item | undefined {
    if (!/^o(0|[1-9]\d*)$/.test(id)) return this.worldOf(id)?.find(id)
    const known = this.knownObject(id)
    if (known) return isWithin(known, this.roots) ? known : undefined
    const number = Number(id.slice(1))
    return findItem(this.roots.filter(isObject), (item) => (item as Object3D).id === number)
  }

  parentOf(item: Item): Item | null {
    if (this.roots.includes(item)) return null
    return isObject(item) ? item.parent : this.worldOf((item as TreeNode).id)!.root
  }

  headOf(item: Item): NodeHead {
    if (!isObject(item)) return item as TreeNode
    const id = `o${item.id}`
    const name = this.#names.of(item)
    const kind = this.roots.includes(item) ? 'scene' : 'object'
    return name ? { id, name, kind } : new UnnamedHead(id, kind, item)
  }

  nodeOf(item: Item): TreeNode {
    if (!isObject(item)) return item as TreeNode
    const { name, label, kind } = this.headOf(item)
    const head = { id: this.idOf(item), name, ...(label !== undefined && { label }), kind }
    return lazyNode(head, () => item.children.map((child) => this.nodeOf(child)))
  }

  #sweep(): void {
    for (const [id, reference] of this.#known) if (!reference.deref()) this.#known.delete(id)
    this.#sweepAt = Math.max(FIRST_SWEEP, 2 * this.#known.size)
  }
}
