import { realNow } from './real-now.ts'
import { clip, countText, errorText } from './text.ts'

const MAX_ITEMS = 10
/** The most fields at depth 0, which is for speed. */
const BRIEF_FIELDS = 4
/** Listing an object's keys takes time for each of them, however few are wanted. So with this many it is done once. */
const MANY_KEYS = 1000
const SLOW_SCAN_MS = 4

const largeObjects = /* @__PURE__ */ new WeakMap<object, { keys: string[]; count: number }>()
const slowScans = /* @__PURE__ */ new WeakMap<object, number>()

/**
 * An object does not tell its size. But a search for symbols passes over its keys in a fifth of the time that listing
 * them takes, so that is timed. One slow search may be a busy machine, and two are believed.
 */
function isHuge(value: object): boolean {
  const scans = slowScans.get(value) ?? 0
  if (scans > 1) return true
  const startMs = realNow()
  Object.getOwnPropertySymbols(value)
  const slow = realNow() - startMs > SLOW_SCAN_MS
  if (slow) slowScans.set(value, scans + 1)
  return slow
}

/** Up to ten items, and how many more there are. It stops early once `room` characters are spent. */
function listed<T>(items: Iterable<T>, size: number, room: number, show: (item: T, room: number) => string): string {
  let text = ''
  let count = 0
  for (const item of items) {
    if (count === MAX_ITEMS || text.length >= room) break
    text += (count > 0 ? ', ' : '') + show(item, room - text.length)
    count++
  }
  return size > count ? `${text}${count > 0 ? ', ' : ''}… ${countText(size - count)} more` : text
}

function inspectObject(value: object, room: number, depth: number, outer: readonly object[]): string {
  if (outer.includes(value)) return '[circular]'
  if (value instanceof Error) return `${value.name}: ${errorText(value)}`
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date'
  if (value instanceof RegExp) return String(value)
  const className: unknown = Object.getPrototypeOf(value)?.constructor?.name
  const type = typeof className === 'string' ? className.slice(className[0] === '_' ? 1 : 0) : 'Object'
  if (outer.length > depth) return `[${type}]`
  const path = [...outer, value]
  const inner = (item: unknown, left: number): string => inspect(item, left, depth, path)

  if (Array.isArray(value)) return `[${listed(value, value.length, room, inner)}]`
  if (value instanceof Set) return `Set {${listed(value, value.size, room, inner)}}`
  if (value instanceof Map) {
    return `Map {${listed(value, value.size, room, ([key, item], left) => `${inner(key, left)} => ${inner(item, left)}`)}}`
  }
  if (ArrayBuffer.isView(value) && 'length' in value) {
    return `${type} [${listed(value as Uint8Array, value.length as number, room, inner)}]`
  }
  const known = largeObjects.get(value)
  if (!known && type === 'Object' && isHuge(value)) return '{… too slow to list}'
  const keys = known?.keys ?? Object.keys(value)
  if (keys.length > MANY_KEYS) largeObjects.set(value, { keys: keys.slice(0, MAX_ITEMS), count: keys.length })
  const fields = listed(
    keys.slice(0, depth > 0 ? MAX_ITEMS : BRIEF_FIELDS),
    known?.count ?? keys.length,
    room,
    (key, left) => {
      // A getter is the game's code, and printing must not run it.
      const field = Object.getOwnPropertyDescriptor(value, key)
      return `${clip(key, 40)}: ${field?.get ? '(getter)' : inner(field?.value, left)}`
    },
  )
  return `${type === 'Object' ? '' : `${type} `}{${fields}${known ? ', by its keys when first printed' : ''}}`
}

/**
 * Any value on one line of at most `room` characters, with the objects in it opened `depth` deep. Cyclic, huge and
 * throwing values are safe.
 */
export function inspect(value: unknown, room: number, depth = 2, outer: readonly object[] = []): string {
  const most = Math.max(room, 12)
  try {
    if (typeof value === 'string') return `"${clip(value, most - 2)}"`
    if (typeof value === 'function') return clip(`[function ${value.name}]`, most)
    if (typeof value === 'object' && value !== null) return clip(inspectObject(value, room, depth, outer), most)
    return clip(typeof value === 'bigint' ? `${value}n` : String(value as number), most)
  } catch {
    return '[unreadable]'
  }
}
