import { checkNonNegative } from './checks.ts'
import { ClockScheduler, DEFAULT_SCHEDULER_CATCH_UP_CAP } from './clock-scheduler.ts'

/** A clock for fades and other timers that only show things. It has no ticks, and pauses apart from the simulation. */
export class PresentationClock {
  readonly scheduler: ClockScheduler
  #timeScale = 1
  #paused = false

  constructor(schedulerCatchUpCap: number = DEFAULT_SCHEDULER_CATCH_UP_CAP) {
    this.scheduler = new ClockScheduler(schedulerCatchUpCap)
  }

  get time(): number {
    return this.scheduler.time
  }

  get timeScale(): number {
    return this.#timeScale
  }

  get paused(): boolean {
    return this.#paused
  }

  setTimeScale(scale: number): void {
    checkNonNegative('scale', scale)
    this.#timeScale = scale
  }

  pause(): void {
    this.#paused = true
  }

  resume(): void {
    this.#paused = false
  }

  /** Returns how many callbacks ran. Time given while paused is discarded. */
  advance(elapsed: number): number {
    checkNonNegative('elapsed', elapsed)
    return this.#paused ? 0 : this.scheduler.advance(elapsed * this.#timeScale)
  }
}
