// Which edits a room takes, and from whom.
import type { Entity } from 'koota'
import { canonical } from '../../base/detach.ts'
import { quote } from '../../base/text.ts'
import { checked } from '../../devtools/field-values.ts'
import { fieldsOf } from '../../devtools/fields.ts'
import { behaviours, propsOf } from '../../simulation/behaviours.ts'
import { SCENE_ID } from '../../simulation/field-edits.ts'
import type { Game } from '../../simulation/game.ts'
import { traitOn, type WorldEdit } from '../../simulation/journal.ts'
import { Players, Route, Seat } from '../../simulation/traits.ts'
import { WORLD_ID, worldEntityOf } from '../../simulation/world-frame.ts'
import { KEEPS_SETTINGS } from '../messages.ts'

type SetEdit = Extract<WorldEdit, { kind: 'set' }>

/** A room runs for days, so its journal is cut down at this length, to the deletes that can still be undone. */
const MAX_JOURNAL = 1000
const KEPT_DELETES = 100

function checkOwner(entity: Entity, id: number, player: number): void {
  const owner = entity.get(Seat)?.player ?? player
  if (owner !== player) throw new Error(`#${id} is the hero of player ${owner}`)
}

/** A revert puts back what the scene gave, even if that is out of range. */
function reverts({ nodes }: Game, { id, trait, field, value }: SetEdit): boolean {
  const marks = nodes.marks.get(`${id === WORLD_ID ? SCENE_ID : id}/${trait}`) ?? {}
  return Object.hasOwn(marks, field) && canonical(marks[field].was) === canonical(value)
}

function checkedSet(game: Game, entity: Entity, edit: SetEdit, player: number): SetEdit {
  const trait = traitOn(entity, edit.trait)
  if (!trait) throw new Error(`#${edit.id} has no trait ${quote(edit.trait)}`)
  if (trait === Seat || trait === Players) throw new Error('only the room seats its players')
  if (trait === Route) checkOwner(entity, edit.id, player)
  const field = fieldsOf(entity.get(trait)).find(({ name }) => name === edit.field)
  if (!field) throw new Error(`${edit.trait} has no prop ${quote(edit.field)}`)
  const behaviour = behaviours.get(edit.trait)
  if (behaviour && !propsOf(behaviour).includes(field.name))
    throw new Error(`${edit.trait}.${field.name} is state that its system keeps, and no prop`)
  const range = reverts(game, edit) ? undefined : behaviour?.ranges?.[field.name]
  return { ...edit, value: checked({ ...field, ...range }, edit.value) }
}

function checkBehaviour(entity: Entity, { kind, id, trait }: Extract<WorldEdit, { kind: 'add' | 'remove' }>): void {
  const behaviour = behaviours.get(trait)
  if (!behaviour) throw new Error(`no behaviour is named ${quote(trait)}`)
  if (behaviour.addable === false) throw new Error(`only its component can ${kind} ${trait}`)
  if (kind === 'add' && entity.has(behaviour.trait)) throw new Error(`#${id} already has ${trait}`)
  if (kind === 'remove' && !entity.has(behaviour.trait)) throw new Error(`#${id} has no ${trait}`)
}

function checkedEdit(game: Game, edit: WorldEdit, player: number, allowEdits: boolean): WorldEdit {
  if (edit.kind === 'close') return edit
  const entity = edit.id === WORLD_ID && edit.kind === 'set' ? worldEntityOf(game.world) : game.ids.get(edit.id)
  if (entity !== undefined && (edit.kind === 'route' || edit.kind === 'delete')) checkOwner(entity, edit.id, player)
  if (!allowEdits && !(edit.kind === 'route' && entity?.has(Seat))) throw new Error(KEEPS_SETTINGS)
  if (edit.kind === 'restore') return edit
  if (entity === undefined) throw new Error(`entity #${edit.id} is not alive`)
  if (edit.kind === 'add' || edit.kind === 'remove') checkBehaviour(entity, edit)
  return edit.kind === 'set' ? checkedSet(game, entity, edit, player) : edit
}

/** Makes a player's edit, and returns what a `set` wrote. Throws, having changed nothing, for one that is refused. */
export function takeEdit(game: Game, edit: WorldEdit, player: number, allowEdits: boolean): unknown {
  const made = checkedEdit(game, edit, player, allowEdits)
  game.edit(made)
  if (game.journal.length > MAX_JOURNAL)
    game.journal = game.journal.filter((entry) => 'edit' in entry && entry.edit.kind === 'delete').slice(-KEPT_DELETES)
  return made.kind === 'set' ? made.value : undefined
}
