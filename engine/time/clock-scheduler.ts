import { checkCount, checkNonNegative, checkPositive, TIME_SLACK_SECONDS } from './checks.ts'
import { sortByDueTime } from './by-due-time.ts'
import type { ScheduleOwner } from './schedule-owner.ts'

export interface ScheduledEntry {
  readonly id: number
  readonly callback: () => void
  /** Zero for one-shot work. */
  readonly period: number
  readonly owner: ScheduleOwner | null
  readonly generation: number
  due: number
  active: boolean
}

export const DEFAULT_SCHEDULER_CATCH_UP_CAP = 8

const ownerLives = ({ owner, generation }: ScheduledEntry): boolean =>
  !owner || (!owner.disposed && owner.generation === generation)
const isLive = (entry: ScheduledEntry): boolean => entry.active && ownerLives(entry)

/** The handle of one scheduled callback. Once inactive, it stays so. */
export class ScheduledWork {
  readonly #scheduler: ClockScheduler
  readonly #entry: ScheduledEntry

  constructor(scheduler: ClockScheduler, entry: ScheduledEntry) {
    this.#scheduler = scheduler
    this.#entry = entry
  }

  get id(): number {
    return this.#entry.id
  }

  get active(): boolean {
    return isLive(this.#entry)
  }

  cancel(): void {
    this.#scheduler.cancelEntry(this.#entry)
  }

  /** Moves the work to `delay` seconds from now, keeping its id. */
  reschedule(delay: number): void {
    this.#scheduler.rescheduleEntry(this.#entry, delay)
  }
}

/** One-shot and periodic timers on seconds that the caller supplies. */
export class ClockScheduler {
  readonly #catchUpCap: number
  #entries: ScheduledEntry[] = []
  #time = 0
  #nextId = 1
  #advancing = false

  /** @param catchUpCap The most times that one periodic callback runs in one advance. The rest stay owed. */
  constructor(catchUpCap: number = DEFAULT_SCHEDULER_CATCH_UP_CAP) {
    checkCount('catchUpCap', catchUpCap)
    this.#catchUpCap = catchUpCap
  }

  get time(): number {
    return this.#time
  }

  get catchUpCap(): number {
    return this.#catchUpCap
  }

  get advancing(): boolean {
    return this.#advancing
  }

  get activeCount(): number {
    return this.#entries.filter(isLive).length
  }

  schedule(delay: number, callback: () => void, owner: ScheduleOwner | null = null): ScheduledWork {
    checkNonNegative('delay', delay)
    return this.#add(delay, 0, callback, owner)
  }

  scheduleEvery(period: number, callback: () => void, owner: ScheduleOwner | null = null): ScheduledWork {
    checkPositive('period', period)
    return this.#add(period, period, callback, owner)
  }

  /**
   * Runs the callbacks that are due, ordered by due time and then id, and returns how many ran. The list is fixed
   * first: work that a callback schedules waits for the next advance, and due work that it cancels still runs this
   * once.
   */
  advance(elapsed: number): number {
    checkNonNegative('elapsed', elapsed)
    if (this.#advancing) throw new Error('a timer callback cannot advance its own scheduler')
    this.#time += elapsed
    if (this.#entries.length === 0) return 0
    this.#advancing = true
    try {
      return this.#runDue()
    } finally {
      this.#advancing = false
    }
  }

  cancelEntry(entry: ScheduledEntry): void {
    entry.active = false
  }

  rescheduleEntry(entry: ScheduledEntry, delay: number): void {
    checkNonNegative('delay', delay)
    if (isLive(entry)) entry.due = this.#time + delay
  }

  /** @internal Returns a function that puts the time, the entries and their owners back as they are now. */
  save(): () => void {
    const time = this.#time
    const nextId = this.#nextId
    const saved = this.#entries.map((entry) => ({
      entry,
      due: entry.due,
      active: entry.active,
      restoreOwner: entry.owner?.save(),
    }))
    return () => {
      for (const entry of this.#entries) entry.active = false
      this.#time = time
      this.#nextId = nextId
      for (const { entry, due, active, restoreOwner } of saved) {
        restoreOwner?.()
        entry.due = due
        entry.active = active
      }
      this.#entries = saved.map(({ entry }) => entry)
    }
  }

  #add(delay: number, period: number, callback: () => void, owner: ScheduleOwner | null): ScheduledWork {
    const generation = owner?.generation ?? 0
    const entry = { id: this.#nextId++, callback, period, owner, generation, due: this.#time + delay, active: true }
    this.#entries.push(entry)
    return new ScheduledWork(this, entry)
  }

  #runDue(): number {
    const now = this.#time + TIME_SLACK_SECONDS
    if (this.#entries.every((entry) => entry.due > now && isLive(entry))) return 0
    this.#entries = this.#entries.filter(isLive)

    const turns: { entry: ScheduledEntry; due: number; repeat: boolean }[] = []
    for (const entry of this.#entries) {
      const most = entry.period > 0 ? this.#catchUpCap : 1
      let { due } = entry
      for (let n = 0; n < most && due <= now; n++) {
        turns.push({ entry, due, repeat: n > 0 })
        due += entry.period
      }
    }

    let ran = 0
    for (const { entry, due, repeat } of sortByDueTime(turns, (a, b) => a.due - b.due || a.entry.id - b.entry.id)) {
      const unmoved = entry.due === due
      if (!ownerLives(entry) || (repeat && !(entry.active && unmoved))) continue
      if (entry.period > 0) {
        if (unmoved) entry.due += entry.period
      } else if (unmoved) entry.active = false
      else continue
      ran++
      entry.callback()
    }
    return ran
  }
}
