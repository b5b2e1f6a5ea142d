import { checkNonNegative } from './checks.ts'
import { ClockScheduler, DEFAULT_SCHEDULER_CATCH_UP_CAP } from './clock-scheduler.ts'
import { ScaledClock } from './scaled-clock.ts'

/** A clock for fades and other timers that only show things. It has no ticks, and pauses apart from the simulation. */
export class PresentationClock extends ScaledClock {
  readonly scheduler: ClockScheduler

  constructor(schedulerCatchUpCap: number = DEFAULT_SCHEDULER_CATCH_UP_CAP) {
    super()
    this.scheduler = new ClockScheduler(schedulerCatchUpCap)
  }

  get time(): number {
    return this.scheduler.time
  }

  /** Returns how many callbacks ran. Time given while paused is discarded. */
  advance(elapsed: number): number {
    checkNonNegative('elapsed', elapsed)
    return this.paused ? 0 : this.scheduler.advance(elapsed * this.timeScale)
  }
}
