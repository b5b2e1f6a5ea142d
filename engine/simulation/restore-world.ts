import type { Entity, World } from 'koota'
import { copyValue } from '../base/copy-value.ts'
import type { EntityIds } from './entity-ids.ts'
import { isRelation, traitLabel, traitNames } from '../base/trait-names.ts'
import {
  captureWorld,
  type Pairs,
  rowOf,
  valueAt,
  WHOLE,
  WORLD_ID,
  worldEntityOf,
  type WorldFrame,
} from './world-frame.ts'

/** Why the world cannot go from `present` to `past`, or ''. */
export function restoreProblem(past: WorldFrame, present: WorldFrame): string {
  for (const [trait, { handle, ids }] of past.tables) {
    if (!handle) continue
    const holds = `trait ${traitLabel(trait)} holds a ${handle}, which cannot be copied`
    if (traitNames.has(trait)) return `${holds}. Keep plain data in registered traits`
    const now = present.tables.get(trait)?.ids
    const gone = ids.find((id) => !now || rowOf(now, id) < 0)
    if (gone !== undefined) return `${holds}, and #${gone} has lost it since. Make it in the entity's component`
  }
  return ''
}

/**
 * Makes the world what it was. Entities that have lived throughout stay the same koota entities. With `keepsMeshes`, a
 * trait that holds something that cannot be copied stays as it is on each entity that has it.
 */
export function restoreWorld(world: World, entities: EntityIds, frame: WorldFrame, keepsMeshes: boolean): void {
  const entityAt = (id: number): Entity | undefined => (id === WORLD_ID ? worldEntityOf(world) : entities.get(id))
  const present = captureWorld(world, entities)
  // Relations go first, since destroying an entity can destroy those that are related to it.
  for (const [trait, { ids }] of present.tables) {
    const kept = isRelation(trait) ? undefined : frame.tables.get(trait)?.ids
    for (const id of ids) if (!kept || rowOf(kept, id) < 0) entityAt(id)?.remove(isRelation(trait) ? trait('*') : trait)
  }
  for (const id of entities.list.ids) if (rowOf(frame.ids, id) < 0 || entities.hasMoved(id)) entities.get(id)?.destroy()
  for (const id of frame.ids) if (!entities.get(id)) entities.revive(id)

  for (const [trait, table] of frame.tables) {
    table.ids.forEach((id, row) => {
      const entity = entityAt(id)!
      if (isRelation(trait)) {
        for (const { target, ...data } of table.columns[WHOLE][row] as Pairs)
          entity.add(trait(entityAt(target)!, copyValue(data)))
      } else if (!entity.has(trait)) entity.add(trait(valueAt(table, row, copyValue) as never))
    })
  }
  // Values go last, over whatever the game's own onAdd and onRemove hooks have written.
  for (const [trait, table] of frame.tables) {
    if (isRelation(trait) || Object.keys(table.columns).length === 0 || (keepsMeshes && table.handle)) continue
    table.ids.forEach((id, row) => entityAt(id)?.set(trait, valueAt(table, row, copyValue) as never))
  }
}
