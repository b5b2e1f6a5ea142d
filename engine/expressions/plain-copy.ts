import { clip, countText } from '../base/text.ts'
import { ABSENT, fieldNames, GETTER, isMarked, itemsOf, ownField, sizeOf } from './own-fields.ts'

export interface CopyLimits {
  /** Of one list or object. */
  readonly items: number
  /** Once this many values have been copied, no further list or object is opened. */
  readonly values: number
  readonly characters: number
}

const MAX_DEPTH = 16
const OBJECT_FIELDS = ['name', 'type', 'position', 'rotation', 'quaternion', 'scale', 'visible']
const RESOURCE_FIELDS = ['name', 'type']

/** The copies that lack something, each with the length of its original where that was a list. */
export const partialCopies = new WeakMap<object, { readonly length?: number }>()

/** What stands for a value that has no fields. */
export function plainLeaf(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value)
  if (typeof value === 'symbol') return String(value)
  return typeof value === 'function' ? '[function]' : value
}

/** Of a three.js object or a GPU resource, only these are copied: the rest leads to the whole scene. */
function briefFields(object: object): readonly string[] | undefined {
  if (isMarked(object, 'isObject3D')) return OBJECT_FIELDS
  return isMarked(object, 'isTexture') || isMarked(object, 'isBufferGeometry') ? RESOURCE_FIELDS : undefined
}

class Copier {
  readonly #limits: CopyLimits
  readonly #path: object[] = []
  #copied = 0

  constructor(limits: CopyLimits) {
    this.#limits = limits
  }

  copy(value: unknown): unknown {
    this.#copied++
    if (typeof value === 'string') return clip(value, this.#limits.characters)
    if (typeof value !== 'object' || value === null) return plainLeaf(value)
    if (this.#path.includes(value)) return '[circular]'
    if (value instanceof Date) return Date.prototype.getTime.call(value)
    const spent = this.#copied > this.#limits.values || this.#path.length >= MAX_DEPTH
    const most = spent ? 0 : this.#limits.items
    const size = sizeOf(value)
    this.#path.push(value)
    const copy = size === undefined ? this.#fields(value, most) : this.#list(value, size, most)
    this.#path.pop()
    return copy
  }

  #list(list: object, length: number, most: number): unknown[] {
    const copy = itemsOf(list, most).map((item) => this.copy(item))
    if (length <= most) return copy
    copy.push(`… ${countText(length - most)} more`)
    partialCopies.set(copy, { length })
    return copy
  }

  #fields(object: object, most: number): object {
    const brief = briefFields(object)
    const keys = brief ?? fieldNames(object)
    const entries: [string, unknown][] = []
    for (const key of keys.slice(0, most)) {
      const field = ownField(object, key)
      if (field === GETTER || field === ABSENT || typeof field === 'function') continue
      // It is random, and would make two runs differ.
      if (key === 'uuid' && isMarked(object, 'isMaterial')) continue
      entries.push([key, this.copy(field)])
    }
    if (keys.length > most) entries.push(['…', `${countText(keys.length - most)} more`])
    const copy = Object.fromEntries(entries)
    if (brief || keys.length > most) partialCopies.set(copy, {})
    return copy
  }
}

/** A bounded copy of a game's value as arrays and objects. Getters and functions are left out, and none of them runs. */
export function plainCopy(value: unknown, limits: CopyLimits): unknown {
  return new Copier(limits).copy(value)
}
