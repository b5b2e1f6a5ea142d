import type { Object3D } from 'three'
import type { PropRange } from '../simulation/behaviours.ts'
import type { Marks } from '../simulation/component-nodes.ts'

export interface TreeNode {
  /** `12` for entity 12, `12/spin` for one of its behaviours, `o7` for a three.js object, `k0.3` for a game's own koota entity. */
  readonly id: string
  readonly name: string
  readonly kind: 'scene' | 'world' | 'player' | 'camera' | 'entity' | 'behaviour' | 'object'
  readonly entityId?: number
  /** What a behaviour's component was given. */
  readonly props?: Readonly<Record<string, unknown>>
  /** What has been written over them. */
  readonly edits?: Readonly<Record<string, unknown>>
  readonly children: readonly TreeNode[]
}

export type FieldType = 'number' | 'boolean' | 'string' | 'vector' | 'color' | 'function' | 'other'

export interface Field extends PropRange {
  readonly name: string
  readonly type: FieldType
  readonly value: unknown
}

/** A group of fields that belong together: a behaviour, a trait, or a part of a three.js object. */
export interface Card {
  /** Its row's id, a slash, and its key. */
  readonly id: string
  readonly name: string
  readonly kind: 'behaviour' | 'trait' | 'object'
  readonly description?: string | undefined
  readonly wiki?: string | undefined
  readonly source?: string | undefined
  /** The one prop in which its component takes all of its fields. */
  readonly prop?: string | undefined
  readonly fields: readonly Field[]
}

export interface Relations {
  parent: string | null
  children: string[]
  follows?: string
  followedBy?: string
  chases?: string
  /** The targets of each registered koota relation. */
  targets?: Record<string, string[]>
}

/** What the store inspects: a game on the engine, or any three.js scene. */
export interface Subject {
  /** Presets are kept under it. */
  readonly name: string
  /** Changes whenever `tree` may have. Cheap. */
  readonly version: unknown
  marks: Marks
  /** The same array until it changes. */
  tree(): readonly TreeNode[]
  has(id: string): boolean
  cards(row: TreeNode): Card[]
  write(cardId: string, field: string, value: unknown): void
  remove(row: TreeNode): void
  objectOf(id: string): Object3D | undefined
  rowOf(object: Object3D): string | undefined
  /** What picks search, placed as it is drawn. */
  roots(): Object3D[]
  /** Systems, and relations beyond the tree's own. */
  ties(row: TreeNode): { systems: string[]; relations: Partial<Relations> }
}

export function typeOf(value: unknown): FieldType {
  const type = typeof value
  if (type === 'number' || type === 'boolean' || type === 'string' || type === 'function') return type
  const { x, y, z, w } = (value ?? {}) as Record<string, unknown>
  return [x, y, z].every((part) => typeof part === 'number') && w === undefined ? 'vector' : 'other'
}

/** A Vector3 is one, though it can be iterated. */
export const isRecord = (value: object): boolean =>
  !(Array.isArray(value) || value instanceof Set || value instanceof Map || ArrayBuffer.isView(value))

/** The fields of a trait's value. One that is no record, such as an array, has none. */
export function fieldsOf(record: unknown): Field[] {
  if (typeof record !== 'object' || !record || !isRecord(record)) return []
  return Object.entries(record).map(([name, value]) => ({ name, value, type: typeOf(value) }))
}
