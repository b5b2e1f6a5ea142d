/** Plain data that shares nothing with the value it was taken from. */
export type Detached<T> = T extends (...args: never[]) => unknown
  ? undefined
  : T extends bigint | symbol | Date
    ? string
    : T extends ReadonlyMap<infer Key, infer Value>
      ? [Detached<Key>, Detached<Value>][]
      : T extends ReadonlySet<infer Item> | readonly (infer Item)[]
        ? Detached<Item>[]
        : T extends ArrayBufferView
          ? number[]
          : T extends object
            ? { [Key in keyof T as T[Key] extends (...args: never[]) => unknown ? never : Key]: Detached<T[Key]> }
            : T

const MAX_DEPTH = 200

function walk(value: unknown, seen: Set<object>, once: boolean, depth: number): unknown {
  if (typeof value === 'function') return undefined
  if (typeof value === 'bigint' || typeof value === 'symbol') return value.toString()
  if (typeof value !== 'object' || value === null) return value
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date'
  if (seen.has(value)) return '[circular]'
  if (depth > MAX_DEPTH) return '[too deep]'
  seen.add(value)
  const inner = (item: unknown): unknown => walk(item, seen, once, depth + 1)
  const source = value instanceof Error ? { name: value.name, message: value.message } : value
  const isList = Array.isArray(source) || source instanceof Set || source instanceof Map || ArrayBuffer.isView(source)
  const copy = isList
    ? Array.from(source as Iterable<unknown>, inner)
    : Object.fromEntries(
        Object.entries(source)
          .filter(([, field]) => typeof field !== 'function')
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([key, field]) => [key, inner(field)]),
      )
  if (!once) seen.delete(value)
  return copy
}

/**
 * Copies a value as arrays and objects with sorted keys. Functions are left out, and a cycle is `[circular]`. With
 * `once`, so is any object that has come up before.
 */
export function detach<T>(value: T, once = false): Detached<T> {
  return (typeof value === 'number' ? value : walk(value, new Set(), once, 0)) as Detached<T>
}

/** JSON of plain data, in which NaN, the infinities and a bigint are text. */
export function toJson(value: unknown, indent = 0): string {
  const exact = (_: string, item: unknown): unknown =>
    (typeof item === 'number' && !Number.isFinite(item)) || typeof item === 'bigint' ? String(item) : item
  return JSON.stringify(value, exact, indent) ?? 'undefined'
}

/** Undoes `toJson`'s text for NaN and the infinities, wherever `model` has a number. It may write to `value`. */
export function numbersFromText(model: unknown, value: unknown, depth = 0): unknown {
  if (typeof model === 'number') return typeof value === 'string' && /^(NaN|-?Infinity)$/.test(value) ? +value : value
  if (typeof model !== 'object' || !model || typeof value !== 'object' || !value || depth > 2) return value
  for (const [key, part] of Object.entries(value)) {
    const read = numbersFromText(Array.isArray(model) ? model[0] : Reflect.get(model, key), part, depth + 1)
    if (!Object.is(read, part)) Reflect.set(value, key, read)
  }
  return value
}

/** The same text for equal data, whatever the order of its keys. */
export const canonical = (value: unknown): string => toJson(detach(value))
