import type { FrameHistory } from '../../engine/diagnostics/frame-history.ts'
import { realNow } from '../../engine/time/real-time.ts'

/** While nothing is shown, this stands in for all measuring. It reads the clock twice a frame, so that a hitch is still kept. */
export class Dozer {
  /** Whether one of the page's animation frames is running. */
  inFrame = false
  readonly #history: FrameHistory
  readonly #wake: () => void
  #startMs = NaN
  #endMs = NaN

  constructor(history: FrameHistory, wake: () => void) {
    this.#history = history
    this.#wake = wake
  }

  run(callback: FrameRequestCallback, time: number): void {
    const history = this.#history
    const startMs = realNow()
    this.inFrame = true
    try {
      callback(time)
    } finally {
      this.inFrame = false
      const endMs = realNow()
      const { thresholdMs } = history.hitches
      const late = startMs - this.#startMs > thresholdMs
      history.profiler.settle()
      if (late) history.addFrame(this.#startMs, this.#endMs, true)
      if (late || endMs - startMs > thresholdMs) {
        history.addFrame(startMs, endMs, !late)
        this.#wake()
      } else history.profiler.refill()
      this.#startMs = startMs
      this.#endMs = endMs
    }
  }
}
