import { clip, countText, errorText } from './text.ts'

const MAX_DEPTH = 2
const MAX_ITEMS = 10

/** Up to ten items, and how many more there are. It stops early once `room` characters are spent. */
function listed<T>(items: Iterable<T>, size: number, room: number, show: (item: T, room: number) => string): string {
  const parts: string[] = []
  for (const item of items) {
    if (parts.length === MAX_ITEMS || room <= 0) break
    const text = show(item, room)
    parts.push(text)
    room -= text.length + ', '.length
  }
  return [...parts, ...(size > parts.length ? [`… ${countText(size - parts.length)} more`] : [])].join(', ')
}

function inspectObject(value: object, room: number, outer: readonly object[]): string {
  if (outer.includes(value)) return '[circular]'
  if (value instanceof Error) return `${value.name}: ${errorText(value)}`
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date'
  if (value instanceof RegExp) return String(value)
  const className: unknown = Object.getPrototypeOf(value)?.constructor?.name
  const type = typeof className === 'string' ? className.replace(/^_/, '') : 'Object'
  if (outer.length > MAX_DEPTH) return `[${type}]`
  const inner = (item: unknown, left: number): string => inspect(item, left, [...outer, value])

  if (Array.isArray(value)) return `[${listed(value, value.length, room, inner)}]`
  if (value instanceof Set) return `Set {${listed(value, value.size, room, inner)}}`
  if (value instanceof Map) {
    return `Map {${listed(value, value.size, room, ([key, item], left) => `${inner(key, left)} => ${inner(item, left)}`)}}`
  }
  if (ArrayBuffer.isView(value) && 'length' in value) {
    return `${type} [${listed(value as Uint8Array, value.length as number, room, inner)}]`
  }
  const keys = Object.keys(value)
  const fields = listed(keys, keys.length, room, (key, left) => {
    // A getter is the game's code, and printing must not run it.
    const field = Object.getOwnPropertyDescriptor(value, key)
    return `${clip(key, 40)}: ${field?.get ? '(getter)' : inner(field?.value, left)}`
  })
  return `${type === 'Object' ? '' : `${type} `}{${fields}}`
}

/** Any value on one line of at most `room` characters. Cyclic, huge and throwing values are safe. */
export function inspect(value: unknown, room: number, outer: readonly object[] = []): string {
  const most = Math.max(room, 12)
  try {
    if (typeof value === 'string') return `"${clip(value, most - 2)}"`
    if (typeof value === 'function') return clip(`[function ${value.name}]`, most)
    if (typeof value === 'object' && value !== null) return clip(inspectObject(value, room, outer), most)
    return clip(typeof value === 'bigint' ? `${value}n` : String(value as number), most)
  } catch {
    return '[unreadable]'
  }
}
