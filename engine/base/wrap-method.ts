type Method = (...args: never[]) => unknown

/**
 * Replaces a method on one object, never on its prototype, and returns the undo. `wrap` gets the method as it was,
 * bound to the object. If another tool has wrapped it since, the undo leaves a pass-through under that tool's wrapper.
 */
export function wrapMethod<T extends object, K extends keyof T>(
  target: T,
  key: K,
  wrap: (original: NonNullable<T[K]>) => T[K],
): () => void {
  const wasOwn = Object.hasOwn(target, key)
  const before = target[key]
  const original = (before as Method).bind(target)
  let current = wrap(original as NonNullable<T[K]>) as Method
  const installed = ((...args: never[]) => current(...args)) as T[K]
  target[key] = installed
  return () => {
    current = original
    if (target[key] !== installed) return
    if (wasOwn) target[key] = before
    else Reflect.deleteProperty(target, key)
  }
}
