// The browser's long animation frames name the function that it called, which for frames and timers is a wrapper of
// ours. So the wrappers note slow callbacks themselves.
import { realNow } from '../base/real-now.ts'
import { pluginLink } from '../debugger/plugin-link.ts'

const SLOW_MS = 10
const KEPT = 32
const KEY = /* @__PURE__ */ Symbol.for('wirehud.slowCallbacks')

/** The calls in an `origin` above the game's own: `timed`, a wrapper, and the function that `wrapMethod` installs. */
export const OWN_ORIGIN_CALLS = 3

export interface SlowCallback {
  readonly name: string
  readonly invoker: 'animation frame' | 'timer'
  /** The stack trace of where the callback was first scheduled. */
  readonly origin: string | undefined
  /** With the Vite plugin, the function's text, by which its source is found. */
  readonly code?: string | undefined
  readonly startMs: number
  readonly ms: number
}

type Callback = (...args: never[]) => void

/** The latest, oldest first. The copies of wirehud in a page share the list. */
export function slowCallbacks(): SlowCallback[] {
  const page = globalThis as { [KEY]?: SlowCallback[] }
  page[KEY] ??= []
  return page[KEY]
}

/** It keeps an Error for each callback, and an Error keeps its stack's objects alive. Drop it with the wrapper that uses it. */
export class CallbackTimer {
  readonly #invoker: SlowCallback['invoker']
  readonly #wrappers = new WeakMap<Callback, Callback>()

  constructor(invoker: SlowCallback['invoker']) {
    this.#invoker = invoker
  }

  /** The same function, which notes its slow runs. Call it directly from the wrapper that the game has called. */
  timed<Given extends Callback>(callback: Given): Given {
    if (this.#wrappers.has(callback)) return this.#wrappers.get(callback) as Given
    const invoker = this.#invoker
    // Formatting `stack` is slow, so it is read only after a slow run.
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
          const code = pluginLink() && Function.prototype.toString.call(callback)
          list.push({ name: callback.name, invoker, origin: origin.stack, code, startMs, ms })
          if (list.length > KEPT) list.shift()
        }
      }
    }
    this.#wrappers.set(callback, wrapper)
    return wrapper as Given
  }
}
