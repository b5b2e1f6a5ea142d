import type { TimerMode } from './gpu-timer.ts'

/** A panel asks on every frame. A reader asks once, and must find a result when it comes back. */
const LINGER_FRAMES = 60

/** Timer queries can slow a tiled GPU, so they run only while something has lately asked for their results. */
export class TimerDemand {
  enabled = true
  #wholeFrames = 0
  #passFrames = 0

  readonly wantFrame = (): void => {
    this.#wholeFrames = LINGER_FRAMES
  }

  readonly wantPasses = (): void => {
    this.#passFrames = LINGER_FRAMES
  }

  /** What to time in the frame that is starting. */
  take(): TimerMode {
    const mode = this.#passFrames > 0 ? 'passes' : this.#wholeFrames > 0 ? 'frame' : 'off'
    if (this.#passFrames > 0) this.#passFrames--
    if (this.#wholeFrames > 0) this.#wholeFrames--
    return this.enabled ? mode : 'off'
  }
}
