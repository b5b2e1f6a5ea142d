type Part = 'value' | 'get' | 'set'
type Callable = (...args: unknown[]) => unknown

/** Watches calls of the browser's methods and accessors, and leaves their arguments, results and errors as they are. */
export class Spies {
  readonly #undos: (() => void)[] = []
  #removed = false

  /** `after` runs after each call that returns. Whatever the browser lacks is skipped. */
  add<T>(owner: T | undefined, name: string, part: Part, after: (self: T, result: unknown) => void): void {
    if (!owner) return
    const own = Object.getOwnPropertyDescriptor(owner, name)
    const original: unknown = own || part !== 'value' ? own?.[part] : Reflect.get(owner, name)
    if (typeof original !== 'function') return
    const apply = (target: Callable, self: T, args: unknown[]): unknown => {
      const result = Reflect.apply(target, self, args)
      try {
        if (!this.#removed) after(self, result)
      } catch {
        // A lost note is better than an exception in the game.
      }
      return result
    }
    // A proxy keeps the function's name and length.
    const spy = new Proxy(original as Callable, { apply })
    Reflect.defineProperty(owner, name, { ...(own ?? { configurable: true, writable: true }), [part]: spy })
    this.#undos.push(() => {
      // Under another tool's wrapper, ours stays and passes everything through.
      if (Object.getOwnPropertyDescriptor(owner, name)?.[part] !== spy) return
      if (own) Reflect.defineProperty(owner, name, { [part]: original })
      else Reflect.deleteProperty(owner, name)
    })
  }

  remove(): void {
    this.#removed = true
    for (const undo of this.#undos.splice(0).reverse()) undo()
  }
}
