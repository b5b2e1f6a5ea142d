// Values arrive as plain data. A trait's default shows which of them are vectors, colours or other instances.
import { $internal, type Relation, type Trait } from 'koota'
import { isRelation } from '../../base/trait-names.ts'

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

const THREE_VALUES = ['isVector2', 'isVector3', 'isVector4', 'isQuaternion', 'isEuler', 'isColor']

const made = (source: unknown): unknown => (typeof source === 'function' ? source() : source)

const defaults = new WeakMap<Trait | Relation, unknown>()

/** The value of the trait, or the data of the relation, where none is given. */
export function defaultOf(trait: Trait | Relation): unknown {
  if (!defaults.has(trait)) {
    const schema: unknown = (isRelation(trait) ? trait[$internal].trait : trait).schema
    const fields = Object.entries(schema ?? {}).map(([field, source]) => [field, made(source)])
    defaults.set(trait, typeof schema === 'function' ? made(schema) : Object.fromEntries(fields))
  }
  return defaults.get(trait)
}

const isList = (value: unknown): value is unknown[] | Set<unknown> | Map<unknown, unknown> =>
  Array.isArray(value) || value instanceof Set || value instanceof Map

/** Gives each object in `value` the class of the one at its place in `model`, if it has that one's fields. */
export function restoreClasses(value: unknown, model: unknown, seen = new Set<object>()): void {
  if (!isObject(value) || !isObject(model) || ArrayBuffer.isView(model) || seen.has(value)) return
  seen.add(value)
  if (isList(model)) {
    const models = [...model.values()]
    if (isList(value)) [...value.values()].forEach((item, i) => restoreClasses(item, models[i] ?? models[0], seen))
    return
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return
  const fields = Object.keys(model).filter((field) => typeof model[field] !== 'function')
  const shared = fields.filter((field) => Object.hasOwn(value, field))
  for (const field of shared) restoreClasses(value[field], model[field], seen)
  if (fields.length > 0 && shared.length === fields.length) Object.setPrototypeOf(value, Object.getPrototypeOf(model))
}

/**
 * Copies a vector, a colour or the like into the one that it replaces, and returns that. Games often put a mesh's own
 * `position` in a trait, and the mesh follows only as long as the trait keeps it. Any other value is returned as it is.
 */
export function keptInstance(present: unknown, value: unknown): unknown {
  if (!isObject(present) || !isObject(value) || Object.getPrototypeOf(present) !== Object.getPrototypeOf(value))
    return value
  const { copy } = present
  return typeof copy === 'function' && THREE_VALUES.some((mark) => mark in present) ? copy.call(present, value) : value
}
