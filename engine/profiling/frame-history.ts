import type { GpuTiming, Pass } from './frame-data.ts'
import { FrameLog } from './frame-log.ts'
import { Hitches } from './hitches.ts'
import { Profiler } from './profiler.ts'
import { PassCosts } from './pass-costs.ts'
import { SampleRing } from './sample-ring.ts'

/** Means and worsts are over this many frames. */
export const WINDOW_FRAMES = 60
const GRAPH_FRAMES = 120

/** What the last frames cost. A figure that was not measured has no sample, never a zero. */
export class FrameHistory {
  /** Frames that have ended. */
  count = 0
  /** True from when measuring stops, with everything hidden, until a frame has been measured again. */
  asleep = false
  readonly frameMs = new SampleRing(GRAPH_FRAMES)
  readonly cpuMs = new SampleRing(WINDOW_FRAMES)
  readonly gpuMs = new SampleRing(WINDOW_FRAMES)
  /** All that can be said of the GPU without a timer. It also holds the wait for the display. */
  readonly frameLessCpuMs = new SampleRing(WINDOW_FRAMES)
  readonly overlayCpuMs = new SampleRing(WINDOW_FRAMES)
  readonly costs = new PassCosts()
  readonly profiler = new Profiler()
  readonly log = new FrameLog(this.profiler)
  readonly hitches = new Hitches()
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
  /** The draw calls whose triangles only the GPU knows. */
  indirectCalls = 0
  /** Whether `passes` have their targets. */
  graphed = false

  /** Adds a frame whose counts are set. `idled` says that the time since the last frame was no frame's length. */
  addFrame(startMs: number, endMs: number, idled: boolean): void {
    const { log, hitches } = this
    const record = log.add(startMs, endMs, idled)
    const last = log.back(1)
    record.calls = this.calls
    record.triangles = this.triangles
    if (last && last.frameMs > 0) {
      this.frameMs.push(last.frameMs)
      this.frameLessCpuMs.push(Math.max(0, last.frameMs - last.cpuMs))
    }
    this.cpuMs.push(record.cpuMs)
    hitches.consider(log, last)
    hitches.consider(log, record)
    this.count++
  }

  addGpu(timing: GpuTiming, nowMs: number): void {
    this.costs.add(timing, nowMs)
    this.gpuMs.push(timing.totalMs)
    this.gpuAgeFrames = this.count - timing.frame
    const record = this.log.back(this.gpuAgeFrames - 1)
    if (record) record.gpuMs = timing.totalMs
  }

  /** Drops what the timer is no longer asked for, so that it cannot pass for current when it is next shown. */
  forgetGpu(wholeFrames: boolean): void {
    if (this.costs.results > 0) this.costs.clear()
    if (wholeFrames) this.gpuMs.clear()
  }
}
