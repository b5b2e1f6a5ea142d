import { Slot } from '../../engine/profiling/frame-data.ts'
import type { FrameHistory } from '../../engine/profiling/frame-history.ts'
import { Kind } from '../../engine/profiling/scope-ring.ts'
import { realNow } from '../../engine/time/real-time.ts'
import type { DrawCounts, Observer, RenderCall, RendererBackend, RenderEvents } from '../backends/backend.ts'
import { PageTime } from '../page-time/page-time.ts'
import { type Spans, StepWatcher } from './composer-watcher.ts'
import { GpuTimes } from './gpu-times.ts'
import { Heartbeat } from './heartbeat.ts'
import { type HeldEvents, HeldFrame } from './held-frame.ts'
import { HitchWatch } from './hitch-watch.ts'
import { PassSorter } from './pass-sorter.ts'
import { PassTracker } from './pass-tracker.ts'
import { RenderTargets } from './render-targets.ts'
import { SceneDepth } from './scene-depth.ts'
import { type ViewChoice, ViewPicker } from './view-picker.ts'

/** A longer gap in which the browser offered frames that the game did not take is idling, and not a slow frame. */
const IDLE_GAP_MS = 100
/** Its `then` queues a microtask without the browser's bookkeeping for `queueMicrotask`. */
const RESOLVED = Promise.resolve()

export interface FrameEvents extends HeldEvents {
  /** The game is making the first render call of a frame. */
  frameStarted(): void
  /** The game has finished a frame. `seconds` have passed since its last. */
  frameEnded(seconds: number): void
  /** The game is making a render call that is not measured: the overlay is asleep, or an XR session runs. */
  unmeasuredRender(): void
  /** An animation frame is starting. Returns whether more are needed. */
  beat(): boolean
  /** The first result has arrived since the GPU timer was asked for. */
  firstGpuResult(): void
  contextLost(): void
  contextRestored(): void
  /** The overlay cannot work on this renderer, or no longer. */
  failed(error: unknown): void
  fault(error: unknown): void
}

/** When any overlay last finished painting. A second canvas's CPU time starts after the first's. */
let lastPaintEndMs = 0

/** Finds where the game's frames begin and end, and writes what they cost into the history. */
export class FrameTracker implements Spans {
  readonly gpuTimes: GpuTimes
  readonly passes: PassTracker
  readonly targets = new RenderTargets()
  readonly views: ViewPicker
  readonly depth: SceneDepth
  readonly heartbeat: Heartbeat
  readonly held: HeldFrame

  readonly #backend: RendererBackend
  readonly #history: FrameHistory
  readonly #events: FrameEvents
  readonly #manual: boolean
  readonly #observer: Observer
  readonly #sorter: PassSorter
  /** Follows the steps that the game gave to `renderer.setEffects`. */
  readonly #effects = new StepWatcher(this)
  #framesInARow = 0
  #lastFrameWasOneCall = false
  #aside = false
  /** Sorts the render calls that are made aside, where they are to give the view. */
  #asideSorter: PassSorter | null = null
  #toldOfXr = false
  #frameOpen = false
  #endQueued = false
  /** When the game's work began in the animation frame `#markStamp`. */
  #markMs = NaN
  #markStamp: unknown = null
  #renderStamp: unknown = null
  #startMs = NaN
  #lastStartMs = NaN

  constructor(
    backend: RendererBackend,
    history: FrameHistory,
    options: ViewChoice & { manual?: boolean },
    events: FrameEvents,
  ) {
    this.#backend = backend
    this.#history = history
    this.#events = events
    this.#manual = options.manual ?? false
    this.gpuTimes = new GpuTimes(history)
    this.views = new ViewPicker(backend.canvas, options)
    this.depth = new SceneDepth(backend)
    this.heartbeat = new Heartbeat(
      (stamp) => this.#beat(stamp),
      (id) => id === this.#observer.idleRequest,
    )
    this.#observer = backend.observe(this.#renderEvents())
    this.passes = new PassTracker(this.#observer, history.profiler)
    this.#sorter = new PassSorter(this)
    this.held = new HeldFrame(backend, this, events)
  }

  /** Frames drawn without a gap in the loop. */
  get framesInARow(): number {
    return this.#framesInARow
  }

  /** Whether the last frame was one plain render call to the canvas, which can be repeated exactly. */
  get lastFrameWasOneCall(): boolean {
    return this.#lastFrameWasOneCall
  }

  /** Whether that call was also all that the frame did, so that it needs no recording. */
  get lastFrameWasPlain(): boolean {
    return this.#lastFrameWasOneCall && this.#sorter.allPlain
  }

  get rendering(): boolean {
    return this.#sorter.rendering
  }

  /** Whether the game is in the middle of a frame, so that nothing else may draw to the canvas. */
  get drawing(): boolean {
    return this.rendering || this.#aside || (this.#frameOpen && this.#sorter.canvasCalls > 0)
  }

  /** The id of the animation frame that the renderer has requested for itself alone, if any. */
  get idleRequest(): number | undefined {
    return this.#observer.idleRequest
  }

  get counts(): DrawCounts {
    return this.#observer.counts
  }

  /** Stops measuring until the heartbeat is woken. Returns false unless the game has a steady loop of animation frames. */
  sleep(): boolean {
    const { heartbeat } = this
    if (this.#manual || !heartbeat.sleep(new HitchWatch(this.#history, () => heartbeat.wake()))) return false
    this.#history.asleep = true
    return true
  }

  /** Notes that the game's frame has begun by now. The earliest note of an animation frame counts. */
  markStart(stamp?: unknown): void {
    this.#recordIfHeld()
    if (this.heartbeat.asleep) return
    stamp ??= this.heartbeat.stamp
    if (stamp === this.#markStamp) return
    this.#markStamp = stamp
    this.#markMs = realNow()
  }

  /** Spans of one name and `key` are runs of one pass. */
  openSpan(name: string, lazy: boolean, key?: number): void {
    if (!this.#measures) return
    this.#noteWork()
    this.#sorter.openSpan(name, lazy, key)
  }

  closeSpan(): void {
    this.#sorter.close()
  }

  /** Runs render calls that are no part of the game's frames. Only `sorter` is told of them. */
  aside(work: () => void, sorter: PassSorter | null = null): void {
    const { counts } = this
    const { calls, triangles, indirectCalls } = counts
    this.#aside = true
    this.#asideSorter = sorter
    try {
      this.#backend.recorder.ignore(work)
    } finally {
      this.#aside = false
      this.#asideSorter = null
      Object.assign(counts, { calls, triangles, indirectCalls })
    }
  }

  /** Ends the frame and has it painted. Renders that never reached the canvas count towards the next frame. */
  endFrame(): void {
    if (!this.#frameOpen || this.rendering) return
    const { timer } = this.#observer
    if (this.#sorter.canvasCalls === 0) return timer.suspend()
    const history = this.#history
    const endMs = realNow()
    const seconds = this.#record(endMs)

    timer.charge(Slot.overlay)
    const token = history.profiler.open('overlay', Kind.overlay)
    try {
      this.held.frameEnded()
      this.#recordIfHeld()
      this.#events.frameEnded(seconds)
    } catch (error) {
      this.#events.fault(error)
    }
    history.profiler.close(token)
    timer.endFrame(this.passes.order, this.passes.slotCount)
    lastPaintEndMs = realNow()
    history.overlayCpuMs.push(lastPaintEndMs - endMs)
  }

  dispose(): void {
    this.held.dispose()
    this.heartbeat.dispose()
    this.#observer.dispose()
    this.#effects.sync([])
    this.#frameOpen = false
  }

  get #activeSorter(): PassSorter {
    return this.#asideSorter ?? this.#sorter
  }

  get #measures(): boolean {
    return !this.#aside && !this.heartbeat.asleep && this.#backend.status === 'ready'
  }

  #renderEvents(): RenderEvents {
    return {
      wantsRender: () => this.#wantsRender(),
      renderStarted: (call) => this.#renderStarted(call),
      renderEnded: (threw) => this.#renderEnded(threw),
      shadowsStarted: () => this.#activeSorter.openShadows(),
      shadowsEnded: (lights) => this.#activeSorter.closeShadows(lights),
      computeStarted: (name, key, count) => this.#activeSorter.openCompute(name, key, count),
      computeEnded: () => this.#activeSorter.closeCompute(),
      effectsChanged: (effects) => this.#effects.sync(effects),
      stalled: (name, kind, startMs, count, bytes) => {
        if (!this.#aside) this.#history.profiler.stall(name, kind, startMs, count, bytes)
      },
      gpuTimed: (timing) => {
        if (this.gpuTimes.add(timing)) this.#events.firstGpuResult()
      },
      contextLost: () => {
        this.#frameOpen = false
        this.heartbeat.beats = Infinity
        this.depth.forget()
        this.#events.contextLost()
      },
      contextRestored: () => {
        this.#events.contextRestored()
        this.held.contextRestored()
      },
      started: () => this.held.recordInCase(false),
      failed: (error) => this.#events.failed(error),
    }
  }

  /** Any frame that is drawn while the page is held may be its last, whichever overlay holds it. */
  #recordIfHeld(): void {
    if (PageTime.current?.stopped) this.held.recordNextFrame()
  }

  #wantsRender(): boolean {
    if (this.#aside) return this.#asideSorter !== null
    if (!this.rendering && !this.#measures && !this.#wakes()) return false
    try {
      this.#noteWork()
    } catch (error) {
      this.#events.fault(error)
    }
    return true
  }

  /** The game is making a call that would not be measured. Returns whether it is after all. */
  #wakes(): boolean {
    if (this.#backend.status === 'xr' && !this.#toldOfXr) {
      console.warn('wirehud is not drawn in an XR session. It comes back when the session ends.')
      this.#toldOfXr = true
    }
    // The listener may wake the overlay, if the game has drawn a shape.
    this.#events.unmeasuredRender()
    if (!this.#measures) this.held.forget()
    return this.#measures
  }

  #renderStarted(call: RenderCall): void {
    try {
      this.#activeSorter.openRender(call)
    } catch (error) {
      this.#events.fault(error)
    }
  }

  #renderEnded(threw: boolean): void {
    try {
      if (!threw) this.#activeSorter.renderDrawn()
    } catch (error) {
      this.#events.fault(error)
    }
    this.#activeSorter.close()
  }

  #beat(stamp: unknown): boolean {
    this.#history.profiler.settle()
    this.markStart(stamp)
    if (this.heartbeat.beats > 2) this.#observer.timer.poll()
    return this.#events.beat()
  }

  /** The game is about to render, or to open a span. The first such work begins a frame. */
  #noteWork(): void {
    if (this.#endQueued && this.#frameOpen) return
    // A microtask runs when the game's callback has returned, however many passes it had and in whatever order.
    if (!this.#endQueued) void RESOLVED.then(this.#callbackReturned)
    this.#endQueued = true

    this.#renderStamp = this.heartbeat.stamp
    const marked = this.#markStamp === this.#renderStamp
    // Off-screen work from an earlier animation frame, such as a bake at load, is no part of this one.
    if (this.#frameOpen && (marked ? this.#markMs <= this.#startMs : realNow() - this.#startMs < IDLE_GAP_MS)) return
    this.#frameOpen = true
    this.#startMs = marked ? Math.max(this.#markMs, lastPaintEndMs) : realNow()
    this.#history.cpuFromRender = !marked
    this.#sorter.canvasCalls = 0
    this.#sorter.allPlain = true
    this.#observer.timer.abandonFrame()
    this.passes.beginFrame()
    this.views.beginFrame()
    this.depth.beginFrame()
    this.held.frameStarted()
    this.#events.frameStarted()
    this.gpuTimes.beginFrame(this.#observer.timer)
  }

  /** Closes the frame and adds it to the history. Returns the seconds since the frame before. */
  #record(endMs: number): number {
    const history = this.#history
    const { passes, views, heartbeat } = this
    const { counts, timer } = this.#observer
    const intervalMs = this.#startMs - this.#lastStartMs
    const idled = heartbeat.beats === Infinity || (heartbeat.beats > 2 && intervalMs > IDLE_GAP_MS)
    this.#frameOpen = false
    this.#markStamp = null
    this.#lastStartMs = this.#startMs
    this.#framesInARow = idled ? 0 : this.#framesInARow + 1
    heartbeat.gameDrew(this.#renderStamp)

    views.endFrame()
    views.tracer?.namePasses()
    passes.endFrame()
    this.#lastFrameWasOneCall = this.#sorter.canvasCalls === 1 && views.main?.toCanvas === true
    history.passes = passes.order
    history.calls = counts.calls
    history.triangles = counts.triangles
    history.indirectCalls = counts.indirectCalls ?? 0
    history.shadowCalls = passes.shadowCalls
    this.gpuTimes.endFrame(timer, this.#framesInARow, intervalMs)
    history.addFrame(this.#startMs, endMs, idled || history.asleep)
    const seconds = history.asleep ? 0 : (intervalMs || 0) / 1000
    history.asleep = false
    return seconds
  }

  readonly #callbackReturned = (): void => {
    if (this.#observer.awaiting) return void RESOLVED.then(this.#callbackReturned)
    this.#endQueued = false
    this.#history.profiler.settle()
    try {
      if (this.#manual) this.#observer.timer.suspend()
      else this.endFrame()
    } catch (error) {
      this.#events.fault(error)
    }
  }
}
