/** Properties that mark a handle: a three or Rapier object that refers to the GPU, a scene or wasm memory. */
const HANDLE_MARKS = ['isObject3D', 'isMaterial', 'isTexture', 'isBufferGeometry', 'rawSet', 'colliderSet', '__wbg_ptr']

export function isHandle(value: object, prototype: unknown): boolean {
  if (prototype === Object.prototype || prototype === null) return false
  // An instance with no fields of its own keeps its state where it cannot be read, as a Promise does.
  return value instanceof EventTarget || HANDLE_MARKS.some((mark) => mark in value) || Object.keys(value).length === 0
}

/**
 * A deep copy that keeps classes and cycles. Functions and handles cannot be copied, so they are shared. `onHandle` is
 * called with each handle, after the name of its class.
 */
export function copyValue<T>(
  value: T,
  onHandle?: (type: string, handle: object) => void,
  copies?: Map<object, unknown>,
): T {
  if (typeof value !== 'object' || value === null) return value
  if (ArrayBuffer.isView(value) || value instanceof Date || value instanceof ArrayBuffer) return structuredClone(value)
  const known = copies ?? new Map<object, unknown>()
  if (known.has(value)) return known.get(value) as T
  const inner = <Item>(item: Item): Item => copyValue(item, onHandle, known)
  const begin = <Copy>(copy: Copy): Copy & T => {
    known.set(value, copy)
    return copy as Copy & T
  }

  if (Array.isArray(value)) {
    const list = begin<unknown[]>([])
    for (const item of value) list.push(inner(item))
    return list
  }
  if (value instanceof Set) {
    const set = begin(new Set())
    for (const item of value) set.add(inner(item))
    return set
  }
  if (value instanceof Map) {
    const map = begin(new Map())
    for (const [key, item] of value) map.set(inner(key), inner(item))
    return map
  }
  const prototype = Object.getPrototypeOf(value) as object | null
  if (isHandle(value, prototype)) {
    onHandle?.(value.constructor?.name ?? 'object', value)
    return value
  }
  const copy = begin(Object.create(prototype) as Record<string, unknown>) as Record<string, unknown>
  for (const [key, field] of Object.entries(value)) {
    if (key in copy) Object.defineProperty(copy, key, { value: inner(field), enumerable: true, writable: true })
    else copy[key] = inner(field)
  }
  return copy as T
}
