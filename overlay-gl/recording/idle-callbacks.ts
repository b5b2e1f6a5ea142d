/** An idle callback is told that it has this long, and a little less each time that it asks. */
const IDLE_MS = 10
const IDLE_MS_PER_ASK = 0.25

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
