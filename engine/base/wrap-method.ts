type Method = (...args: never[]) => unknown

/** The undo of a wrap. */
export interface Unwrap {
  (): void
  /** Takes the wrapper off for a while, unless another tool has wrapped it. False puts it on again, over what is there then. */
  lift(lifted: boolean): void
}

/**
 * Replaces a method on one object, never on its prototype, and returns the undo. `wrap` gets the method as it was,
 * bound to the object. If another tool has wrapped it since, the undo leaves a pass-through under that tool's wrapper.
 */
export function wrapMethod<T extends object, K extends keyof T>(
  target: T,
  key: K,
  wrap: (original: NonNullable<T[K]>) => T[K],
): Unwrap {
  let wasOwn: boolean
  let before: T[K]
  let original: Method
  let current: Method
  let isLifted = false
  const installed = ((...args: never[]) => current(...args)) as T[K]
  const putOn = (): void => {
    wasOwn = Object.hasOwn(target, key)
    if (target[key] !== before) {
      before = target[key]
      original = (before as Method).bind(target)
      current = wrap(original as NonNullable<T[K]>) as Method
    }
    target[key] = installed
  }
  const takeOff = (): boolean => {
    if (target[key] !== installed) return false
    if (wasOwn) target[key] = before
    else Reflect.deleteProperty(target, key)
    return true
  }
  const undo = (): void => {
    current = original
    isLifted = false
    takeOff()
  }
  const lift = (lifted: boolean): void => {
    if (isLifted && !lifted && target[key] !== installed) putOn()
    isLifted = lifted && (isLifted || takeOff())
  }
  putOn()
  return Object.assign(undo, { lift })
}
