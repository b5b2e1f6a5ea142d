import type { Entity, Trait } from 'koota'
import type { TreeNode } from '../devtools/subject.ts'
import { behaviours, titleOf } from '../simulation/behaviours.ts'
import { slotOf } from '../simulation/entity-ids.ts'
import type { Game } from '../simulation/game.ts'
import type { ComponentRow } from '../simulation/component-nodes.ts'
import { Ground, Hero } from '../simulation/traits.ts'

export const SCENE_ID = 'scene'
export const CAMERA_ID = 'camera'

const NO_CHILDREN = /* @__PURE__ */ Object.freeze([])
const NO_PROPS = /* @__PURE__ */ Object.freeze({})

type Growing = TreeNode & { children: TreeNode[] }

/** A game's rows as its components wrote them. Entities that code spawned stand under the scene. */
export class GameTree {
  readonly #game: Game
  readonly #watched = new Map<Trait, (() => void)[]>()
  readonly #titles = new Map<string, string>()
  #traitChanges = 0
  /** The rows of entities that code spawned, by slot. Each is kept until a behaviour of its entity comes or goes. */
  readonly #kept: (TreeNode | undefined)[] = []
  /** Filled anew for each entity. An array that was pushed to has room for 17, which would be most of the garbage. */
  readonly #found: TreeNode[] = []
  #built: { key: unknown[]; tree: readonly TreeNode[] } = { key: [], tree: [] }

  constructor(game: Game) {
    this.#game = game
  }

  get version(): number {
    return this.#game.ids.version + this.#game.rows.version + this.#traitChanges
  }

  read(): readonly TreeNode[] {
    const game = this.#game
    game.rows.settle()
    const key = [this.version, game.rows.marks, behaviours, game.sceneName]
    const changed = (from: number): boolean => key.some((part, i) => i >= from && part !== this.#built.key[i])
    if (changed(1)) this.#kept.fill(undefined)
    if (changed(0)) this.#built = { key, tree: [this.#build()] }
    return this.#built.tree
  }

  dispose(): void {
    for (const undos of this.#watched.values()) for (const undo of undos) undo()
  }

  #build(): TreeNode {
    const { ids, rows, sceneName, world } = this.#game
    for (const trait of [Hero, Ground, ...[...behaviours.values()].map((behaviour) => behaviour.trait)]) {
      const changed = (entity: Entity): void => {
        this.#traitChanges++
        this.#kept[slotOf(entity)] = undefined
      }
      if (!this.#watched.has(trait))
        this.#watched.set(trait, [world.onAdd(trait, changed), world.onRemove(trait, changed)])
    }
    // The component that holds the World is the scene's own, and names nothing in it.
    const sceneOwners = new Set([...rows.all].filter(({ kind }) => kind === 'world').map(({ owner }) => owner?.path))
    const nameOf = (row: ComponentRow | undefined, kind: string): string =>
      row?.owner && !sceneOwners.has(row.owner.path) && kind !== 'camera' ? row.owner.name : this.#title(kind)

    const scene: Growing = { id: SCENE_ID, name: sceneName, kind: 'scene', children: [] }
    const nodes = new Map<number | null | undefined, Growing>()
    const nodeOf = (id: number, row: ComponentRow | undefined): Growing => {
      const entity = ids.get(id)!
      const kind = row?.kind ?? (entity.has(Ground) ? 'world' : entity.has(Hero) ? 'player' : 'entity')
      return { id: String(id), name: nameOf(row, kind), kind, entityId: id, children: this.#leaves(id, row) }
    }
    for (const [id, row] of rows.byId) if (ids.get(id) !== undefined) nodes.set(id, nodeOf(id, row))
    const { ids: living, slots } = ids.list
    for (let i = 0; i < living.length; i++) {
      const id = living[i]
      let node = nodes.get(id) ?? this.#kept[slots[i]]
      if (node?.entityId !== id) node = this.#kept[slots[i]] = nodeOf(id, undefined)
      ;(nodes.get(rows.byId.get(id)?.parent?.id) ?? scene).children.push(node)
    }
    const camera = [...rows.all].find(({ kind }) => kind === 'camera')
    if (camera)
      (nodes.get(camera.parent?.id) ?? scene).children.push({
        id: CAMERA_ID,
        name: 'Camera',
        kind: 'camera',
        children: [],
      })
    return scene
  }

  #leaves(id: number, row: ComponentRow | undefined): TreeNode[] {
    const { ids, rows } = this.#game
    const entity = ids.get(id)!
    let count = 0
    // Those that were written come first, in their order.
    for (const name of row ? new Set([...row.given.keys(), ...behaviours.keys()]) : behaviours.keys()) {
      const trait = behaviours.get(name)?.trait
      if (!trait || !entity.has(trait)) continue
      const leaf: TreeNode = {
        id: `${id}/${name}`,
        name: this.#title(name),
        kind: 'behaviour',
        props: row?.given.get(name) ?? NO_PROPS,
        children: NO_CHILDREN,
      }
      const marks = rows.marks.size > 0 ? rows.marks.get(leaf.id) : undefined
      const edits = marks && Object.fromEntries(Object.entries(marks).map(([field, { value }]) => [field, value]))
      this.#found[count++] = edits ? { ...leaf, edits } : leaf
    }
    return this.#found.slice(0, count)
  }

  #title(name: string): string {
    return this.#titles.get(name) ?? this.#titles.set(name, titleOf(name)).get(name)!
  }
}
