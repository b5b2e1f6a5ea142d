import type { Object3D } from 'three'
import type { Marks } from '../simulation/component-nodes.ts'
import { realNow } from '../time/real-time.ts'
import { KootaRows } from './koota-nodes.ts'
import type { KootaWorld } from './koota-world.ts'
import { objectCards, writeObject } from './object-cards.ts'
import type { OverlayLink } from '../devtools/overlay-link.ts'
import type { Card, Subject, TreeNode } from '../devtools/subject.ts'

/** three tells nobody of a change deep in a scene, so the tree is read again when it is asked for and this old. */
const STALE_MS = 500

const same = (a: readonly TreeNode[], b: readonly TreeNode[]): boolean =>
  a.length === b.length &&
  a.every(({ id, name, children }, i) => id === b[i].id && name === b[i].name && same(children, b[i].children))

/** The scene graph of a game that is not on the engine, and the koota worlds that it has handed over. */
export class SceneSubject implements Subject {
  readonly name = 'scene'
  marks: Marks = new Map()
  version = 0
  readonly #link: OverlayLink
  #worlds: readonly KootaRows[] = []
  #worldsAdded = 0
  #tree: readonly TreeNode[] = []
  #objects = new Map<string, Object3D>()
  #readMs = -Infinity

  constructor(link: OverlayLink) {
    this.#link = link
  }

  addWorld(world: KootaWorld, traits: Readonly<Record<string, unknown>>): () => void {
    const rows = new KootaRows(`k${this.#worldsAdded++}`, world, traits)
    this.#worlds = [...this.#worlds, rows]
    this.refresh()
    return () => {
      this.#worlds = this.#worlds.filter((other) => other !== rows)
      this.refresh()
    }
  }

  /** Has the tree read again when it is next asked for. */
  refresh(): void {
    this.#readMs = -Infinity
  }

  tree(): readonly TreeNode[] {
    if (realNow() - this.#readMs < STALE_MS) return this.#tree
    const components = this.#link.componentNames()
    const objects = new Map<string, Object3D>()
    const nodeOf = (object: Object3D, kind: TreeNode['kind']): TreeNode => {
      objects.set(this.rowOf(object), object)
      const name = components?.get(object) ?? (object.name || object.type)
      return { id: this.rowOf(object), name, kind, children: object.children.map((child) => nodeOf(child, 'object')) }
    }
    const tree = [...this.roots().map((scene) => nodeOf(scene, 'scene')), ...this.#worlds.map((world) => world.node())]
    this.#objects = objects
    this.#readMs = objects.size > 0 ? realNow() : -Infinity
    if (same(tree, this.#tree)) return this.#tree
    this.version++
    return (this.#tree = tree)
  }

  has(id: string): boolean {
    const world = this.#worldOf(id)
    if (world) return id === world.id || world.entityOf(id) !== undefined
    let top = this.#objects.get(id)
    while (top?.parent && top !== this.roots()[0]) top = top.parent
    return top !== undefined && top === this.roots()[0]
  }

  cards({ id }: TreeNode): Card[] {
    const object = this.objectOf(id)
    return object ? objectCards(id, object) : (this.#worldOf(id)?.cards(id) ?? [])
  }

  write(cardId: string, field: string, value: unknown): void {
    const [id, key] = cardId.split(/\/(.*)/)
    const object = this.objectOf(id)
    if (object) writeObject(object, key, field, value)
    else this.#worldOf(id)!.write(id, key, field, value)
  }

  remove({ id }: TreeNode): void {
    this.objectOf(id)?.removeFromParent()
    this.#worldOf(id)?.entityOf(id)?.destroy()
    this.refresh()
  }

  objectOf(id: string): Object3D | undefined {
    return this.#objects.get(id)
  }

  rowOf(object: Object3D): string {
    return `o${object.id}`
  }

  roots(): Object3D[] {
    const scene = this.#link.stage()?.scene
    return scene ? [scene] : []
  }

  ties(): ReturnType<Subject['ties']> {
    return { systems: [], relations: {} }
  }

  #worldOf(id: string): KootaRows | undefined {
    return this.#worlds.find((world) => world.id === id.split('.')[0])
  }
}
