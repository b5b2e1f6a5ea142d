// A room streams only registered traits. Any other on a replica's entity is the page's own, and is edited there.
import { $internal, type Entity, type Trait } from 'koota'
import { traitNames } from '../base/trait-names.ts'
import { fieldsOf } from '../devtools/fields.ts'
import type { Card } from '../devtools/subject.ts'
import { roomOf } from '../room/room-link.ts'
import type { Game } from '../simulation/game.ts'
import { traitOn } from '../simulation/journal.ts'

/** No registered name has a colon. */
const PREFIX = 'local:'

export const isLocal = (key: string): boolean => key.startsWith(PREFIX)

const keyOf = (trait: Trait): string => PREFIX + trait.id

function localTraits(game: Game, entity: Entity): Trait[] {
  if (!roomOf(game)) return []
  return [...game.world.traits].filter(
    (trait) => !traitNames.has(trait) && !trait[$internal].relation && entity.has(trait),
  )
}

/** The entity's trait that a card with this key shows. */
export function traitOfCard(game: Game, entity: Entity, key: string): Trait | undefined {
  return isLocal(key) ? localTraits(game, entity).find((trait) => keyOf(trait) === key) : traitOn(entity, key)
}

export function localCards(game: Game, entity: Entity, nodeId: string): Card[] {
  return localTraits(game, entity).flatMap((trait): Card[] => {
    const fields = fieldsOf(entity.get(trait))
    return fields.length > 0 ? [{ id: `${nodeId}/${keyOf(trait)}`, name: keyOf(trait), kind: 'trait', fields }] : []
  })
}
