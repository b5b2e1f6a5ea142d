import { nextTask, REAL_TIMERS, realDelay, realNow, type Timers } from '../../engine/time/real-time.ts'
import { nextAnimationFrame } from './animation-frame.ts'
import { HeldFrames } from './held-frames.ts'
import { HeldTimers } from './held-timers.ts'
import { VirtualClock } from './virtual-clock.ts'

/** A pause runs up to this many frames to get one that the game draws, whose picture is then kept. */
const PAUSE_PATIENCE_FRAMES = 4
/** How long a step waits for a loop that awaits something to request its next frame. */
const LOOP_PATIENCE_MS = 500
/** A page that has not drawn is left alone for this long, since it may be busy with a load that cannot be seen. */
const START_PATIENCE_MS = 2000
/** A longer turn of waiting was spent on a load. */
const MAX_TURN_MS = 100
const MAX_SETTLING_TURNS = 60
const FRAME_MS = 1000 / 60
/** Noon UTC on 1 January 2025. */
const GOLDEN_DATE_MS = 1_735_732_800_000

/** The copies of wirehud in a page share one PageTime. Raise the number when its members change. */
export const PAGE_TIME_VERSION = 3
const PAGE_TIME: unique symbol = /* @__PURE__ */ Symbol.for(`wirehud.pageTime.${PAGE_TIME_VERSION}`)
const page = globalThis as { [PAGE_TIME]?: PageTime; [REAL_TIMERS]?: Timers }

export interface HeldStart {
  /** Where `Date` and `performance.now` start. */
  readonly dateMs: number
  readonly startMs: number
  /** Resolves when no load is under way, to a value that changes with each load. */
  readonly quiet: () => Promise<unknown>
}

/** Under `?record` the page stays held for good, and this runs its frames. */
export interface FrameRunner {
  /** Resolves when the page has loaded, and a replay that it was handed has played. */
  load(): Promise<void>
  /** Runs one frame of a pause or a step. */
  step(ms: number): Promise<void>
  /** Runs frames at this rate from now on. */
  setRate(rate: number): void
}

export const notStarting = (): boolean => false

export const heldDateMs = (golden: boolean): number => (golden ? GOLDEN_DATE_MS : Date.now())

/**
 * The page's frames, timers and clocks, for a game that knows nothing of the overlay's clock. Its wrappers pass
 * everything through until it is first paused or scaled.
 */
export class PageTime {
  /** Whether the game ran before the wrappers were in, and may have kept functions that cannot be held. */
  readonly late: boolean
  /** For a page that starts held: resolves when it has loaded and drawn. */
  loaded: Promise<void> | null = null
  /** Until then, a held page is given no time. */
  hasRenderer = false
  /** Whether the renderer is waiting for its device, which counts as a load. */
  rendererStarts = notStarting
  /** Set under `?record`. Its code may still be loading. */
  runner: Promise<FrameRunner> | null = null
  /** That of `Math.random`, under `?record`. */
  seed = 0
  /** Whether the page was opened to play a replay. */
  replays = false
  framesDrawn = 0
  readonly clock = new VirtualClock()
  readonly frames = new HeldFrames(this.clock)
  readonly timers = new HeldTimers(this.clock)
  /** The browser's own, since a recording replaces the page's. */
  readonly #whenIdle: typeof requestIdleCallback | undefined = globalThis.requestIdleCallback?.bind(window)
  /** Whether an earlier PageTime has left its wrappers in, which still need the browser's timers. */
  readonly #overOthers = REAL_TIMERS in page
  readonly #clockUndos: (() => void)[]
  readonly #undos: (() => void)[]
  #state: 'running' | 'pausing' | 'held' = 'running'
  /** The time of the last frame that was run by hand. */
  #frameMs = 0
  /** The real time that the page has waited in vain for its first picture, less what it was given for that. */
  #owedMs = -START_PATIENCE_MS
  #lastTurnMs = 0
  /** Loading, pausing and steps run one after the other. */
  #work: Promise<unknown> = Promise.resolve()

  static get current(): PageTime | undefined {
    return page[PAGE_TIME]
  }

  /** Puts the wrappers in, unless they are. */
  static install(when: 'early' | 'late'): PageTime {
    page[PAGE_TIME] ??= new PageTime(when === 'late')
    return page[PAGE_TIME]
  }

  private constructor(late: boolean) {
    this.late = late
    page[REAL_TIMERS] ??= {
      setTimeout: window.setTimeout.bind(window),
      clearTimeout: window.clearTimeout.bind(window),
      requestAnimationFrame: window.requestAnimationFrame.bind(window),
      cancelAnimationFrame: window.cancelAnimationFrame.bind(window),
    }
    this.#clockUndos = this.clock.install()
    this.#undos = [...this.frames.install(), ...this.timers.install()]
  }

  /** Whether the game will not draw again by itself, so that each picture of it has to be kept. */
  get stopped(): boolean {
    return this.#state !== 'running'
  }

  /** The page's time at the start of its latest frame. A loop of timers has no frames, and gets the present. */
  get frameTime(): number {
    return this.frames.loops ? this.frames.lastMs : this.clock.now
  }

  /** Resolves when the pause or the step under way is over. */
  get settled(): Promise<unknown> {
    return this.#work
  }

  /** Call when the game has drawn a frame. */
  drew(): void {
    this.framesDrawn++
  }

  /** Holds the page from now on, and lets it draw one frame once it has loaded. */
  holdFromStart({ dateMs, startMs, quiet }: HeldStart): void {
    if (this.stopped) return
    const shiftMs = startMs - this.clock.now
    this.#state = 'held'
    this.#frameMs = startMs
    this.clock.startAt(startMs, dateMs)
    this.frames.hold(true)
    this.timers.rearm(shiftMs)
    this.timers.loading = true
    this.loaded = this.#enqueue(async () => (this.runner ? (await this.runner).load() : this.#load(quiet)))
  }

  /** 0 pauses. */
  setRate(rate: number): void {
    void this.runner?.then((runner) => runner.setRate(rate))
    if (rate === 0) return this.#pause()
    if (this.runner) {
      this.#state = 'running'
      return
    }
    if (!this.stopped && rate === this.clock.rate) return
    this.clock.set(rate)
    this.#run()
  }

  /** Pauses with no last frame. Call it when the game's latest frame has been recorded. `finish` lets it end first. */
  holdNow(finish = false): void {
    if (this.#state === 'held') return
    void this.runner?.then((runner) => runner.setRate(0))
    this.#state = 'held'
    this.frames.hold(true, finish)
    this.#stopClock()
  }

  /** Runs one frame of a held page, after the timers that fall due in it. Gives false, and runs nothing, after a resume. */
  step(frameMs: number, before: () => void): Promise<boolean> {
    return this.#enqueue(async () => {
      if (this.#state !== 'held') return false
      const { loops } = this.frames
      before()
      await this.#frame(frameMs)
      const endMs = realNow() + LOOP_PATIENCE_MS
      while (loops && !this.frames.loops && realNow() < endMs) await realDelay(1)
      return true
    })
  }

  /** Gives the page its own time back. Wrappers that came early stay, since the game may have kept them. */
  release(): void {
    if (this.runner) return this.setRate(1)
    if (this.clock.untouched && !this.stopped && !this.late) return
    this.clock.release()
    this.#run()
    if (!this.late || !this.clock.untouched) return
    delete page[PAGE_TIME]
    for (const undo of this.#clockUndos) undo()
    // An id that was handed out must still cancel.
    if (this.frames.pending || this.timers.pending) return
    for (const undo of this.#undos) undo()
    if (!this.#overOthers) delete page[REAL_TIMERS]
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#work.then(work)
    this.#work = done.catch(() => {})
    return done
  }

  #run(): void {
    this.#state = 'running'
    this.timers.loading = false
    this.frames.hold(false)
    this.timers.rearm()
  }

  /** Under `?record` it stands already, and a frame may be under way. */
  #stopClock(): void {
    if (this.runner) return
    this.clock.set(0)
    this.timers.rearm()
    this.#frameMs = this.clock.now
  }

  #pause(): void {
    if (this.stopped) return
    this.#state = 'pausing'
    this.frames.hold(true)
    void this.#enqueue(() => this.#runLastFrame())
  }

  /**
   * The last frame before a pause is run by hand, with the clock standing at its timestamp. The first step is then
   * exactly one tick later, whichever of the two the game reads.
   */
  async #runLastFrame(): Promise<void> {
    // A frame that the game requested before the wrappers were in runs here.
    await nextAnimationFrame()
    if (this.#state !== 'pausing') return
    this.#stopClock()
    const drawnBefore = this.framesDrawn
    for (let i = 0; i < PAUSE_PATIENCE_FRAMES && this.framesDrawn === drawnBefore; i++) {
      if (this.#state !== 'pausing' || !(this.frames.loops || this.timers.loops)) break
      await this.#frame(i === 0 ? 0 : FRAME_MS)
    }
    if (this.#state === 'pausing') this.#state = 'held'
  }

  async #frame(ms: number): Promise<void> {
    if (this.runner) return (await this.runner).step(ms)
    const endMs = Math.max(this.#frameMs + ms, this.clock.now)
    this.#frameMs = endMs
    await this.timers.runUpTo(endMs, nextTask)
    if (this.clock.rate > 0) return
    this.clock.set(0, endMs)
    await this.frames.run(endMs, nextTask)
    while (this.timers.busy) await realDelay(1)
  }

  /** Resolves once a whole turn of waiting has seen no request, and no call for a frame or a timer. */
  async settle(quiet: () => Promise<unknown>): Promise<void> {
    let last = ''
    for (let turns = 0; turns < MAX_SETTLING_TURNS && this.timers.loading; turns++) {
      while (this.rendererStarts() && this.timers.loading) await realDelay(10)
      const requests = await quiet()
      // React and others finish their work in tasks that no timer shows.
      await (this.#whenIdle ? new Promise((resolve) => this.#whenIdle!(resolve, { timeout: 500 })) : realDelay(50))
      const now = [requests, this.frames.requests, this.timers.requests].join()
      if (now === last && !this.timers.busy && !this.rendererStarts()) return
      last = now
    }
  }

  /** Call in each turn of waiting for a held page's first picture. Returns how much time to let pass. */
  timeToStart(): number {
    // A loop of timers has to be given time before it draws.
    if (this.hasRenderer && !this.frames.loops && this.timers.loops) return FRAME_MS
    // The page may wait for a timeout, as a splash screen does, or a debounce that checks the clock. Jumping to that
    // timeout gives the same time in every run.
    this.#owedMs += Math.min(realNow() - this.#lastTurnMs, MAX_TURN_MS)
    this.#lastTurnMs = realNow()
    const ms = this.timers.nextTimeoutMs
    if (ms > this.#owedMs) return 0
    this.#owedMs -= ms
    return ms
  }

  /** No frame runs while a load is under way, so the number of frames before the first step is the same in every run. */
  async #load(quiet: () => Promise<unknown>): Promise<void> {
    while (this.timers.loading) {
      await this.settle(quiet)
      if (this.framesDrawn > 0 || !this.timers.loading) break
      await (this.frames.loops ? this.frames.run(this.#frameMs, nextTask) : realDelay(20))
      const ms = this.framesDrawn === 0 ? this.timeToStart() : 0
      if (ms > 0) await this.#frame(ms)
    }
    this.timers.loading = false
  }
}
