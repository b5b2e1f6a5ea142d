import type { Tape, TapeResult, WindowSize } from '../../console/replay/tape.ts'
import { errorText } from '../../engine/base/text.ts'
import { pluginLink } from '../../engine/debugger/plugin-link.ts'
import { nextTask, realDelay } from '../../engine/time/real-time.ts'
import { pollInput, releaseInput, watchInput } from '../page-input/index.ts'
import type { FrameRunner } from '../page-time/page-time.ts'
import { watchOutside } from '../replay-checks/outside.ts'
import { SceneCheck } from '../replay-checks/scene-check.ts'
import { readSetting } from '../replay-checks/setting.ts'
import { FrameSlots } from './frame-slots.ts'
import type { Host } from './host.ts'
import { type FrameSource, Lockstep } from './lockstep.ts'
import { play } from './playback.ts'
import { SchedulerTasks } from './scheduler-tasks.ts'
import type { SessionStart } from './start.ts'
import { TapedLoads } from './taped-loads.ts'

const FRAME_MS = 1000 / 60
/** A longer gap, such as a hidden tab or a breakpoint, counts as this long. */
const MAX_FRAME_MS = 1000
/** The game starts after this long, though it is still loading. */
const LOAD_PATIENCE_MS = 30_000

const windowSize = (): WindowSize => ({ width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio })

/** One page under `?record`: it runs the page's frames, and keeps the tape of them. A replay is recorded again as it plays. */
export class Session implements FrameRunner {
  host: Host | null = null
  /** Null until the page has loaded. */
  lockstep: Lockstep | null = null
  /** Aborting it stops the replay that is playing. Null while none is. */
  playing: AbortController | null = null
  /** Of the replay that the page was opened for: its result, or why it could not be played. */
  outcome: TapeResult | string | null = null
  /** The address before the game could change it. */
  readonly href = location.href
  readonly check = new SceneCheck()
  readonly loads = new TapedLoads()
  readonly #given: SessionStart
  readonly #tasks = new SchedulerTasks()
  readonly #slots = new FrameSlots()
  readonly #setting = readSetting()
  readonly #size = windowSize()
  readonly #waits = new Set<Promise<unknown>>()
  readonly #firstLoads: Promise<unknown>[] = []
  readonly #unmute: (() => void) | undefined
  #rate: number
  #clock: { paused: boolean; speed: number } | null = null
  #live = false
  /** Whether a replay has left keys or buttons held. */
  #holdsInput = false
  #lastInput: Event | undefined
  /** Frames run one after the other. */
  #frameDone: Promise<void> = Promise.resolve()

  constructor(given: SessionStart) {
    this.#given = given
    this.#rate = given.hold ? 0 : 1
    // A rewind or a check runs the game again on the tools' own account. A replay that is watched stops at breakpoints.
    if (given.handOver && !given.handOver.options.paced) this.#unmute = pluginLink()?.debugger?.mute()
  }

  /** The frames that have ended. */
  get tape(): Tape {
    const { frames = [], events = [] } = this.lockstep ?? {}
    const { pathname, hash } = new URL(this.href)
    return {
      ...this.#given.start,
      path: pathname + hash.replace(/\?.*/s, '').replace(/^#(?![/!]).*/s, ''),
      size: this.#size,
      setting: this.#setting,
      frames: [...frames],
      events: events.filter(({ frame }) => frame < frames.length),
      checks: this.check.checks,
    }
  }

  /** Whether the game's own code is running, so that what happens now will happen again in a replay. */
  get inGame(): boolean {
    return this.lockstep?.inTurn || (window.event !== undefined && window.event === this.#lastInput)
  }

  /** The game gets no turn until this has settled. */
  waitFor(work: Promise<unknown> | null): void {
    if (!work) return
    const wait: Promise<unknown> = Promise.allSettled([work]).then(() => this.#waits.delete(wait))
    this.#waits.add(wait)
  }

  /** The first frame waits for this load of the game's. Later loads end in frames, so none can wait for them. */
  loadsWith(work: Promise<unknown>): void {
    if (!this.lockstep) this.#firstLoads.push(work)
  }

  /** Notes the state of the overlay's clock, if that has changed. */
  noteClock(): void {
    const clock = this.host?.clock
    if (!clock || (clock.paused === this.#clock?.paused && clock.timeScale === this.#clock.speed)) return
    this.#clock = { paused: clock.paused, speed: clock.timeScale }
    this.lockstep?.note({ kind: 'clock', ...this.#clock })
  }

  async load(): Promise<void> {
    const { time, quiet, handOver } = this.#given
    const settled = time.settle(async () => {
      await Promise.all([...this.#waits, ...this.#firstLoads])
      return [await quiet(), await this.loads.drained()]
    })
    await Promise.race([settled, realDelay(LOAD_PATIENCE_MS)])
    this.#begin()
    if (handOver) {
      this.playing = new AbortController()
      this.outcome = await play(this, handOver, this.playing.signal).catch(errorText)
      this.#unmute?.()
      this.#holdsInput = true
      this.playing = null
      this.#rate = this.host ? 0 : 1
      if (this.host) time.holdNow()
      this.host?.played()
      this.#deliverInPause()
    }
    // A page that starts paused runs until it has a picture.
    while (this.#rate === 0 && time.framesDrawn === 0) {
      await this.step(time.timeToStart())
      await realDelay(20)
    }
    this.setRate(this.#rate)
  }

  setRate(rate: number): void {
    this.#rate = rate
    if (rate > 0 && !this.#live && this.lockstep && !this.playing) void this.#runLive()
  }

  async step(ms: number): Promise<void> {
    if (!this.playing) await this.runFrame(ms, this.#liveSource(nextTask))
  }

  runFrame(ms: number, source: FrameSource): Promise<void> {
    this.#frameDone = this.#frameDone.then(async () => {
      const feed = async (): Promise<void> => {
        await source.feed()
        while (this.#waits.size > 0) await Promise.all(this.#waits)
        // A renderer that the game makes later gets its device between the same two turns in every run.
        while (this.#given.time.rendererStarts()) await realDelay(10)
        this.noteClock()
      }
      await this.lockstep!.runFrame(ms, { pause: source.pause, feed })
      this.check.note(this.host?.scenes() ?? [], this.host?.camera())
    })
    return this.#frameDone
  }

  #begin(): void {
    const lockstep = new Lockstep(this.#given.time, this.loads, this.#tasks)
    this.lockstep = lockstep
    this.loads.watcher = { frame: () => lockstep.frames.length, arrived: () => this.#deliverInPause() }
    watchInput((input) => {
      this.#lastInput = window.event
      lockstep.note({ kind: 'input', input })
    })
    watchOutside((source, text) => lockstep.note({ kind: 'note', source, text }))
    const resized = ({ isTrusted }: Event): void => {
      if (isTrusted && !this.playing) lockstep.note({ kind: 'size', ...windowSize() })
    }
    addEventListener('resize', resized, true)
  }

  async #deliverLoads(pause: FrameSource['pause']): Promise<void> {
    const { waiting } = this.loads
    for (const [key, load] of Array.from(waiting)) {
      if (!load.deliver || !waiting.has(key)) continue
      this.lockstep!.deliver(load)
      await pause()
    }
  }

  /** A pause has no frame to wait for, and the overlay's own reads of a file or a picture count as loads too. */
  #deliverInPause(): void {
    if (!this.#live && !this.playing) this.#frameDone = this.#frameDone.then(() => this.#deliverLoads(nextTask))
  }

  #liveSource(pause: FrameSource['pause']): FrameSource {
    const feed = (): Promise<void> | void => {
      if (this.lockstep!.turn > 0) return
      pollInput()
      if (this.loads.waiting.size > 0) return this.#deliverLoads(pause)
    }
    return { pause, feed }
  }

  async #runLive(): Promise<void> {
    const source = this.#liveSource(this.#slots.pause)
    this.#live = true
    if (this.#holdsInput) releaseInput()
    this.#holdsInput = false
    let lastMs: number | undefined
    let owedMs = 0
    for (;;) {
      const stampMs = await this.#slots.nextFrame()
      if (this.#rate === 0) break
      owedMs += Math.min(stampMs - (lastMs ?? stampMs - FRAME_MS), MAX_FRAME_MS) * this.#rate
      lastMs = stampMs
      // Whole tenths pack well, and the rest is carried over.
      const ms = Math.max(0, Math.round(owedMs * 10) / 10)
      owedMs -= ms
      await this.runFrame(ms, source)
    }
    this.#live = false
    this.#deliverInPause()
  }
}
