import type { Object3D } from 'three'
import type { Storage } from '../base/storage.ts'
import type { GameClock } from '../time/game-clock.ts'
import { realNow } from '../time/real-time.ts'
import { KootaNodes } from './koota-nodes.ts'
import type { KootaWorld } from './koota-world.ts'
import { objectCards, writeObject } from './object-cards.ts'
import { unsupported } from '../devtools/current.ts'
import type { OverlayLink } from '../devtools/overlay-link.ts'
import type { Stage } from '../devtools/stage.ts'
import type { Card, Edit, Marks, Subject, Ties, TreeNode } from '../devtools/subject.ts'

/** three.js has no event for a change deep in a scene, so a tree that is older than this is read again. */
const STALE_MS = 500

const same = (a: readonly TreeNode[], b: readonly TreeNode[]): boolean =>
  a.length === b.length &&
  a.every(({ id, name, children }, i) => id === b[i].id && name === b[i].name && same(children, b[i].children))

/** The scene graph of a game that is not on the engine, and the koota worlds that it has handed over. */
export class SceneSubject implements Subject {
  readonly name = 'scene'
  readonly tick = null
  marks: Marks = new Map()
  version = 0
  readonly #link: OverlayLink
  #worlds: readonly KootaNodes[] = []
  #worldsAdded = 0
  #tree: readonly TreeNode[] = []
  #objects = new Map<string, Object3D>()
  #readMs = -Infinity

  constructor(link: OverlayLink) {
    this.#link = link
  }

  get storage(): Storage {
    return this.#link.storage
  }

  get clock(): GameClock {
    return this.#link.clock
  }

  stage(): Stage | null {
    return this.#link.stage()
  }

  addWorld(world: KootaWorld, traits: Readonly<Record<string, unknown>>): () => void {
    const nodes = new KootaNodes(`k${this.#worldsAdded++}`, world, traits)
    this.#worlds = [...this.#worlds, nodes]
    this.refresh()
    return () => {
      this.#worlds = this.#worlds.filter((other) => other !== nodes)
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
      objects.set(this.nodeIdOf(object), object)
      const name = components?.get(object) ?? (object.name || object.type)
      return {
        id: this.nodeIdOf(object),
        name,
        kind,
        children: object.children.map((child) => nodeOf(child, 'object')),
      }
    }
    const tree = [...this.roots().map((scene) => nodeOf(scene, 'scene')), ...this.#worlds.map((world) => world.node())]
    this.#objects = objects
    this.#readMs = objects.size > 0 ? realNow() : -Infinity
    if (same(tree, this.#tree)) return this.#tree
    this.version++
    this.#tree = tree
    return tree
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

  submit(edit: Edit): void {
    switch (edit.kind) {
      case 'set':
        return this.#write(edit.cardId, edit.field, edit.value)
      case 'setVisible': {
        const object = this.objectOf(edit.nodeId)
        if (object) object.visible = edit.visible
        return
      }
      case 'delete':
        return this.#remove(edit.nodeId)
      case 'addBehaviour':
        throw unsupported()
    }
  }

  objectOf(id: string): Object3D | undefined {
    return this.#objects.get(id)
  }

  nodeIdOf(object: Object3D): string {
    return `o${object.id}`
  }

  roots(): Object3D[] {
    const scene = this.stage()?.scene
    return scene ? [scene] : []
  }

  ties(): Ties {
    return { systems: [], relations: {} }
  }

  #write(cardId: string, field: string, value: unknown): void {
    const [id, key] = cardId.split(/\/(.*)/)
    const object = this.objectOf(id)
    if (object) writeObject(object, key, field, value)
    else this.#worldOf(id)!.write(id, key, field, value)
  }

  #remove(id: string): void {
    this.objectOf(id)?.removeFromParent()
    this.#worldOf(id)?.entityOf(id)?.destroy()
    this.refresh()
  }

  #worldOf(id: string): KootaNodes | undefined {
    return this.#worlds.find((world) => world.id === id.split('.')[0])
  }
}
