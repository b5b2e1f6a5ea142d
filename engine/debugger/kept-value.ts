// Bounded copies of the game's values, made without running any of its getters or methods.
import { ABSENT, fieldNames, GETTER, isMarked, itemsOf, ownField, sizeOf } from '../expressions/own-fields.ts'

export type Primitive = string | number | bigint | boolean | symbol | null | undefined

export interface KeptObject {
  readonly kind: 'object'
  /** The name of its class. */
  readonly type: string
  /** Whether it is an array, a typed array, a Set or a Map, whose items are numbered. A Map's are pairs. */
  readonly list: boolean
  /** How many items or fields it had, or null where they were not counted. */
  readonly count: number | null
  /** The first of them. */
  readonly fields: ReadonlyMap<string, Kept>
  /** The object itself, which may have changed since. */
  readonly live: object
}

/** `unset` is a variable whose declaration has not run, and `unreadable` an object whose proxy threw. */
export type Mark =
  { readonly kind: 'getter' | 'unset' | 'unreadable' } | { readonly kind: 'function'; readonly name: string }

export type Kept = Primitive | KeptObject | Mark

export interface KeepLimits {
  readonly depth: number
  /** Of one object. */
  readonly fields: number
  /** In all. */
  readonly values: number
}

export const UNSET: Mark = { kind: 'unset' }

const NO_FIELDS: ReadonlyMap<string, Kept> = new Map()
/** These are what a game's statements change, so they are kept whole at any depth. */
const SMALL_MARKS = ['isVector2', 'isVector3', 'isVector4', 'isEuler', 'isQuaternion', 'isColor']
const OBJECT_FIELDS = ['name', 'position', 'rotation', 'scale', 'visible', 'userData']

export const isPrimitive = (value: unknown): value is Primitive =>
  value === null || (typeof value !== 'object' && typeof value !== 'function')

export const isKeptObject = (value: Kept): value is KeptObject => !isPrimitive(value) && value.kind === 'object'

function nameOf(named: unknown): string {
  const name = typeof named === 'function' ? ownField(named, 'name') : ''
  return typeof name === 'string' ? name : ''
}

function typeOf(object: object): string {
  const prototype = Object.getPrototypeOf(object) as object | null
  return (prototype && nameOf(ownField(prototype, 'constructor')).replace(/^_/, '')) || 'Object'
}

function keysOf(object: object): string[] {
  if (object instanceof Error) return [...new Set(['message', ...fieldNames(object)])]
  const keys = fieldNames(object)
  return isMarked(object, 'isObject3D') ? [...new Set([...OBJECT_FIELDS, ...keys])] : keys
}

class Keeper {
  readonly #limits: KeepLimits
  #left: number

  constructor(limits: KeepLimits) {
    this.#limits = limits
    this.#left = limits.values
  }

  keep(value: unknown, depth: number): Kept {
    this.#left--
    if (value === GETTER) return { kind: 'getter' }
    if (value === ABSENT) return undefined
    if (isPrimitive(value)) return value
    try {
      return typeof value === 'function'
        ? { kind: 'function', name: nameOf(value) }
        : this.#object(value as object, depth)
    } catch {
      return { kind: 'unreadable' }
    }
  }

  #object(live: object, depth: number): KeptObject {
    const type = typeOf(live)
    const size = sizeOf(live)
    const list = size !== undefined
    const opens = (depth < this.#limits.depth && this.#left > 0) || SMALL_MARKS.some((mark) => isMarked(live, mark))
    if (!opens) return { kind: 'object', type, list, count: size ?? null, fields: NO_FIELDS, live }

    const most = this.#limits.fields
    const fields = new Map<string, Kept>()
    if (list) itemsOf(live, most).forEach((item, i) => fields.set(String(i), this.keep(item, depth + 1)))
    const keys = list ? [] : keysOf(live)
    for (const key of keys.slice(0, most)) fields.set(key, this.keep(ownField(live, key), depth + 1))
    return { kind: 'object', type, list, count: size ?? keys.length, fields, live }
  }
}

/** Never throws. */
export const keep = (value: unknown, limits: KeepLimits): Kept => new Keeper(limits).keep(value, 0)
