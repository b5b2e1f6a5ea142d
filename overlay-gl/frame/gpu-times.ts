import { Demand } from '../../engine/profiling/demand.ts'
import type { GpuTiming } from '../../engine/profiling/frame-data.ts'
import { type FrameHistory, WINDOW_FRAMES } from '../../engine/profiling/frame-history.ts'
import { realNow } from '../../engine/time/real-time.ts'
import type { GpuTimer, TimerMode } from '../backends/backend.ts'

/** Reading several timer results at once costs little more than one, so a fast loop reads them on every fourth frame. */
const POLL_EVERY = 4
const FAST_FRAME_MS = 25

/** Decides which frames are timed on the GPU. Timers can slow a tiled GPU, so they run only on demand. */
export class GpuTimes {
  readonly wholeFrame = new Demand()
  readonly eachPass = new Demand()
  allowed = true
  readonly #history: FrameHistory

  constructor(history: FrameHistory) {
    this.#history = history
  }

  beginFrame(timer: GpuTimer): void {
    const mode = this.#takeMode()
    if (mode !== 'passes') this.#history.forgetGpu(mode === 'off')
    timer.beginFrame(this.#history.count, mode)
  }

  endFrame(timer: GpuTimer, framesInARow: number, intervalMs: number): void {
    const history = this.#history
    history.gpuProblem = this.allowed ? timer.problem : 'GPU timers are switched off'
    if (framesInARow < WINDOW_FRAMES || intervalMs > FAST_FRAME_MS || history.count % POLL_EVERY === 0) timer.poll()
  }

  /** Returns whether it is the first result since the timer was asked for. */
  add(timing: GpuTiming): boolean {
    const history = this.#history
    const first = timing.detailed ? history.costs.results === 0 : history.gpuMs.length === 0
    history.addGpu(timing, realNow())
    return first
  }

  #takeMode(): TimerMode {
    const wholeFrame = this.wholeFrame.take()
    if (!this.allowed) return 'off'
    if (this.eachPass.take()) return 'passes'
    return wholeFrame ? 'frame' : 'off'
  }
}
