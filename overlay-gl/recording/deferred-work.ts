// Two more ways in which a page puts work off. Left to the browser, they would run at other points in a replay.

/** An idle callback is told that it has this long, and a little less each time that it asks. */
const IDLE_MS = 10
const IDLE_MS_PER_ASK = 0.25

/** React's scheduler, and others like it, post null to a port to get a task. Those tasks wait here for the frame's end. */
export class SchedulerTasks {
  #posts: (() => void)[] = []

  constructor() {
    const { prototype } = MessagePort
    const post = Reflect.get(prototype, 'postMessage') as (...args: unknown[]) => void
    const hold = (work: () => void): unknown => this.#posts.push(work)
    prototype.postMessage = function postMessage(this: MessagePort, ...args: unknown[]): void {
      if (args.length === 1 && args[0] === null) hold(() => post.call(this, null))
      else post.apply(this, args)
    }
  }

  get waiting(): boolean {
    return this.#posts.length > 0
  }

  /** They run before any task that is posted after this call. */
  release(): void {
    for (const post of this.#posts.splice(0)) post()
  }
}

/** Makes idle callbacks the page's timeouts, which a recording puts in order. */
export function runIdleCallbacksAsTimers(): void {
  if (!globalThis.requestIdleCallback) return
  const cancel = window.cancelIdleCallback.bind(window)
  const timers = new Set<number>()
  window.requestIdleCallback = (callback) => {
    let leftMs = IDLE_MS
    const timeRemaining = (): number => {
      leftMs = Math.max(0, leftMs - IDLE_MS_PER_ASK)
      return leftMs
    }
    // Negative, so that it cannot clash with the id of one of the browser's idle callbacks.
    const id = -window.setTimeout(() => {
      timers.delete(id)
      callback({ didTimeout: false, timeRemaining })
    }, IDLE_MS)
    timers.add(id)
    return id
  }
  window.cancelIdleCallback = (id) => (timers.delete(id) ? window.clearTimeout(-id) : cancel(id))
}
