// The game's own data, such as `userData` and uniforms, as fields. It runs no getter, and reads only so much.
import type { Texture } from 'three'
import { inspect } from '../../base/inspect.ts'
import { clip, givenName, plural } from '../../base/text.ts'
import { fact, listProp, ownValue, type Prop, propOf } from './part.ts'

const MAX_FIELDS = 200
const MAX_KEYS = 64
const MAX_DEPTH = 4
const MAX_NUMBERS = 64
const MAX_TEXT = 4096
const SUMMARY = 48
/** Listing an object's keys takes time for each of them. So with this many it is done once. */
const MANY_KEYS = 1000
const MATHS = ['isColor', 'isVector2', 'isVector3', 'isVector4', 'isQuaternion', 'isMatrix3', 'isMatrix4']

const largeObjects = /* @__PURE__ */ new WeakMap<object, { keys: string[]; count: number }>()

/** The first `most` keys, and how many there are. */
function keysOf(value: object, most: number): { keys: string[]; count: number } {
  if (Array.isArray(value))
    return { keys: Array.from({ length: Math.min(value.length, most) }, (_, i) => String(i)), count: value.length }
  const known = largeObjects.get(value)
  if (known) return known
  const all = Object.keys(value)
  const listed = { keys: all.slice(0, most), count: all.length }
  if (all.length > MANY_KEYS) largeObjects.set(value, listed)
  return listed
}

/** Whether it is a list of plain numbers that is short enough to edit as one field. */
function isNumbers(value: object): value is ArrayLike<number> {
  const { length } = Array.isArray(value) || ArrayBuffer.isView(value) ? (value as unknown[]) : []
  if (!(length > 0 && length <= MAX_NUMBERS)) return false
  return Array.from({ length }, (_, i) => ownValue(value, String(i))).every((item) => typeof item === 'number')
}

/** Scene objects, collections and the page's own objects are summed up in a line, and not opened. */
function opens(value: object): boolean {
  if (Array.isArray(value)) return true
  const isHandle = 'isObject3D' in value || 'addEventListener' in value
  return !isHandle && !(Symbol.iterator in value)
}

function summaryOf(value: unknown): string {
  const isThrees = typeof value === 'object' && value !== null && Object.hasOwn(value, 'uuid')
  if (!isThrees) return inspect(value, SUMMARY, 0)
  const kind = 'isTexture' in value ? 'Texture' : ownValue(value, 'type')
  const name = givenName({ name: ownValue(value, 'name') })
  return typeof kind === 'string' ? clip(`${kind} ${name}`.trim(), SUMMARY) : inspect(value, SUMMARY, 0)
}

/** Where a value is: its field's name, the name of the value around it, and its pierced JSX prop. */
export interface Place {
  readonly name: string
  readonly group?: string
  readonly prop: string
}

export class NestedValues {
  readonly props: Prop[] = []
  /** The textures that were met, by their field's name. */
  readonly textures = new Map<string, Texture>()
  /** Whether a limit has left something out. */
  cut = false

  /** Adds the fields of a record, or of a list. */
  addAll(record: object, place: Place, outer: readonly object[] = []): void {
    const { keys, count } = keysOf(record, outer.length === 0 ? MAX_FIELDS : MAX_KEYS)
    if (count > keys.length) this.cut = true
    for (const key of keys) {
      const inner = place.name ? { name: `${place.name}.${key}`, group: place.name } : { name: key }
      this.add(record, key, { ...inner, prop: `${place.prop}-${key}` }, [...outer, record])
    }
  }

  add(holder: object, key: string, place: Place, outer: readonly object[] = []): void {
    if (this.props.length >= MAX_FIELDS) {
      this.cut = true
      return
    }
    try {
      const prop = this.#read(holder, key, place, outer)
      if (prop) this.props.push(prop)
    } catch {
      // A revoked proxy throws at any touch.
      this.props.push(fact(place.name, '[unreadable]', place.group))
    }
  }

  /** Null for a value whose own fields were added in its place. */
  #read(holder: object, key: string, place: Place, outer: readonly object[]): Prop | null {
    const shown = (text: string): Prop => fact(place.name, text, place.group)
    const descriptor = Object.getOwnPropertyDescriptor(holder, key)
    if (descriptor && !('value' in descriptor)) return shown('(getter)')
    const value: unknown = descriptor?.value
    if (typeof value === 'string' && value.length > MAX_TEXT)
      return shown(`text of ${plural(value.length, 'character')}`)
    if (typeof value !== 'object' || value === null) {
      const readOnly = descriptor?.writable ? undefined : 'it is frozen'
      return (descriptor && propOf(holder, key, { ...place, readOnly })) ?? shown(summaryOf(value))
    }
    const readOnly = !ArrayBuffer.isView(value) && Object.isFrozen(value) ? 'it is frozen' : undefined
    if (MATHS.some((mark) => mark in value))
      return propOf(holder, key, { ...place, readOnly }) ?? shown(summaryOf(value))
    if (isNumbers(value)) return readOnly ? shown(summaryOf(value)) : listProp(value, place)
    if (ownValue(value, 'isTexture') === true) this.textures.set(place.name, value as Texture)
    if (outer.includes(value)) return shown('[circular]')
    if (!opens(value) || outer.length >= MAX_DEPTH) return shown(summaryOf(value))
    const before = this.props.length
    this.addAll(value, place, outer)
    return this.props.length > before ? null : shown(summaryOf(value))
  }

  /** What a card says where something is left out. */
  get description(): string | undefined {
    return this.cut ? 'It holds more than is listed here.' : undefined
  }
}
