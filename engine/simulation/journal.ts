import type { Trait } from 'koota'
import { quote } from '../base/text.ts'
import { behaviours } from './behaviours.ts'
import { editField } from './field-edits.ts'
import type { Game } from './game.ts'
import { setRoute } from './steering-systems.ts'
import { isRelation, traitNames } from '../base/trait-names.ts'
import { WORLD_ID, worldEntityOf } from './world-frame.ts'

/** A change from outside the simulation, as plain data that a replay can hold. */
export type WorldEdit =
  | {
      readonly kind: 'set'
      readonly id: number
      readonly trait: string
      readonly field: string
      readonly value: unknown
    }
  | { readonly kind: 'add' | 'remove'; readonly id: number; readonly trait: string }
  | { readonly kind: 'delete'; readonly id: number }
  | { readonly kind: 'restore'; readonly id: number }
  | { readonly kind: 'route'; readonly id: number; readonly points: readonly number[] | null }
  | { readonly kind: 'close' }

/** What happened before the tick of this number: the keys changed, or an edit was made. */
export type JournalEntry = { readonly tick: number } & (
  { readonly keys: readonly string[] } | { readonly edit: WorldEdit }
)

export function traitOn(entity: { has(trait: Trait): boolean }, name: string): Trait | undefined {
  for (const [trait, other] of traitNames) if (other === name && !isRelation(trait) && entity.has(trait)) return trait
  return undefined
}

/** Throws, having changed nothing, where the edit does not fit the world. */
export function applyEdit({ world, ids, modals, nodes }: Game, edit: Exclude<WorldEdit, { kind: 'restore' }>): void {
  if (edit.kind === 'close') {
    const top = modals.stack.at(-1)
    if (!top) throw new Error('no modal is open')
    return top.onClose?.()
  }
  const entity = edit.id === WORLD_ID && edit.kind === 'set' ? worldEntityOf(world) : ids.get(edit.id)
  if (entity === undefined) throw new Error(`entity #${edit.id} is not alive`)
  if (edit.kind === 'delete') entity.destroy()
  else if (edit.kind === 'route') setRoute(entity, edit.points)
  else if (edit.kind !== 'set') {
    const behaviour = behaviours.get(edit.trait)
    if (!behaviour) throw new Error(`no behaviour is named ${quote(edit.trait)}`)
    entity[edit.kind](behaviour.trait)
  } else {
    const trait = traitOn(entity, edit.trait)
    const record: unknown = trait && entity.get(trait)
    if (!trait || typeof record !== 'object' || !record || !Object.hasOwn(record, edit.field))
      throw new Error(`#${edit.id} has no ${quote(`${edit.trait}.${edit.field}`)}`)
    const fields = record as Record<string, unknown>
    const { held, marks } = editField(nodes.marks, edit, fields[edit.field])
    fields[edit.field] = held
    nodes.marks = marks
    entity.set(trait, fields)
  }
}
