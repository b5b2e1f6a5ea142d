import { type GpuTiming, type Pass, Slot } from './frame-data.ts'
import { PassCosts } from './pass-costs.ts'
import { SampleRing } from './sample-ring.ts'

/** Means and worsts are over this many frames. */
export const WINDOW_FRAMES = 60
const GRAPH_FRAMES = 120

/** What the last frames cost. A figure that was not measured has no sample, never a zero. */
export class FrameHistory {
  /** Frames that have ended. */
  count = 0
  readonly frameMs = new SampleRing(GRAPH_FRAMES)
  readonly cpuMs = new SampleRing(WINDOW_FRAMES)
  readonly gpuMs = new SampleRing(WINDOW_FRAMES)
  readonly overlayCpuMs = new SampleRing(WINDOW_FRAMES)
  readonly overlayGpuMs = new SampleRing(WINDOW_FRAMES)
  readonly costs = new PassCosts()
  /** True when the start of the game's callback was not seen, so that CPU time counts from its first render call. */
  cpuFromRender = false
  /** How many frames had ended since the one that the newest GPU result belongs to. */
  gpuAgeFrames = 0
  /** Why there is no GPU time, or '' while the timer works. */
  gpuProblem = ''

  /** Of the last frame, in order. */
  passes: readonly Pass[] = []
  calls = 0
  triangles = 0
  shadowCalls = 0

  addGpu(timing: GpuTiming, nowMs: number): void {
    this.costs.add(timing, nowMs)
    this.gpuMs.push(timing.totalMs)
    if (!Number.isNaN(timing.slotMs[Slot.overlay])) this.overlayGpuMs.push(timing.slotMs[Slot.overlay])
    this.gpuAgeFrames = this.count - timing.frame
  }

  /** Drops what the timer is no longer asked for, so that it cannot pass for current when it is next shown. */
  forgetGpu(wholeFrames: boolean): void {
    if (this.costs.results > 0) this.costs.clear()
    if (!wholeFrames) return
    this.gpuMs.clear()
    this.overlayGpuMs.clear()
  }
}
