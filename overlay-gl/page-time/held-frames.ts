import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { real } from '../../engine/time/real-time.ts'
import type { VirtualClock } from './virtual-clock.ts'

/** Far above the browser's own ids, so that both kinds can be cancelled. */
export const FIRST_ID = 2 ** 30

/** The page's animation frames. While time runs, each is a frame of the browser's own. */
export class HeldFrames {
  readonly #clock: VirtualClock
  readonly #onFrame: () => void
  readonly #waiting = new Map<number, { callback: FrameRequestCallback; request: number }>()
  #nextId = FIRST_ID
  #held = false

  /** `onFrame` is called after each callback that the browser runs. */
  constructor(clock: VirtualClock, onFrame: () => void) {
    this.#clock = clock
    this.#onFrame = onFrame
  }

  get requests(): number {
    return this.#nextId - FIRST_ID
  }

  get pending(): boolean {
    return this.#waiting.size > 0
  }

  install(): (() => void)[] {
    return [
      wrapMethod(window, 'requestAnimationFrame', (request) => (callback) => {
        if (typeof callback !== 'function') return request(callback)
        this.#waiting.set(this.#nextId, { callback, request: 0 })
        this.#arm(this.#nextId)
        return this.#nextId++
      }),
      wrapMethod(window, 'cancelAnimationFrame', (cancel) => (id) => {
        cancel(this.#waiting.get(id)?.request ?? id)
        this.#waiting.delete(id)
      }),
    ]
  }

  hold(held: boolean): void {
    this.#held = held
    for (const id of this.#waiting.keys()) this.#arm(id)
  }

  /** Runs one frame by hand. `between` is awaited after each callback, as the browser runs microtasks there. */
  async run(ms: number, between: () => Promise<void>): Promise<void> {
    const last = this.#nextId
    for (const [id, { callback }] of this.#waiting) {
      if (id >= last) break
      this.#waiting.delete(id)
      try {
        callback(ms)
      } catch (error) {
        reportError(error)
      }
      await between()
    }
  }

  #arm(id: number): void {
    const entry = this.#waiting.get(id)!
    if (entry.request) real.cancelAnimationFrame(entry.request)
    entry.request = this.#held
      ? 0
      : real.requestAnimationFrame((ms) => {
          this.#waiting.delete(id)
          try {
            entry.callback(this.#clock.at(ms))
          } finally {
            this.#onFrame()
          }
        })
  }
}
