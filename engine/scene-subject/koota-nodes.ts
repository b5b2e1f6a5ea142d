import type { Entity, Trait, World } from 'koota'
import { internalsOf, traitLabel } from '../base/trait-names.ts'
import { type Binding, type Cell, cellOf } from './cards/edit-ledger.ts'
import type { KootaWorld } from './koota-world.ts'
import { destroyEntity } from './removals.ts'
import { fieldsOf, isRecord } from '../devtools/fields.ts'
import type { Card, Reversal, TreeNode } from '../devtools/subject.ts'
import { lazyNode } from './lazy-node.ts'

type Fields = Record<string, unknown>

const NO_CHILDREN: readonly TreeNode[] = []
const hasFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null && isRecord(value)

/** Pairs each innermost part of `value` with its cell in `target`. Writing those keeps a Vector3 the same Vector3. */
function partsIn(target: Fields, value: Fields): [Cell, unknown][] {
  return Object.keys(target).flatMap((key): [Cell, unknown][] => {
    const part = target[key]
    return hasFields(part) ? partsIn(part, value[key] as Fields) : [[cellOf(target, key), value[key]]]
  })
}

/** A game's own koota world as nodes. It is read through its own methods, since a second copy of koota would break it. */
export class KootaNodes {
  readonly id: string
  readonly root: TreeNode
  /** The traits that the game has named. */
  readonly namedTraits: ReadonlyMap<string, Trait>
  readonly #world: World
  readonly #names: Map<unknown, string>
  /** By the entity's index. A node is kept for as long as its entity lives. */
  readonly #nodes: ({ entity: Entity; node: TreeNode } | undefined)[] = []
  #listed: { entities: readonly Entity[]; nodes: readonly TreeNode[] } = { entities: [], nodes: [] }

  constructor(id: string, world: KootaWorld, traits: Readonly<Record<string, unknown>>) {
    this.id = id
    this.#world = world as World
    this.namedTraits = new Map(Object.entries(traits as Record<string, Trait>))
    this.#names = new Map(Object.entries(traits).map(([name, trait]) => [trait, name]))
    this.root = lazyNode({ id, name: 'koota world', kind: 'world' }, () => this.#entityNodes())
  }

  find(nodeId: string): TreeNode | undefined {
    const entity = this.entityOf(nodeId)
    if (entity !== undefined) return this.#nodeOf(entity)
    return nodeId === this.id ? this.root : undefined
  }

  /** A node's id holds the entity's generation, so a dead one is not taken for its successor. */
  entityOf(nodeId: string): Entity | undefined {
    const entity = Number(nodeId.slice(this.id.length + 1)) as Entity
    return nodeId === `${this.id}.${entity}` && this.#lives(entity) ? entity : undefined
  }

  /** The living entities by their index, without the hidden one that holds the world's own traits. */
  entities(): Entity[] {
    return this.#world.isInitialized ? this.#world.entities.slice(1).sort((a, b) => a.id() - b.id()) : []
  }

  /** False for whatever the world does not know as a trait. */
  entityHas(entity: Entity, trait: Trait): boolean {
    return this.#world.traits.has(trait) && entity.has(trait)
  }

  cards(nodeId: string): Card[] {
    const entity = this.holderOf(nodeId)
    if (entity === undefined) return []
    // koota marks the world's hidden entity with a tag of its own.
    const isKootas = (trait: Trait): boolean => nodeId === this.id && !this.#names.has(trait) && !entity.get(trait)
    return this.#traitsOf(entity)
      .filter(([, trait]) => !isKootas(trait))
      .map(([name, trait]) => ({ id: `${nodeId}/${name}`, name, kind: 'trait', fields: fieldsOf(entity.get(trait)) }))
  }

  destroy(nodeId: string): Reversal {
    return destroyEntity(this.#world, this.entityOf(nodeId)!)
  }

  bind(nodeId: string, name: string, field: string): Binding {
    const entity = this.holderOf(nodeId)!
    const [, trait] = this.#traitsOf(entity).find(([label]) => label === name)!
    const record = entity.get(trait) as Fields
    const present = (): boolean => this.#lives(entity) && entity.has(trait)
    const announce = (): void => {
      if (present()) entity.set(trait, entity.get(trait))
    }
    // A trait that is made by a function stores its record. For any other, `get` gives a copy.
    const stored = record === entity.get(trait)
    const inStore: Cell = {
      holder: trait,
      key: `${entity}.${field}`,
      read: () => (present() ? (entity.get(trait) as Fields)[field] : undefined),
      write(value) {
        if (present()) entity.set(trait, { [field]: value })
      },
    }
    const cell = stored ? cellOf(record, field) : inStore
    const held = record[field]
    const parts = (value: unknown): [Cell, unknown][] =>
      hasFields(held) ? partsIn(held, value as Fields) : [[cell, value]]
    const inPlace = stored || hasFields(held)
    return {
      holder: hasFields(held) ? held : cell.holder,
      key: hasFields(held) ? '' : cell.key,
      cells: (value) => parts(value).map(([part]) => part),
      write(value) {
        for (const [part, partValue] of parts(structuredClone(value))) part.write(partValue)
        if (inPlace) announce()
      },
      problem: () => (present() ? '' : `it has since been destroyed, or has lost ${name}`),
      ...(inPlace && { reverting: () => announce }),
    }
  }

  /** The entity that has a node's traits. The world's own are on its first, which is hidden. */
  holderOf(nodeId: string): Entity | undefined {
    if (nodeId !== this.id) return this.entityOf(nodeId)
    return this.#world.isInitialized ? internalsOf<{ worldEntity: Entity }>(this.#world)?.worldEntity : undefined
  }

  #lives(entity: Entity): boolean {
    return this.#world.isInitialized && this.#world.has(entity)
  }

  #nodeOf(entity: Entity): TreeNode {
    const kept = this.#nodes[entity.id()]
    if (kept?.entity === entity) return kept.node
    const firstTraits = (): string[] => this.#traitsOf(entity).map(([label]) => label)
    const node: TreeNode = {
      id: `${this.id}.${entity}`,
      get name() {
        return firstTraits().slice(0, 2).join(' ') || 'Entity'
      },
      kind: 'entity',
      entityId: entity.id(),
      children: NO_CHILDREN,
    }
    this.#nodes[entity.id()] = { entity, node }
    return node
  }

  #entityNodes(): readonly TreeNode[] {
    const entities = this.#world.isInitialized ? this.#world.entities : []
    const last = this.#listed.entities
    if (entities.length === last.length && entities.every((entity, i) => entity === last[i])) return this.#listed.nodes
    const byIndex: TreeNode[] = []
    // The first entity is the hidden one that holds the world's own traits.
    for (let i = 1; i < entities.length; i++) byIndex[entities[i].id()] = this.#nodeOf(entities[i])
    this.#listed = { entities: [...entities], nodes: byIndex.filter(Boolean) }
    return this.#listed.nodes
  }

  #traitsOf(entity: Entity): [string, Trait][] {
    if (!this.#lives(entity)) return []
    return [...this.#world.traits]
      .filter((trait) => entity.has(trait))
      .map((trait) => [this.#names.get(trait) ?? traitLabel(trait), trait])
  }
}
