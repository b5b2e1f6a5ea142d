// A game's own koota worlds, as expressions and the dump read them. No query is made, since koota would keep it.
import type { Entity, Trait } from 'koota'
import { didYouMean } from '../base/suggest.ts'
import { quote } from '../base/text.ts'
import type { EntityDump } from '../devtools/reports.ts'
import { gameValue, type ObjectViewer } from '../expressions/game-value.ts'
import { type CopyLimits, plainCopy } from '../expressions/plain-copy.ts'
import { View } from '../expressions/view.ts'
import type { KootaNodes } from './koota-nodes.ts'

const TRAIT_LIMITS: CopyLimits = { items: 64, values: 256, characters: 1000 }

export interface Held {
  readonly nodes: KootaNodes
  readonly entity: Entity
}

export const traitNamesIn = (worlds: readonly KootaNodes[]): string[] => [
  ...new Set(worlds.flatMap((nodes) => [...nodes.namedTraits.keys()])),
]

export function checkTraitIn(worlds: readonly KootaNodes[], name: string): void {
  const names = traitNamesIn(worlds)
  if (names.includes(name)) return
  const advice = ` Name traits with hud.world(world, { Position }), or count objects with objects(${quote(name)}).length`
  throw new Error(`no trait is named ${quote(name)}.${didYouMean(name, names) || advice}`)
}

function traitOf({ nodes, entity }: Held, name: string): Trait | undefined {
  const trait = nodes.namedTraits.get(name)
  return trait && nodes.entityHas(entity, trait) ? trait : undefined
}

/** The entities of each world by their number, or only those that have a trait. */
export function entitiesWith(worlds: readonly KootaNodes[], name?: string): Held[] {
  const all = worlds.flatMap((nodes) => nodes.entities().map((entity) => ({ nodes, entity })))
  return name === undefined ? all : all.filter((held) => traitOf(held, name))
}

/** The hidden entities that hold the worlds' own traits. */
export function worldHolders(worlds: readonly KootaNodes[]): Held[] {
  return worlds.flatMap((nodes) => {
    const entity = nodes.holderOf(nodes.id)
    return entity === undefined ? [] : { nodes, entity }
  })
}

/** Undefined if the entity lacks it. A tag is `{}`. */
export function traitValue(held: Held, name: string, viewObject: ObjectViewer): unknown {
  const trait = traitOf(held, name)
  return trait && gameValue(held.entity.get(trait) ?? {}, viewObject)
}

export function dumpTraits(held: Held): EntityDump {
  const entries = [...held.nodes.namedTraits.keys()].flatMap((name) => {
    const trait = traitOf(held, name)
    return trait ? [[name, plainCopy(held.entity.get(trait) ?? {}, TRAIT_LIMITS)]] : []
  })
  return Object.fromEntries(entries) as EntityDump
}

/** An entity, whose fields are its named traits. */
export class EntityView extends View {
  readonly #held: Held
  readonly #viewObject: ObjectViewer

  constructor(held: Held, viewObject: ObjectViewer) {
    super()
    this.#held = held
    this.#viewObject = viewObject
  }

  override get identity(): unknown {
    return `${this.#held.nodes.id}.${this.#held.entity}`
  }

  field(key: string): unknown {
    checkTraitIn([this.#held.nodes], key)
    return traitValue(this.#held, key, this.#viewObject)
  }

  whole(): EntityDump {
    return dumpTraits(this.#held)
  }

  override place(): unknown {
    const names = [...this.#held.nodes.namedTraits.keys()].filter((name) => /^(position|transform)$/i.test(name))
    const value = names.map((name) => this.field(name)).find((each) => each instanceof View)
    if (!value) throw new Error('distance takes an entity with a trait named Position or Transform. Name its trait')
    return value.place()
  }
}
