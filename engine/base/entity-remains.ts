// What a delete takes out of a koota world, kept so that it can be put back. It loads no koota.
import type { Entity, Relation, Trait, World } from 'koota'
import { internalsOf } from './trait-names.ts'

interface Pair {
  readonly source: number
  readonly relation: Relation
  readonly target: number
  readonly value: unknown
}

/** Entities are known by a key, such as an id that outlasts the entity. */
export interface Remains {
  readonly traits: ReadonlyMap<number, readonly (readonly [trait: Trait, value: unknown])[]>
  /** The relations from and to those entities. */
  readonly pairs: readonly Pair[]
}

/** Older koota has a trait for each target, which is kept as any other trait is. */
function relationOf(trait: Trait): Relation | undefined {
  const { relation, isPairTrait } = internalsOf<{ relation?: Relation | null; isPairTrait?: boolean }>(trait) ?? {}
  return isPairTrait ? undefined : (relation ?? undefined)
}

/** Runs `destroy`, and returns every entity that it ended. Relations and the game's hooks can end any, so all are read first. */
export function remainsOf(world: World, keyOf: (entity: Entity) => number, destroy: () => void): Remains {
  const all = [...world.traits]
  const plain = all.filter((trait) => !relationOf(trait))
  const relations = all.flatMap((trait) => relationOf(trait) ?? [])
  const before = world.entities.map((entity) => ({
    entity,
    key: keyOf(entity),
    traits: plain.filter((trait) => entity.has(trait)).map((trait) => [trait, entity.get(trait)] as const),
  }))
  const pairs = before.flatMap(({ entity, key: source }) =>
    relations.flatMap((relation) =>
      entity
        .targetsFor(relation)
        .map((target): Pair => ({ source, relation, target: keyOf(target), value: entity.get(relation(target)) })),
    ),
  )
  destroy()
  const traits = new Map(before.filter(({ entity }) => !world.has(entity)).map((dead) => [dead.key, dead.traits]))
  return { traits, pairs: pairs.filter(({ source, target }) => traits.has(source) || traits.has(target)) }
}

/** Gives newly spawned entities what they had. A relation is left out if its other end has died or has moved on. */
export function restoreRemains(
  { traits, pairs }: Remains,
  entityOf: (key: number) => Entity | undefined,
  copy: (value: unknown) => unknown = (value) => value,
): void {
  for (const [key, values] of traits) {
    for (const [trait, value] of values) entityOf(key)?.add(value === undefined ? trait : trait(copy(value) as never))
  }
  for (const { source, relation, target, value } of pairs) {
    const from = entityOf(source)
    const to = entityOf(target)
    if (from === undefined || to === undefined) continue
    const taken = internalsOf<{ exclusive?: boolean }>(relation)?.exclusive && from.targetsFor(relation).length > 0
    if (!taken) from.add(relation(to, copy(value) as never))
  }
  // Values go last, over whatever the game's own onAdd hooks have written.
  for (const [key, values] of traits) {
    for (const [trait, value] of values) {
      if (value !== undefined && entityOf(key)?.has(trait)) entityOf(key)!.set(trait, copy(value) as never)
    }
  }
}
