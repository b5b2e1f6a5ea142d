// Makes a replica's world what the room's is. It compares with the world itself, so a local write lasts for one update.
import type { Entity, Relation, Trait } from 'koota'
import { isRelation, traitNames } from '../../base/trait-names.ts'
import type { Game } from '../../simulation/game.ts'
import {
  captureWorld,
  type Pairs,
  rowOf,
  WHOLE,
  WORLD_ID,
  worldEntityOf,
  type WorldFrame,
} from '../../simulation/world-frame.ts'
import {
  changedRows,
  emptyTable,
  NO_IDS,
  type StateTable,
  stateTableOf,
  valueOf,
  without,
} from '../codec/room-state.ts'
import { valueToText } from '../codec/values.ts'
import { defaultOf, keptInstance, restoreClasses } from './classes.ts'

export type WantedTables = ReadonlyMap<Trait | Relation, StateTable>

const fieldOf = (record: unknown, field: string): unknown =>
  field === WHOLE ? record : (record as Record<string, unknown> | undefined)?.[field]

/** A row as its trait's value, or the given columns of it. `present` is the value that it is to replace. */
function rowValue(trait: Trait, table: StateTable, row: number, some: Iterable<number>, present?: unknown): never {
  const { fields, columns } = table
  const entries = Array.from(some, (column) => {
    const field = fields[column]
    const value = valueOf(columns[column][row])
    restoreClasses(value, fieldOf(defaultOf(trait), field))
    return [field, keptInstance(fieldOf(present, field), value)]
  })
  return (fields[0] === WHOLE ? entries[0][1] : Object.fromEntries(entries)) as never
}

function pairsAt(table: StateTable | undefined, id: number): Pairs {
  const row = table ? rowOf(table.ids, id) : -1
  return row < 0 ? [] : (valueOf(table!.columns[0][row]) as Pairs)
}

export class WorldWriter {
  /** True while it spawns one of the room's entities. */
  spawning = false
  readonly #game: Game
  #frame: WorldFrame | undefined

  constructor(game: Game) {
    this.#game = game
  }

  capture(): WorldFrame {
    this.#frame = captureWorld(this.#game.world, this.#game.ids, this.#frame)
    return this.#frame
  }

  /** The names of the registered traits that are not as wanted. */
  differences(wanted: WantedTables): string[] {
    const { tables } = this.capture()
    const differs = (trait: Trait | Relation): boolean => {
      const captured = tables.get(trait)
      const table = wanted.get(trait)
      if ((captured?.ids.length ?? 0) !== (table?.ids.length ?? 0)) return true
      if (!captured || !table) return false
      if (without(table.ids, captured.ids).length > 0) return true
      return changedRows(stateTableOf(trait, captured), table).some((rows) => rows.length > 0)
    }
    return [...traitNames].flatMap(([trait, name]) => (differs(trait) ? [name] : []))
  }

  write(ids: Int32Array, wanted: WantedTables): void {
    const entities = this.#game.ids
    // Relations go before entities, since destroying an entity can destroy those that are related to it.
    this.#removePairs(wanted)
    for (const id of without(entities.list.ids, ids)) entities.get(id)?.destroy()
    for (const id of without(ids, entities.list.ids)) this.#spawn(id)
    this.#addTraits(wanted)
    // Removals and values go last, over whatever the game's own onAdd hooks have written.
    this.#removeTraits(wanted)
    const { tables } = this.capture()
    for (const [trait, table] of wanted) {
      const captured = tables.get(trait)
      const present = captured ? stateTableOf(trait, captured) : emptyTable(table.relation, table.fields)
      if (isRelation(trait)) this.#setPairs(trait, present, table)
      else this.#setValues(trait, present, table)
    }
  }

  #entity(id: number): Entity | undefined {
    return id === WORLD_ID ? worldEntityOf(this.#game.world) : this.#game.ids.get(id)
  }

  #spawn(id: number): void {
    this.spawning = true
    try {
      this.#game.ids.revive(id)
    } finally {
      this.spawning = false
    }
  }

  #removePairs(wanted: WantedTables): void {
    for (const [relation, { ids, columns }] of this.capture().tables) {
      if (!isRelation(relation) || !traitNames.has(relation)) continue
      ids.forEach((id, row) => {
        const kept = new Set(pairsAt(wanted.get(relation), id).map(({ target }) => target))
        for (const { target } of columns[WHOLE][row] as Pairs) {
          const other = this.#entity(target)
          if (other !== undefined && !kept.has(target)) this.#entity(id)?.remove(relation(other))
        }
      })
    }
  }

  #addTraits(wanted: WantedTables): void {
    for (const [trait, table] of wanted) {
      if (isRelation(trait)) continue
      table.ids.forEach((id, row) => {
        const entity = this.#entity(id)
        if (entity === undefined || entity.has(trait)) return
        entity.add(table.fields.length === 0 ? trait : trait(rowValue(trait, table, row, table.fields.keys())))
      })
    }
  }

  #removeTraits(wanted: WantedTables): void {
    for (const [trait, { ids }] of this.capture().tables) {
      if (isRelation(trait) || !traitNames.has(trait)) continue
      for (const id of without(ids, wanted.get(trait)?.ids ?? NO_IDS)) this.#entity(id)?.remove(trait)
    }
  }

  #setValues(trait: Trait, present: StateTable, table: StateTable): void {
    const columnsByRow = new Map<number, number[]>()
    changedRows(present, table).forEach((rows, column) => {
      for (const row of rows) columnsByRow.set(row, [...(columnsByRow.get(row) ?? []), column])
    })
    for (const [row, columns] of columnsByRow) {
      const entity = this.#entity(table.ids[row])
      if (entity?.has(trait)) entity.set(trait, rowValue(trait, table, row, columns, entity.get(trait)))
    }
  }

  #setPairs(relation: Relation, present: StateTable, table: StateTable): void {
    for (const row of changedRows(present, table)[0]) {
      const id = table.ids[row]
      const entity = this.#entity(id)
      const old = new Map(pairsAt(present, id).map((pair) => [pair.target, valueToText(pair)]))
      for (const pair of pairsAt(table, id)) {
        const { target, ...data } = pair
        const other = this.#entity(target)
        if (other === undefined || old.get(target) === valueToText(pair)) continue
        restoreClasses(data, defaultOf(relation))
        if (old.has(target)) entity?.set(relation(other), data)
        else entity?.add(relation(other, data))
      }
    }
  }
}
