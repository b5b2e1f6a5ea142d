import { checkCount, checkNonNegative, checkPositive, TIME_SLACK_SECONDS } from './checks.ts'
import { ClockScheduler, DEFAULT_SCHEDULER_CATCH_UP_CAP } from './clock-scheduler.ts'
import { ScaledClock } from './scaled-clock.ts'

/** Gets the tick's length in seconds and its number, counted from zero. */
export type TickWork = (dt: number, tick: number) => void

/** Turns elapsed seconds into fixed ticks. Each tick runs its due timers, then the tick's work. */
export class SimulationClock extends ScaledClock {
  readonly #scheduler: ClockScheduler
  readonly #catchUpCap: number
  readonly #tickWork: TickWork
  #tickDuration: number
  #owedSeconds = 0
  #tickCount = 0
  #ticking = false

  /** @param catchUpCap The most ticks in one advance. Time beyond that stays owed to later advances. */
  constructor(
    tickDuration: number,
    catchUpCap: number,
    tickWork: TickWork,
    schedulerCatchUpCap: number = DEFAULT_SCHEDULER_CATCH_UP_CAP,
  ) {
    super()
    checkPositive('tickDuration', tickDuration)
    checkCount('catchUpCap', catchUpCap)
    this.#tickDuration = tickDuration
    this.#catchUpCap = catchUpCap
    this.#tickWork = tickWork
    this.#scheduler = new ClockScheduler(schedulerCatchUpCap)
  }

  get scheduler(): ClockScheduler {
    return this.#scheduler
  }

  /** Seconds in all ticks that were started. */
  get time(): number {
    return this.#scheduler.time
  }

  get tickDuration(): number {
    return this.#tickDuration
  }

  /** Ticks that finished without throwing. */
  get tickCount(): number {
    return this.#tickCount
  }

  /** How much of the next tick has built up, from 0 to 1. */
  get interpolation(): number {
    return Math.min(1, this.#owedSeconds / this.#tickDuration)
  }

  /** Runs the ticks that `elapsed` seconds make due, and returns their count. Time given while paused is discarded. */
  advance(elapsed: number): number {
    checkNonNegative('elapsed', elapsed)
    this.#refuseNesting()
    if (this.paused || this.timeScale === 0 || this.held) return 0
    this.#owedSeconds += elapsed * this.timeScale
    let ticks = 0
    while (ticks < this.#catchUpCap && !this.paused && this.#owedSeconds + TIME_SLACK_SECONDS >= this.#tickDuration) {
      this.#owedSeconds = Math.max(0, this.#owedSeconds - this.#tickDuration)
      this.runTick()
      ticks++
      if (this.held) this.#owedSeconds = 0
    }
    return ticks
  }

  /** Runs one tick now, paused or not, and leaves the built-up fraction alone. */
  step(): void {
    this.#refuseNesting()
    this.runTick()
  }

  singleStep(): void {
    this.step()
  }

  /** While true, time is discarded as it is in a pause. */
  protected get held(): boolean {
    return false
  }

  protected setTickDuration(seconds: number): void {
    this.#tickDuration = seconds
  }

  protected runTick(): void {
    this.#ticking = true
    try {
      this.#scheduler.advance(this.#tickDuration)
      this.#tickWork(this.#tickDuration, this.#tickCount)
      this.#tickCount++
    } finally {
      this.#ticking = false
    }
  }

  #refuseNesting(): void {
    if (this.#ticking) throw new Error('the clock cannot advance or step from inside one of its own ticks')
  }
}
