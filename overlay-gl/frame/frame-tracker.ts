import type { WebGLRenderer } from 'three'
import { Demand } from '../../engine/profiling/demand.ts'
import { type Pass, Slot } from '../../engine/profiling/frame-data.ts'
import { type FrameHistory, WINDOW_FRAMES } from '../../engine/profiling/frame-history.ts'
import { Kind } from '../../engine/profiling/scope-ring.ts'
import { realNow } from '../../engine/time/real-time.ts'
import type { Spans } from './composer-watcher.ts'
import { Dozer } from './dozer.ts'
import { Heartbeat } from './heartbeat.ts'
import { RenderTargets } from './render-targets.ts'
import { RenderWatcher } from './pass-sorter.ts'
import type { ResourceWatcher } from '../features/resources/resource-watcher.ts'
import { SceneDepth } from '../backends/webgl/depth-copy.ts'
import { type ViewChoice, ViewPicker } from './view-picker.ts'

/** A longer gap in which the browser offered frames that the game did not take is idling, and not a slow frame. */
const IDLE_GAP_MS = 100
/** Reading several timer results at once costs little more than one, so a fast loop reads them on every fourth frame. */
const POLL_EVERY = 4
const FAST_FRAME_MS = 25
/** Its `then` queues a microtask without the browser's bookkeeping for `queueMicrotask`. */
const RESOLVED = Promise.resolve()

export interface HostEvents {
  /** The game has finished a frame. `seconds` have passed since its last. */
  frameEnded(seconds: number): void
  /** A browser frame is starting. Returns whether more are needed. */
  beat(): boolean
  /** The first result has arrived since the timer was asked for. */
  firstGpuResult(): void
  contextLost(): void
  contextRestored(): void
  /** The game has drawn, or may have, and that was not measured. Returns whether there are shapes. */
  unseenFrame(): boolean
  fault(error: unknown): void
}

/** When any overlay last finished painting. A second canvas's CPU time starts after the first's. */
let lastPaintEndMs = 0

/** Finds where the game's frames begin and end, and measures them. */
export class Host implements Spans {
  readonly history: FrameHistory
  /** Timer queries can slow a tiled GPU, so they run only on demand: for the whole frame, or for each pass. */
  readonly frameTimer = new Demand()
  readonly passTimer = new Demand()
  timersAllowed = true
  readonly targets = new RenderTargets()
  /** It comes with the panels that read it. */
  resources: ResourceWatcher | null = null
  readonly views: ViewPicker
  readonly depth: SceneDepth
  readonly heartbeat: Heartbeat
  /** Frames drawn without a pause in the loop. */
  framesInARow = 0
  /** Whether the last frame was one plain render call to the canvas, which can be repeated exactly. */
  lastFrameWasOneCall = false

  readonly #renderer: WebGLRenderer
  readonly #events: HostEvents
  readonly #manual: boolean
  /** Null while the context is lost, and after dispose. */
  #watcher: RenderWatcher | null = null
  #aside = false
  #toldOfXr = false
  #frameOpen = false
  #endQueued = false
  #markMs = NaN
  #markStamp: unknown = null
  #renderStamp: unknown = null
  #startMs = NaN
  #lastStartMs = NaN

  constructor(
    renderer: WebGLRenderer,
    history: FrameHistory,
    options: ViewChoice & { manual?: boolean },
    events: HostEvents,
  ) {
    this.history = history
    this.#renderer = renderer
    this.#events = events
    this.#manual = options.manual ?? false
    this.views = new ViewPicker(options)
    this.depth = new SceneDepth(renderer)
    this.heartbeat = new Heartbeat((stamp) => this.#beat(stamp))
    if (!renderer.getContext().isContextLost()) this.#watch()
    // three listened first, so it has rebuilt `info` and `shadowMap` by the time these run.
    renderer.domElement.addEventListener('webglcontextlost', this.#unwatch)
    renderer.domElement.addEventListener('webglcontextrestored', this.#restored)
  }

  get hasContext(): boolean {
    return this.#watcher !== null
  }

  /** False in an XR session too, whose frames go to the headset. */
  get canPaint(): boolean {
    return this.hasContext && !this.#renderer.xr?.isPresenting
  }

  get dozing(): boolean {
    return this.heartbeat.dozer !== null
  }

  /** Stops measuring until the heartbeat is woken. Returns false for a loop that it cannot ride on. */
  doze(): boolean {
    if (this.#manual || !this.heartbeat.ridden) return false
    this.heartbeat.dozer = new Dozer(this.history, {
      ageShapes: () => this.dozing && this.#events.unseenFrame(),
      hitch: () => this.heartbeat.wake(),
      ended: () => this.#watcher?.lift(false),
    })
    // Each wrapper on the way of a render call would cost more than the dozer does.
    this.#watcher?.lift(true)
    return (this.history.asleep = true)
  }

  get currentPass(): Pass | undefined {
    return this.#watcher?.passes.current
  }

  get rendering(): boolean {
    return this.#watcher?.rendering ?? false
  }

  /** Notes that the game's frame has begun by now. The earliest note of a browser frame counts. */
  markStart(stamp?: unknown): void {
    if (this.dozing) return
    stamp ??= this.heartbeat.stamp
    if (stamp === this.#markStamp) return
    this.#markStamp = stamp
    this.#markMs = realNow()
  }

  openSpan(name: string, lazy: boolean): void {
    if (!this.#skipped(true)) this.#watcher?.openSpan(name, lazy)
  }

  closeSpan(): void {
    this.#watcher?.closeSpan()
  }

  /** Runs GL work of the overlay's own between frames, which must not pass for the game's uploads. */
  unwatched(work: () => void): void {
    const stalls = this.#watcher?.stalls
    if (stalls) stalls.muted = true
    try {
      work()
    } finally {
      if (stalls) stalls.muted = false
    }
  }

  /** Runs render calls that are no part of the game's frames. */
  aside(work: () => void): void {
    this.#aside = true
    try {
      this.unwatched(work)
    } finally {
      this.#aside = false
    }
  }

  /** Ends the frame and has it painted. Renders that never reached the canvas count towards the next frame. */
  endFrame(): void {
    const watcher = this.#watcher
    if (!watcher || !this.#frameOpen || watcher.rendering) return
    if (watcher.canvasPasses === 0) return watcher.timer.suspend()
    const { history } = this
    const { passes, timer, counter, stalls } = watcher
    const endMs = realNow()
    const intervalMs = this.#startMs - this.#lastStartMs
    const { beats } = this.heartbeat
    const idled = beats === Infinity || (beats > 2 && intervalMs > IDLE_GAP_MS)
    this.#frameOpen = false
    this.#markStamp = null
    this.#lastStartMs = this.#startMs
    this.framesInARow = idled ? 0 : this.framesInARow + 1
    this.heartbeat.gameDrew(this.#renderStamp)

    passes.endFrame()
    this.views.endFrame()
    this.lastFrameWasOneCall = watcher.canvasPasses === 1 && this.views.main?.toCanvas === true
    history.passes = passes.order
    history.calls = counter.calls
    history.triangles = Math.round(counter.triangles)
    history.shadowCalls = passes.shadowCalls
    history.gpuProblem = this.timersAllowed ? timer.problem : 'GPU timers are switched off'
    if (this.framesInARow < WINDOW_FRAMES || intervalMs > FAST_FRAME_MS || history.count % POLL_EVERY === 0)
      timer.poll()
    history.graphed = this.resources?.graphing ?? false
    history.addFrame(this.#startMs, endMs, idled || history.asleep)
    const seconds = history.asleep ? 0 : (intervalMs || 0) / 1000
    history.asleep = false

    timer.charge(Slot.overlay)
    const token = history.profiler.open('overlay', Kind.overlay)
    stalls.muted = true
    try {
      this.#events.frameEnded(seconds)
    } catch (error) {
      this.#events.fault(error)
    }
    stalls.muted = false
    history.profiler.close(token)
    timer.endFrame(passes.order, passes.slotCount)
    history.overlayCpuMs.push((lastPaintEndMs = realNow()) - endMs)
  }

  dispose(): void {
    this.#renderer.domElement.removeEventListener('webglcontextlost', this.#unwatch)
    this.#renderer.domElement.removeEventListener('webglcontextrestored', this.#restored)
    this.heartbeat.dispose()
    this.#unwatch()
  }

  readonly #restored = (): void => {
    this.#watch()
    this.#events.contextRestored()
  }

  #watch(): void {
    const findings = {
      views: this.views,
      targets: this.targets,
      profiler: this.history.profiler,
      depth: this.depth,
    }
    this.#watcher ??= new RenderWatcher(this.#renderer, findings, {
      activity: () => this.#activity(),
      skipped: () => this.#skipped(false),
      fault: (error) => this.#events.fault(error),
      gpuTiming: (timing) => {
        const { history } = this
        const first = timing.detailed ? history.costs.results === 0 : history.gpuMs.length === 0
        history.addGpu(timing, realNow())
        if (first) this.#events.firstGpuResult()
      },
    })
  }

  readonly #unwatch = (): void => {
    this.resources?.release()
    this.depth.release()
    this.#watcher?.dispose()
    this.#watcher = null
    this.#frameOpen = false
    this.heartbeat.beats = Infinity
    this.#events.contextLost()
  }

  /** Whether a render call, or a span around some, goes through unmeasured. */
  #skipped(isSpan: boolean): boolean {
    if (this.#aside || this.dozing) return true
    if (!this.#renderer.xr?.isPresenting) return false
    if (!this.#toldOfXr) console.warn('wirehud is not drawn in an XR session. It comes back when the session ends.')
    this.#toldOfXr = true
    if (!isSpan) this.#events.unseenFrame()
    return true
  }

  #beat(stamp: unknown): boolean {
    this.history.profiler.settle()
    this.markStart(stamp)
    if (this.heartbeat.beats > 2) this.#watcher?.timer.poll()
    return this.#events.beat()
  }

  #activity(): void {
    const watcher = this.#watcher
    if (this.#endQueued && this.#frameOpen) return
    if (!watcher) return
    // A microtask runs when the game's callback has returned, however many passes it had and in whatever order.
    if (!this.#endQueued) void RESOLVED.then(this.#callbackReturned)
    this.#endQueued = true

    const marked = this.#markStamp === (this.#renderStamp = this.heartbeat.stamp)
    // Off-screen work from an earlier browser frame, such as a bake at load, is no part of this one.
    if (this.#frameOpen && (marked ? this.#markMs <= this.#startMs : realNow() - this.#startMs < IDLE_GAP_MS)) return
    this.#frameOpen = true
    this.#startMs = marked ? Math.max(this.#markMs, lastPaintEndMs) : realNow()
    this.history.cpuFromRender = !marked
    watcher.canvasPasses = 0
    watcher.timer.abandonFrame()
    watcher.passes.beginFrame()
    this.views.beginFrame()
    this.depth.beginFrame()
    this.resources?.beginFrame(this.history.count)
    const whole = this.frameTimer.take()
    const mode = !this.timersAllowed ? 'off' : this.passTimer.take() ? 'passes' : whole ? 'frame' : 'off'
    if (mode !== 'passes') this.history.forgetGpu(mode === 'off')
    watcher.timer.beginFrame(this.history.count, mode)
  }

  readonly #callbackReturned = (): void => {
    this.#endQueued = false
    this.history.profiler.settle()
    try {
      if (this.#manual) this.#watcher?.timer.suspend()
      else this.endFrame()
    } catch (error) {
      this.#events.fault(error)
    }
  }
}
