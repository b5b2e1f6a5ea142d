import type { Entity, Trait, World } from 'koota'
import { traitLabel } from '../base/trait-names.ts'
import type { KootaWorld } from './koota-world.ts'
import { fieldsOf } from '../devtools/fields.ts'
import type { Card, TreeNode } from '../devtools/subject.ts'

/** A game's own koota world as nodes. It is read through its own methods, since a second copy of koota would break it. */
export class KootaNodes {
  readonly id: string
  readonly #world: World
  readonly #names: Map<unknown, string>

  constructor(id: string, world: KootaWorld, traits: Readonly<Record<string, unknown>>) {
    this.id = id
    this.#world = world as World
    this.#names = new Map(Object.entries(traits).map(([name, trait]) => [trait, name]))
  }

  node(): TreeNode {
    // The first entity is the hidden one that holds the world's own traits.
    const entities = this.#world.isInitialized ? this.#world.entities.slice(1).sort((a, b) => a.id() - b.id()) : []
    const children = entities.map((entity): TreeNode => {
      const name = this.#traitsOf(entity)
        .slice(0, 2)
        .map(([label]) => label)
        .join(' ')
      return { id: `${this.id}.${entity}`, name: name || 'Entity', kind: 'entity', entityId: entity.id(), children: [] }
    })
    return { id: this.id, name: 'koota world', kind: 'world', children }
  }

  /** A node's id holds the entity's generation, so a dead one is not taken for its successor. */
  entityOf(nodeId: string): Entity | undefined {
    const entity = Number(nodeId.slice(this.id.length + 1)) as Entity
    return nodeId.startsWith(`${this.id}.`) && this.#world.isInitialized && this.#world.has(entity) ? entity : undefined
  }

  cards(nodeId: string): Card[] {
    const entity = this.entityOf(nodeId)
    const traits = entity === undefined ? [] : this.#traitsOf(entity)
    return traits.map(([name, trait]) => ({
      id: `${nodeId}/${name}`,
      name,
      kind: 'trait',
      fields: fieldsOf(entity!.get(trait)),
    }))
  }

  write(nodeId: string, name: string, field: string, value: unknown): void {
    const entity = this.entityOf(nodeId)!
    const [, trait] = this.#traitsOf(entity).find(([label]) => label === name)!
    const record = entity.get(trait) as Record<string, unknown>
    if (typeof value === 'object' && !Array.isArray(value)) Object.assign(record[field] as object, value)
    else record[field] = value
    entity.set(trait, record)
  }

  #traitsOf(entity: Entity): [string, Trait][] {
    return [...this.#world.traits]
      .filter((trait) => entity.has(trait))
      .map((trait) => [this.#names.get(trait) ?? traitLabel(trait), trait])
  }
}
