import { detach } from '../base/detach.ts'
import type { Dump, EntityDump } from '../devtools/reports.ts'
import { hashOf } from './digest.ts'
import { namedTables, rowOf, valueAt, WORLD_ID, type WorldFrame } from './world-frame.ts'

const detached = (value: unknown): unknown => detach(value)

export function dumpOf(frame: WorldFrame, tick: number): Dump {
  const dump: Dump = { tick, entities: {}, world: {}, hash: hashOf(frame) }
  for (const id of frame.ids) dump.entities[id] = {}
  for (const [name, table] of namedTables(frame)) {
    table.ids.forEach((id, row) => {
      const traits = id === WORLD_ID ? dump.world : dump.entities[id]
      traits[name] = valueAt(table, row, detached) as never
    })
  }
  return dump
}

export function dumpEntity(frame: WorldFrame, id: number): EntityDump | undefined {
  if (id !== WORLD_ID && rowOf(frame.ids, id) < 0) return undefined
  const entity: EntityDump = {}
  for (const [name, table] of namedTables(frame)) {
    const row = rowOf(table.ids, id)
    if (row >= 0) entity[name] = valueAt(table, row, detached) as never
  }
  return entity
}
