// Bounded copies of the game's values, made without running any of its getters or methods.
import {
  ABSENT,
  backedFields,
  fieldNames,
  GETTER,
  isMarked,
  itemsOf,
  ownField,
  sizeOf,
} from '../expressions/own-fields.ts'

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
  /** No further object is opened once this many are kept. The nearest are opened first. */
  readonly values: number
}

export const UNSET: Mark = { kind: 'unset' }

const NO_FIELDS: ReadonlyMap<string, Kept> = new Map()
/** These are what a game's statements change, so they are kept whole at any depth. */
const SMALL_MARKS = ['isVector2', 'isVector3', 'isVector4', 'isEuler', 'isQuaternion', 'isColor']
const OBJECT_FIELDS = ['name', 'position', 'rotation', 'scale', 'visible', 'userData']
const MANY_FIELDS = 1000

export const isPrimitive = (value: unknown): value is Primitive =>
  value === null || (typeof value !== 'object' && typeof value !== 'function')

export const isKeptObject = (value: Kept): value is KeptObject => !isPrimitive(value) && value.kind === 'object'

function nameOf(named: unknown): string {
  const name = typeof named === 'function' ? ownField(named, 'name') : ''
  return typeof name === 'string' ? name : ''
}

/** What the objects of one class have in common. Finding it out takes longer than copying one. */
interface Kind {
  readonly type: string
  readonly small: boolean
  /** The fields to list first. */
  readonly first: readonly string[]
  readonly backed: readonly string[]
}

const PLAIN: Kind = { type: 'Object', small: false, first: [], backed: [] }
const kinds = new WeakMap<object, Kind>()
/** Objects that had very many fields. There is no way to get the first few without listing them all. */
const huge = new WeakSet<object>()

function kindOf(object: object): Kind {
  const prototype = Object.getPrototypeOf(object) as object | null
  if (prototype === null || prototype === Object.prototype) return PLAIN
  const known = kinds.get(prototype)
  if (known) return known
  const kind = {
    type: nameOf(ownField(prototype, 'constructor')).replace(/^_/, '') || 'Object',
    small: SMALL_MARKS.some((mark) => isMarked(object, mark)),
    first: object instanceof Error ? ['message'] : isMarked(object, 'isObject3D') ? OBJECT_FIELDS : [],
    backed: backedFields(object),
  }
  kinds.set(prototype, kind)
  return kind
}

type OpenObject = { -readonly [Key in keyof KeptObject]: KeptObject[Key] }

/** Breadth first, so that one large field cannot use up what the others need. */
class Keeper {
  readonly #limits: KeepLimits
  readonly #opensHuge: boolean
  #left: number
  /** The objects of the next level. */
  #waiting: OpenObject[] = []

  constructor(limits: KeepLimits, opensHuge: boolean) {
    this.#limits = limits
    this.#opensHuge = opensHuge
    this.#left = limits.values
  }

  keep(value: unknown): Kept {
    const kept = this.#value(value, true)
    for (let depth = 0; depth < this.#limits.depth; depth++) {
      const level = this.#waiting
      this.#waiting = []
      for (let i = 0; i < level.length && this.#left > 0; i++) this.#open(level[i], true)
    }
    return kept
  }

  #value(value: unknown, opensSmall: boolean): Kept {
    this.#left--
    if (value === GETTER) return { kind: 'getter' }
    if (value === ABSENT) return undefined
    if (isPrimitive(value)) return value
    try {
      if (typeof value === 'function') return { kind: 'function', name: nameOf(value) }
      const live = value as object
      const { type, small } = kindOf(live)
      const size = sizeOf(live)
      const kept: OpenObject = {
        kind: 'object',
        type,
        list: size !== undefined,
        count: size ?? null,
        fields: NO_FIELDS,
        live,
      }
      if (small && opensSmall) this.#open(kept, false)
      else this.#waiting.push(kept)
      return kept
    } catch {
      return { kind: 'unreadable' }
    }
  }

  #open(kept: OpenObject, opensSmall: boolean): void {
    const { live } = kept
    if (!this.#opensHuge && huge.has(live)) return
    const most = this.#limits.fields
    const fields = new Map<string, Kept>()
    try {
      if (kept.list) {
        const items = itemsOf(live, most)
        for (let i = 0; i < items.length; i++) fields.set(String(i), this.#value(items[i], opensSmall))
      } else {
        const { first, backed } = kindOf(live)
        const own = fieldNames(live, backed)
        const keys = first.length > 0 ? [...first, ...own.filter((key) => !first.includes(key))] : own
        if (keys.length > MANY_FIELDS) huge.add(live)
        for (let i = 0; i < keys.length && i < most; i++) {
          const key = keys[i]
          const stored = backed.includes(key) && Object.hasOwn(live, `_${key}`) ? `_${key}` : key
          fields.set(key, this.#value(ownField(live, stored), opensSmall))
        }
        kept.count = keys.length
      }
      kept.fields = fields
    } catch {
      Object.assign(kept, { kind: 'unreadable' })
    }
  }
}

/** Never throws. */
export const keep = (value: unknown, limits: KeepLimits): Kept => new Keeper(limits, true).keep(value)

/** The same for work that is done at every statement. It opens an object with very many fields only once. */
export const keepQuickly = (value: unknown, limits: KeepLimits): Kept =>
  isPrimitive(value) ? value : new Keeper(limits, false).keep(value)
