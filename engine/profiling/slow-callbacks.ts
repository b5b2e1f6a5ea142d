// The browser's long animation frames name the function that it called, which for frames and timers is a wrapper of
// ours. So the wrappers note slow callbacks themselves.
import { realNow } from '../base/real-now.ts'

const SLOW_MS = 10
const KEPT = 32
const KEY = /* @__PURE__ */ Symbol.for('wirehud.slowCallbacks')

/** The calls in an `origin` above the game's own: `timed`, a wrapper, and the function that `wrapMethod` installs. */
export const OWN_ORIGIN_CALLS = 3

export interface SlowCallback {
  readonly name: string
  readonly invoker: 'animation frame' | 'timer'
  /** Made where the callback was first scheduled. */
  readonly origin: Error
  readonly startMs: number
  readonly ms: number
}

type Callback = (...args: never[]) => void

const wrappers = /* @__PURE__ */ new WeakMap<Callback, Callback>()

/** The latest, oldest first. The copies of wirehud in a page share the list. */
export function slowCallbacks(): SlowCallback[] {
  const page = globalThis as { [KEY]?: SlowCallback[] }
  page[KEY] ??= []
  return page[KEY]
}

/** The same function, which notes its slow runs. Call it directly from the wrapper that the game has called. */
export function timed<Given extends Callback>(callback: Given, invoker: SlowCallback['invoker']): Given {
  if (wrappers.has(callback)) return wrappers.get(callback) as Given
  const origin = new Error()
  function wrapper(this: unknown, ...args: never[]): void {
    const startMs = realNow()
    try {
      callback.apply(this, args)
    } finally {
      const ms = realNow() - startMs
      const list = slowCallbacks()
      // Of wrappers inside each other, the innermost has the game's function.
      if (ms > SLOW_MS && (list.at(-1)?.startMs ?? -1) < startMs) {
        list.push({ name: callback.name, invoker, origin, startMs, ms })
        if (list.length > KEPT) list.shift()
      }
    }
  }
  wrappers.set(callback, wrapper)
  return wrapper as Given
}
