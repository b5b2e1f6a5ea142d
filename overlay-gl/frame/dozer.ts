import type { FrameHistory } from '../../engine/profiling/frame-history.ts'
import type { Profiler } from '../../engine/profiling/profiler.ts'
import { realNow } from '../../engine/time/real-time.ts'

export interface DozerEvents {
  /** One of the page's animation frames has run. Returns whether there are still shapes. */
  ageShapes(): boolean
  hitch(): void
  /** It is over, and measuring starts again. */
  ended(): void
}

/**
 * While nothing is shown, this stands in for all measuring. It reads the clock twice a frame, so that a hitch is still
 * kept. Its cost is that of cold memory, so a calm frame calls nothing and reads only this object and the profiler.
 */
export class Dozer {
  hasShapes = true
  readonly events: DozerEvents
  readonly #history: FrameHistory
  readonly #profiler: Profiler
  readonly #thresholdMs: number
  #startMs = NaN
  #endMs = NaN

  constructor(history: FrameHistory, events: DozerEvents) {
    this.#history = history
    this.#profiler = history.profiler
    this.#thresholdMs = history.hitches.thresholdMs
    this.events = events
  }

  run(callback: FrameRequestCallback, time: number): void {
    const startMs = realNow()
    try {
      callback(time)
    } finally {
      const endMs = realNow()
      const late = startMs - this.#startMs > this.#thresholdMs
      if (late || endMs - startMs > this.#thresholdMs) this.#keepHitch(startMs, endMs, late)
      else if (this.#profiler.used) {
        this.#profiler.settle()
        this.#profiler.refill()
      }
      this.#startMs = startMs
      this.#endMs = endMs
      if (this.hasShapes) this.hasShapes = this.events.ageShapes()
    }
  }

  #keepHitch(startMs: number, endMs: number, late: boolean): void {
    this.#profiler.settle()
    if (late) this.#history.addFrame(this.#startMs, this.#endMs, true)
    this.#history.addFrame(startMs, endMs, !late)
    this.events.hitch()
  }
}
