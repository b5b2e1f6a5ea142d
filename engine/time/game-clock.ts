import { SimulationClock, type TickWork } from './simulation-clock.ts'

/** A longer gap, such as a hidden tab or a breakpoint, counts as this long, so the game does not race to catch up. */
const MAX_ELAPSED_SECONDS = 0.25
export const MAX_SPEED = 100
export const MAX_TICK_RATE = 1000
/** The most ticks that one command runs. */
export const MAX_STEP_TICKS = 100_000

export interface ClockObserver {
  advanced(): void
  tickStarted(dt: number): void
  tickEnded(): void
  badElapsed(elapsed: unknown): void
  /** It was paused, resumed or scaled, or the game has begun to use it. */
  changed(): void
}

/** A game that counts its own ticks, and can hold them up. */
export interface TickSource {
  readonly tickCount: number
  readonly tickDuration: number
  /** Why no tick can run, such as an open modal, or ''. */
  readonly hold: string
  /** Why the last tick paused the clock, or ''. */
  readonly stop: string
  runTick(): void
  /** The clock was paused or resumed, or its speed was set. */
  clockChanged(): void
}

/** What an overlay adds to steps that are run by hand. */
export interface StepDriver {
  /** Whether the page's time may be taken, for a game that does not listen to the clock. */
  readonly canStepPage: boolean
  /** The user is about to pause, step or scale the game. Only that takes the page's time, and a game's own call does not. */
  engage(): void
  /** Whether a step is a frame of the page. */
  readonly stepsPage: boolean
  /** Runs one tick and one frame of the page. Gives false if the page was resumed first. */
  stepPage(): Promise<boolean>
  /** If set, a long run yields after this many ticks, and not after some time. */
  readonly sliceTicks: number | undefined
  /** Null when the run is over. */
  showProgress(run: { ticks: number; most: number } | null): void
}

/** Finds out whether a pause really holds the game. */
export interface PauseCheck {
  /** Says what still moves and how to fix it, or is ''. */
  readonly problem: string
  /** Resolves when the pause has taken hold, and `problem` is known. */
  checked(): Promise<void>
  /** Whether a step must wait for that, since the way to hold the game depends on it. */
  readonly deciding: boolean
}

/** The breaks of a game that has no `TickSource`. */
export interface TickWatcher {
  /** Why it has paused the clock, or ''. */
  readonly stop: string
  /** How to wait for a stepped tick to show in what the breaks read, or null if it shows at once. */
  readonly wait: (() => Promise<void>) | null
  /** The clock is about to be resumed or stepped. */
  goesOn(): void
  ticked(): void
  /** Pauses the clock if a break has been hit. */
  check(): void
}

/** The line debugger, while it holds the game. */
export interface LineHold extends Pick<TickWatcher, 'stop' | 'goesOn'> {
  /** Resolves when `stop` names the line. */
  settled(): Promise<void>
}

export type ClockCommand = 'pause' | 'resume' | 'step' | 'speed'

/** Has a room move its clock. It resolves once the replica shows the result, with how many ticks ran. */
export type RemoteClock = (command: ClockCommand, amount?: number) => Promise<{ ticks: number; cancelled: boolean }>

interface Workers {
  source: TickSource | null
  listeners: readonly { work: TickWork }[]
}

/** The overlay's clock: what `pause`, `step` and `speed` act on. */
export class GameClock extends SimulationClock {
  /** @internal */
  driver: StepDriver | null = null
  /** @internal */
  pauseCheck: PauseCheck | null = null
  /** @internal */
  watcher: TickWatcher | null = null
  /** @internal */
  lineHold: LineHold | null = null
  /** @internal Set on a replica, whose clock only shows the state of its room's. */
  declare remote?: RemoteClock | undefined
  /** @internal How often `pause` was called. A long run of ticks stops when this changes. */
  pauses = 0
  /** @internal The most speed that the game can keep up with. */
  speedLimit = Infinity
  #stepHost: TickWork | null = null
  readonly #workers: Workers
  readonly #observer: ClockObserver
  #driven = false

  /** @internal */
  constructor(tickRate: number, observer: ClockObserver) {
    const workers: Workers = { source: null, listeners: [] }
    super(1 / tickRate, MAX_ELAPSED_SECONDS * MAX_SPEED * MAX_TICK_RATE, (dt, tick) => {
      const { source, listeners } = workers
      const number = source?.tickCount ?? tick
      source?.runTick()
      for (let i = 0; i < listeners.length; i++) listeners[i].work(dt, number)
    })
    this.#workers = workers
    this.#observer = observer
  }

  /** @internal Whether the game itself listens. */
  get reachesGame(): boolean {
    return this.#workers.listeners.length > 0 || this.stepHost !== null || this.source !== null
  }

  /** @internal Whether a pause or a step would act on the game, by either way. */
  get connected(): boolean {
    return this.reachesGame || this.driver?.canStepPage === true
  }

  /** @internal The speed that the game really runs at. */
  get speed(): number {
    return Math.min(this.timeScale, this.speedLimit)
  }

  /** @internal Runs one tick of a host that keeps its own loop, such as R3F. Only `step` calls it. */
  get stepHost(): TickWork | null {
    return this.#stepHost
  }

  /** @internal */
  set stepHost(work: TickWork | null) {
    this.#stepHost = work
    this.#observer.changed()
  }

  /** @internal */
  get source(): TickSource | null {
    return this.#workers.source
  }

  /** @internal */
  set source(source: TickSource | null) {
    this.#workers.source = source
    if (source) this.setTickDuration(source.tickDuration)
    this.#observer.changed()
  }

  /** @internal The break that has paused the clock, or ''. */
  get stop(): string {
    return this.source?.stop || this.watcher?.stop || this.lineHold?.stop || ''
  }

  override get tickCount(): number {
    return this.source?.tickCount ?? super.tickCount
  }

  override get time(): number {
    return this.source ? this.tickCount * this.tickDuration : super.time
  }

  override pause(): void {
    super.pause()
    this.pauses++
    this.#changed()
  }

  override resume(): void {
    this.goesOn()
    super.resume()
    this.#changed()
  }

  override setTimeScale(scale: number): void {
    super.setTimeScale(scale)
    this.#changed()
  }

  /** @internal Whether the game's loop has ever called `advance`. */
  get driven(): boolean {
    return this.#driven
  }

  /** Calls `work` on every fixed tick. Returns the undo. */
  onTick(work: TickWork): () => void {
    if (typeof work !== 'function') throw new TypeError('clock.onTick takes a function: clock.onTick((dt) => { … })')
    const listener = { work }
    this.#workers.listeners = [...this.#workers.listeners, listener]
    this.#observer.changed()
    return () => {
      this.#workers.listeners = this.#workers.listeners.filter((other) => other !== listener)
      this.#observer.changed()
    }
  }

  /** Call once a frame with the seconds since the last frame. Returns how many ticks ran. */
  override advance(elapsedSeconds: number): number {
    const wasDriven = this.#driven
    this.#driven = true
    if (!wasDriven) this.#observer.changed()
    this.#observer.advanced()
    if (!Number.isFinite(elapsedSeconds)) {
      this.#observer.badElapsed(elapsedSeconds)
      return 0
    }
    // The first requestAnimationFrame timestamp can lie before a performance.now() taken at start-up.
    const seconds = Math.min(Math.max(elapsedSeconds, 0), MAX_ELAPSED_SECONDS)
    return super.advance(seconds * Math.min(1, this.speedLimit / this.timeScale))
  }

  override step(): void {
    if (this.held) return
    this.goesOn()
    super.step()
    if (!this.stepHost) return
    this.stepHost(this.tickDuration, this.tickCount - 1)
    this.watcher?.ticked()
  }

  /** @internal The game is about to move, which ends a stop. */
  goesOn(): void {
    this.watcher?.goesOn()
    this.lineHold?.goesOn()
  }

  /** @internal Follows a host's own fixed step. */
  retime(tickSeconds: number): void {
    if (!this.source) this.setTickDuration(tickSeconds)
  }

  #changed(): void {
    this.source?.clockChanged()
    this.#observer.changed()
  }

  protected override get held(): boolean {
    return Boolean(this.source?.hold)
  }

  protected override runTick(): void {
    this.#observer.tickStarted(this.tickDuration)
    try {
      super.runTick()
    } finally {
      this.#observer.tickEnded()
    }
    // Under a host, the game's own work for this tick is still to come.
    if (!this.stepHost) this.watcher?.ticked()
  }
}
