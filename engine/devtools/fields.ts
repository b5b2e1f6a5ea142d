import type { Field, FieldType } from './subject.ts'

/** A card's id as its node's id and its key. */
export function splitCardId(cardId: string): [nodeId: string, key: string] {
  const slash = cardId.indexOf('/')
  return [cardId.slice(0, slash), cardId.slice(slash + 1)]
}

export function typeOf(value: unknown): FieldType {
  const type = typeof value
  if (type === 'number' || type === 'boolean' || type === 'string' || type === 'function') return type
  const { x, y, z, w } = (value ?? {}) as Record<string, unknown>
  return [x, y, z].every((part) => typeof part === 'number') && w === undefined ? 'vector' : 'other'
}

/** Whether an object has named fields, as a Vector3 does and a collection does not. */
export const isRecord = (value: object): boolean =>
  !(Array.isArray(value) || value instanceof Set || value instanceof Map || ArrayBuffer.isView(value))

/** The fields of a trait's value. A collection, such as an array, has none. */
export function fieldsOf(record: unknown): Field[] {
  if (typeof record !== 'object' || !record || !isRecord(record)) return []
  return Object.entries(record).map(([name, value]) => ({ name, value, type: typeOf(value) }))
}
