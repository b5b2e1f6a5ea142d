// Each of these hooks passes through to the browser while it has nothing to change.

const undos: (() => void)[] = []

/** Has `undoOverrides` run this too. */
export function onUndo(undo: () => void): void {
  undos.push(undo)
}

export function undoOverrides(): void {
  for (const undo of undos.splice(0).reverse()) undo()
}

/** Defines a property until `undoOverrides`. If another tool has replaced it since, it stays under that tool's. */
function replace(target: object, key: PropertyKey, descriptor: PropertyDescriptor): void {
  const before = Object.getOwnPropertyDescriptor(target, key)
  Object.defineProperty(target, key, { configurable: true, ...descriptor })
  onUndo(() => {
    const now = Object.getOwnPropertyDescriptor(target, key)
    if (now?.get !== descriptor.get || now?.value !== descriptor.value) return
    if (before) Object.defineProperty(target, key, before)
    else Reflect.deleteProperty(target, key)
  })
}

/** Replaces a getter on `target`. `read` is given the getter as it was. */
export function overrideGetter<Target extends object, Key extends keyof Target>(
  target: Target,
  key: Key,
  read: (original: () => Target[Key], self: Target) => Target[Key],
): void {
  const own = Object.getOwnPropertyDescriptor(target, key)
  const inherited = Object.getPrototypeOf(target) as Target
  replace(target, key, {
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
  replace(target, key, {
    writable: true,
    value(this: Target, ...args: Parameters<Target[Key]>) {
      return call(() => holder[key].apply(this, args), this, ...args)
    },
  })
}

/** Gives an event values that its constructor does not take. */
export function setFields(event: Event, fields: Record<string, unknown>): void {
  for (const name in fields) Object.defineProperty(event, name, { value: fields[name], configurable: true })
}
