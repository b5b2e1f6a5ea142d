// These hooks stay for the life of the page. Each passes through to the browser while it has nothing to change.

/** Replaces a getter on `target`. `read` is given the getter as it was. */
export function overrideGetter<Target extends object, Key extends keyof Target>(
  target: Target,
  key: Key,
  read: (original: () => Target[Key], self: Target) => Target[Key],
): void {
  const own = Object.getOwnPropertyDescriptor(target, key)
  const inherited = Object.getPrototypeOf(target) as Target
  Object.defineProperty(target, key, {
    configurable: true,
    get(this: Target) {
      const original = (): Target[Key] =>
        own ? (own.get?.call(this) ?? own.value ?? null) : Reflect.get(inherited, key, this)
      return read(original, this)
    },
  })
}

type Method = (...args: never[]) => unknown

/** Replaces a method, if the browser has it. `call` is given a function that makes the call as it was. */
export function overrideMethod<Target extends Record<Key, Method>, Key extends keyof Target>(
  target: Target,
  key: Key,
  call: (
    original: () => ReturnType<Target[Key]>,
    self: Target,
    ...args: Parameters<Target[Key]>
  ) => ReturnType<Target[Key]>,
): void {
  if (typeof target[key] !== 'function') return
  // An inherited method is looked up at each call, since another tool may wrap it later.
  const holder = Object.hasOwn(target, key) ? { [key]: target[key] } : Object.getPrototypeOf(target)
  target[key] = function (this: Target, ...args: Parameters<Target[Key]>) {
    return call(() => holder[key].apply(this, args), this, ...args)
  } as Target[Key]
}

/** Gives an event values that its constructor does not take. */
export function setFields(event: Event, fields: Record<string, unknown>): void {
  for (const name in fields) Object.defineProperty(event, name, { value: fields[name], configurable: true })
}
