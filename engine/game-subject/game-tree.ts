import type { Entity, Trait } from 'koota'
import { slotOf } from '../base/koota-slots.ts'
import type { TreeNode } from '../devtools/subject.ts'
import { behaviours, titleOf } from '../simulation/behaviours.ts'
import { SCENE_ID } from '../simulation/field-edits.ts'
import type { Game } from '../simulation/game.ts'
import type { ComponentNode } from '../simulation/component-nodes.ts'
import { Ground, Hero } from '../simulation/traits.ts'

export const CAMERA_ID = 'camera'

const NO_CHILDREN = /* @__PURE__ */ Object.freeze([])
const NO_PROPS = /* @__PURE__ */ Object.freeze({})

type Growing = TreeNode & { children: TreeNode[] }

/** A game's tree as its components wrote it. Entities that code spawned are listed under the scene. */
export class GameTree {
  readonly #game: Game
  readonly #watched = new Map<Trait, (() => void)[]>()
  readonly #titles = new Map<string, string>()
  #traitChanges = 0
  /** The nodes of entities that code spawned, by slot. Each is kept until a behaviour of its entity comes or goes. */
  readonly #kept: (TreeNode | undefined)[] = []
  /** Reused for each entity's behaviours. Pushing to a new array would reserve 17 slots for every entity. */
  readonly #found: TreeNode[] = []
  #built: { version: number; key: unknown[]; tree: readonly TreeNode[] } = { version: -1, key: [], tree: [] }

  constructor(game: Game) {
    this.#game = game
  }

  get version(): number {
    return this.#game.ids.version + this.#game.nodes.version + this.#traitChanges
  }

  read(): readonly TreeNode[] {
    const game = this.#game
    game.nodes.settle()
    const { version } = this
    // A change to any of these can show in any node.
    const key = [game.nodes.marks, behaviours, game.sceneName]
    const allStale = key.some((part, i) => part !== this.#built.key[i])
    if (allStale) this.#kept.fill(undefined)
    if (allStale || version !== this.#built.version) this.#built = { version, key, tree: [this.#build()] }
    return this.#built.tree
  }

  dispose(): void {
    for (const undos of this.#watched.values()) for (const undo of undos) undo()
  }

  #build(): TreeNode {
    const { ids, nodes, sceneName, world } = this.#game
    for (const trait of [Hero, Ground, ...[...behaviours.values()].map((behaviour) => behaviour.trait)]) {
      const changed = (entity: Entity): void => {
        this.#traitChanges++
        this.#kept[slotOf(entity)] = undefined
      }
      if (!this.#watched.has(trait))
        this.#watched.set(trait, [world.onAdd(trait, changed), world.onRemove(trait, changed)])
    }
    // The component that holds the World is the scene's own, so no entity is named after it.
    const sceneOwners = new Set([...nodes.all].filter(({ kind }) => kind === 'world').map(({ owner }) => owner?.path))
    const nameOf = (mounted: ComponentNode | undefined, kind: string): string =>
      mounted?.owner && !sceneOwners.has(mounted.owner.path) && kind !== 'camera'
        ? mounted.owner.name
        : this.#title(kind)

    const scene: Growing = { id: SCENE_ID, name: sceneName, kind: 'scene', children: [] }
    const byEntity = new Map<number | null | undefined, Growing>()
    const nodeOf = (id: number, mounted: ComponentNode | undefined): Growing => {
      const entity = ids.get(id)!
      const kind = mounted?.kind ?? (entity.has(Ground) ? 'world' : entity.has(Hero) ? 'player' : 'entity')
      return { id: String(id), name: nameOf(mounted, kind), kind, entityId: id, children: this.#leaves(id, mounted) }
    }
    for (const [id, mounted] of nodes.byId) if (ids.get(id) !== undefined) byEntity.set(id, nodeOf(id, mounted))
    const { ids: living, slots } = ids.list
    for (let i = 0; i < living.length; i++) {
      const id = living[i]
      let node = byEntity.get(id) ?? this.#kept[slots[i]]
      if (node?.entityId !== id) {
        node = nodeOf(id, undefined)
        this.#kept[slots[i]] = node
      }
      const parent = byEntity.get(nodes.byId.get(id)?.parent?.id) ?? scene
      parent.children.push(node)
    }
    const camera = [...nodes.all].find(({ kind }) => kind === 'camera')
    if (camera) {
      const parent = byEntity.get(camera.parent?.id) ?? scene
      parent.children.push({ id: CAMERA_ID, name: 'Camera', kind: 'camera', children: [] })
    }
    return scene
  }

  #leaves(id: number, mounted: ComponentNode | undefined): TreeNode[] {
    const { ids, nodes } = this.#game
    const entity = ids.get(id)!
    let count = 0
    // Those that were written come first, in their order.
    for (const name of mounted ? new Set([...mounted.given.keys(), ...behaviours.keys()]) : behaviours.keys()) {
      const trait = behaviours.get(name)?.trait
      if (!trait || !entity.has(trait)) continue
      const leaf: TreeNode = {
        id: `${id}/${name}`,
        name: this.#title(name),
        kind: 'behaviour',
        props: mounted?.given.get(name) ?? NO_PROPS,
        children: NO_CHILDREN,
      }
      const marks = nodes.marks.size > 0 ? nodes.marks.get(leaf.id) : undefined
      const edits = marks && Object.fromEntries(Object.entries(marks).map(([field, { value }]) => [field, value]))
      this.#found[count] = edits ? { ...leaf, edits } : leaf
      count++
    }
    return this.#found.slice(0, count)
  }

  #title(name: string): string {
    if (!this.#titles.has(name)) this.#titles.set(name, titleOf(name))
    return this.#titles.get(name)!
  }
}
