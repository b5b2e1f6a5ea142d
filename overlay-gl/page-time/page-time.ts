import { real, realDelay, realNow } from '../../engine/time/real-time.ts'
import { HeldFrames } from './held-frames.ts'
import { HeldTimers } from './held-timers.ts'
import { VirtualClock } from './virtual-clock.ts'

/** A pause waits this many callbacks for a drawn frame, whose picture is then kept. */
const PAUSE_PATIENCE = 16
/** How long a step waits for a loop that awaits something to ask for its next frame. */
const LOOP_PATIENCE_MS = 500
const MAX_SETTLING_TURNS = 60
/** A held game may draw a few frames by itself, as on a resize. */
const MAX_STRAY_FRAMES = 30
const GOLDEN_EPOCH_MS = 1_735_732_800_000

export interface PageTimeStart {
  /** Holds the page from now on, and lets it draw one frame once it has loaded. */
  readonly held: boolean
  /** Starts `Date` at noon UTC on 1 January 2025. */
  readonly golden: boolean
  /** Whether the game has run already, and may have kept functions that are then not held. */
  readonly late: boolean
  /** Where `performance.now` starts. */
  readonly startMs: number
  /** Resolves when no load is under way, to a value that changes with each load. */
  readonly quiet: () => Promise<unknown>
}

/** Resolves in a later task. Unlike a timeout, it is not put off by 4 ms. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel()
  port2.postMessage(null)
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close()
      resolve()
    }
  })
}

/** The page's frames, timers and clocks, for a game that knows nothing of the overlay's clock. There is one at most. */
export class PageTime {
  static current: PageTime | null = null
  /** Resolves when a page that starts held has loaded and drawn. */
  readonly loaded: Promise<void>
  /** Until then, a held page is given no time. */
  hasRenderer = false
  readonly #clock: VirtualClock
  readonly #frames: HeldFrames
  readonly #timers: HeldTimers
  readonly #clockUndos: (() => void)[]
  readonly #undos: (() => unknown)[]
  #state: 'running' | 'pausing' | 'held' | 'released' = 'running'
  #patience = 0
  #hasDrawn = false
  readonly #late: boolean
  /** Frames drawn while held, since the last one that was run by hand. */
  #strayFrames = 0
  #redrawing: Promise<void> | null = null
  #frameMs: number
  #stepping: Promise<void> = Promise.resolve()

  constructor({ held, golden, late, startMs, quiet }: PageTimeStart) {
    this.#late = late
    const before = { ...real }
    for (const name of Object.keys(real) as (keyof typeof real)[])
      real[name] = (window[name] as () => never).bind(window)
    this.#frameMs = startMs
    this.#clock = new VirtualClock(startMs, golden ? GOLDEN_EPOCH_MS : Date.now())
    this.#frames = new HeldFrames(this.#clock, () => {
      this.#patience--
      if (this.#patience === 0 && this.#state === 'pausing') this.#hold()
    })
    this.#timers = new HeldTimers(this.#clock)
    this.#clockUndos = this.#clock.install()
    this.#undos = [...this.#frames.install(), ...this.#timers.install(), () => Object.assign(real, before)]
    PageTime.current = this
    if (held) {
      this.#clock.rate = 0
      this.#hold()
    }
    this.loaded = held ? this.#load(quiet) : Promise.resolve()
    this.#stepping = this.loaded
  }

  /** Whether the game will not draw again by itself, so that each picture of it has to be kept. */
  get stopped(): boolean {
    return this.#state === 'pausing' || this.#state === 'held'
  }

  /** Whether the game goes on drawing though it is held. */
  get escaped(): boolean {
    return this.#late && this.#strayFrames > MAX_STRAY_FRAMES
  }

  /** Call when the game has drawn a frame. */
  drew(): void {
    this.#hasDrawn = true
    this.#strayFrames = this.#state === 'held' ? this.#strayFrames + 1 : 0
    if (this.#state === 'pausing') this.#hold()
  }

  /** 0 pauses. */
  setRate(rate: number): void {
    if (this.#state === 'released') return
    if (rate > 0) return this.#run(rate)
    if (this.stopped) return
    this.#state = 'pausing'
    this.#patience = PAUSE_PATIENCE
    if (!this.#frames.pending || document.hidden) this.#hold()
  }

  /** Runs frames of one length, each after the timers that fall due in it. `before` is called at the head of each. */
  step(count: number, frameMs: number, before: () => void): Promise<void> {
    this.#stepping = this.#stepping.then(async () => {
      for (let waited = 0; this.#state === 'pausing'; await realDelay(10)) if (++waited > 200) this.#hold()
      let loops = true
      for (let i = 0; i < count && this.#state === 'held'; i++) {
        before()
        await this.#frame(frameMs)
        const endMs = realNow() + LOOP_PATIENCE_MS
        while (loops && !this.#frames.pending) {
          await realDelay(1)
          loops = realNow() < endMs
        }
      }
    })
    return this.#stepping
  }

  /** Has a held game draw again, with no time passing. False unless it waits for a frame. */
  redraw(): Promise<void> | false {
    if (this.#state !== 'held' || !this.#frames.pending) return false
    this.#redrawing ??= this.step(1, 0, () => {}).finally(() => {
      this.#redrawing = null
    })
    return this.#redrawing
  }

  /** Gives the page its own time back. */
  release(): void {
    this.#run(1)
    this.#state = 'released'
    PageTime.current = null
    // Time must not run backwards, and an id that was handed out must still cancel, so what is in use stays.
    if (this.#clock.ahead) return
    this.#clock.set(1, realNow())
    for (const undo of this.#clockUndos) undo()
    if (this.#frames.pending || this.#timers.pending) return
    for (const undo of this.#undos) undo()
  }

  #run(rate: number): void {
    this.#state = 'running'
    this.#timers.loading = false
    this.#clock.set(rate)
    this.#frames.hold(false)
    this.#timers.rearm()
  }

  #hold(): void {
    this.#state = 'held'
    this.#clock.set(0)
    this.#frameMs = this.#clock.at(0)
    this.#frames.hold(true)
    this.#timers.rearm()
  }

  async #frame(ms: number): Promise<void> {
    this.#strayFrames = 0
    const endMs = Math.max(this.#frameMs + ms, this.#clock.at(0))
    this.#frameMs = endMs
    await this.#timers.runUpTo(endMs, nextTask)
    this.#clock.set(this.#clock.rate, endMs)
    await this.#frames.run(endMs, nextTask)
    while (this.#timers.busy) await realDelay(1)
  }

  /** Resolves once a whole turn of waiting has seen no request, and no call for a frame or a timer. */
  async #settle(quiet: () => Promise<unknown>): Promise<void> {
    for (let turns = 0, last = ''; turns < MAX_SETTLING_TURNS && this.#timers.loading; turns++) {
      const requests = await quiet()
      // React and others finish their work in tasks that no timer shows.
      await new Promise(
        (resolve) =>
          globalThis.requestIdleCallback?.(resolve, { timeout: 500 }) ?? real.setTimeout(() => resolve(0), 50),
      )
      const now = [requests, this.#frames.requests, this.#timers.requests].join()
      if (now === last && !this.#timers.busy) return
      last = now
    }
  }

  /** No frame runs while a load is under way, so the number of frames before the first step is the same in every run. */
  async #load(quiet: () => Promise<unknown>): Promise<void> {
    this.#timers.loading = true
    while (this.#timers.loading) {
      await this.#settle(quiet)
      if (this.#hasDrawn || !this.#timers.loading) break
      await (this.#frames.pending ? this.#frames.run(this.#frameMs, nextTask) : realDelay(20))
      // A loop of timers has to be given time before it draws.
      if (this.hasRenderer && !this.#hasDrawn && !this.#frames.pending && this.#timers.loops)
        await this.#frame(1000 / 60)
    }
    this.#timers.loading = false
  }
}
