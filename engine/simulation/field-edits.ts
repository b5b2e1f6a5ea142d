import { copyValue } from '../base/copy-value.ts'
import { detach, numbersFromText, toJson } from '../base/detach.ts'
import { isFields } from '../base/stored-map.ts'
import { WORLD_ID } from './world-frame.ts'

/** The edited fields of each card, with a copy of what each held before. Replaced on each change. */
export type Marks = ReadonlyMap<string, Readonly<Record<string, { readonly value: unknown; readonly was: unknown }>>>

/** The id of the scene's node, which holds the world's own traits. */
export const SCENE_ID = 'scene'

/** The id of the entity that holds a node's traits. */
export const entityIdOf = (nodeId: string): number => (nodeId === SCENE_ID ? WORLD_ID : Number(nodeId))

/** The card that shows a trait of an entity, or of the world. */
export const cardIdOf = (id: number, trait: string): string => `${id === WORLD_ID ? SCENE_ID : id}/${trait}`

/** Writes `value` into `target` at each depth, so that a Vector3 stays a Vector3. */
function merged(target: unknown, value: unknown): unknown {
  if (!isFields(target) || !isFields(value)) return copyValue(value)
  for (const key of Object.keys(target)) if (Object.hasOwn(value, key)) target[key] = merged(target[key], value[key])
  return target
}

/** A value as a replay file holds it. Edits are applied in this form, so that a replay of them ends the same. */
const asSaved = (value: unknown): string => toJson(detach(value) ?? null)

/**
 * What a field holds after an edit, and the marks then. An edit that writes what the field held before its first edit
 * is a revert. That restores the kept copy, since a replay file cannot hold -0 or a class.
 */
export function editField(
  marks: Marks,
  edit: { readonly id: number; readonly trait: string; readonly field: string; readonly value: unknown },
  held: unknown,
): { held: unknown; marks: Marks } {
  const { id, trait, field } = edit
  const saved = asSaved(edit.value)
  const value = numbersFromText(held, JSON.parse(saved))
  const cardId = cardIdOf(id, trait)
  const fields = new Map(Object.entries(marks.get(cardId) ?? {}))
  const was = fields.has(field) ? fields.get(field)!.was : copyValue(held)
  const reverts = saved === asSaved(was)
  if (reverts) fields.delete(field)
  else fields.set(field, { value, was })
  const next = new Map(marks).set(cardId, Object.fromEntries(fields))
  if (fields.size === 0) next.delete(cardId)
  return { held: reverts ? copyValue(was) : merged(copyValue(held), value), marks: next }
}
