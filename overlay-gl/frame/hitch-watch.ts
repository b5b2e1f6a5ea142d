import type { FrameHistory } from '../../engine/profiling/frame-history.ts'
import { realNow } from '../../engine/time/real-time.ts'

/** All that is measured while the overlay is asleep: two clock reads a frame, so that a hitch is still kept. */
export class HitchWatch {
  readonly #history: FrameHistory
  readonly #onHitch: () => void
  #startMs = NaN
  #endMs = NaN

  constructor(history: FrameHistory, onHitch: () => void) {
    this.#history = history
    this.#onHitch = onHitch
  }

  /** Runs one of the page's animation frame callbacks. */
  run(callback: FrameRequestCallback, time: number): void {
    const startMs = realNow()
    try {
      callback(time)
    } finally {
      this.#ran(startMs, realNow())
    }
  }

  #ran(startMs: number, endMs: number): void {
    const history = this.#history
    const { thresholdMs } = history.hitches
    const late = startMs - this.#startMs > thresholdMs
    history.profiler.settle()
    if (late) history.addFrame(this.#startMs, this.#endMs, true)
    if (late || endMs - startMs > thresholdMs) {
      history.addFrame(startMs, endMs, !late)
      this.#onHitch()
    } else history.profiler.refill()
    this.#startMs = startMs
    this.#endMs = endMs
  }
}
