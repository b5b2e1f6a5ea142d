import { realNow } from '../base/real-now.ts'

export { realNow }

export interface Timers {
  setTimeout(work: () => void, ms: number): unknown
  clearTimeout(id: never): void
  requestAnimationFrame(work: (ms: number) => void): number
  cancelAnimationFrame(id: number): void
}

/** Where `PageTime` keeps the page's own timers when it wraps them. Every copy of wirehud in the page looks here. */
export const REAL_TIMERS: unique symbol = /* @__PURE__ */ Symbol.for('wirehud.realTimers')

export const realTimers = (): Timers => (globalThis as { [REAL_TIMERS]?: Timers })[REAL_TIMERS] ?? globalThis

/** Timers that go on in a pause, for the overlay's own work. */
export const real: Timers = {
  setTimeout: (work, ms) => realTimers().setTimeout(work, ms),
  clearTimeout: (id) => realTimers().clearTimeout(id),
  requestAnimationFrame: (work) => realTimers().requestAnimationFrame(work),
  cancelAnimationFrame: (id) => realTimers().cancelAnimationFrame(id),
}

export const realDelay = (ms: number): Promise<void> => new Promise((resolve) => real.setTimeout(resolve, ms))

/** Resolves in a later task. Unlike a timeout, it is not put off by 4 ms. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel()
  // A recording takes a message of null for a scheduler's, and holds it back.
  port2.postMessage(0)
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close()
      resolve()
    }
  })
}
