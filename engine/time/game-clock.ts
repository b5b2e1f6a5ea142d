import { SimulationClock, type TickWork } from './simulation-clock.ts'

/** A longer gap, such as a hidden tab or a breakpoint, counts as this long, so the game does not race to catch up. */
const MAX_ELAPSED_SECONDS = 0.25
export const MAX_SPEED = 100
export const MAX_TICK_RATE = 1000

export interface ClockObserver {
  advanced(): void
  tickStarted(dt: number): void
  tickEnded(): void
  badElapsed(elapsed: unknown): void
}

/** The overlay's clock: what `pause`, `step` and `speed` act on. */
export class GameClock extends SimulationClock {
  /** @internal Runs one tick of a host that keeps its own loop, such as R3F. Only `step` calls it. */
  stepHost: TickWork | null = null
  readonly #listeners: { current: readonly { work: TickWork }[] }
  readonly #observer: ClockObserver
  #driven = false

  /** @internal */
  constructor(tickRate: number, observer: ClockObserver) {
    const listeners: { current: readonly { work: TickWork }[] } = { current: [] }
    super(1 / tickRate, MAX_ELAPSED_SECONDS * MAX_SPEED * MAX_TICK_RATE, (dt, tick) => {
      const list = listeners.current
      for (let i = 0; i < list.length; i++) list[i].work(dt, tick)
    })
    this.#listeners = listeners
    this.#observer = observer
  }

  /** @internal Whether a tick would reach the game. */
  get connected(): boolean {
    return this.#listeners.current.length > 0 || this.stepHost !== null
  }

  /** @internal Whether the game's loop has ever called `advance`. */
  get driven(): boolean {
    return this.#driven
  }

  /** Calls `work` on every fixed tick. Returns the undo. */
  onTick(work: TickWork): () => void {
    if (typeof work !== 'function') throw new TypeError('clock.onTick takes a function: clock.onTick((dt) => { … })')
    const listener = { work }
    this.#listeners.current = [...this.#listeners.current, listener]
    return () => {
      this.#listeners.current = this.#listeners.current.filter((other) => other !== listener)
    }
  }

  /** Call once a frame with the seconds since the last frame. Returns how many ticks ran. */
  override advance(elapsedSeconds: number): number {
    this.#driven = true
    this.#observer.advanced()
    if (!Number.isFinite(elapsedSeconds)) {
      this.#observer.badElapsed(elapsedSeconds)
      return 0
    }
    // The first requestAnimationFrame timestamp can lie before a performance.now() taken at start-up.
    return super.advance(Math.min(Math.max(elapsedSeconds, 0), MAX_ELAPSED_SECONDS))
  }

  override step(): void {
    super.step()
    this.stepHost?.(this.tickDuration, this.tickCount - 1)
  }

  /** @internal Follows a host's own fixed step. */
  retime(tickSeconds: number): void {
    this.setTickDuration(tickSeconds)
  }

  protected override runTick(): void {
    this.#observer.tickStarted(this.tickDuration)
    try {
      super.runTick()
    } finally {
      this.#observer.tickEnded()
    }
  }
}
