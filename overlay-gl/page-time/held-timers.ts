import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { real, realNow } from '../../engine/time/real-time.ts'
import { FIRST_ID } from './held-frames.ts'
import type { VirtualClock } from './virtual-clock.ts'

/** A timeout of up to this long only puts work off, and runs in a pause too. While the page loads, so does one of up to the second. */
const DEFERRAL_MS = 4
const LOADING_MS = 500
/** A timer that sets another is a loop from this depth on, and is held however short it is. */
const LOOP_DEPTH = 2
const LOOP_MS = 50
const TIME_SLACK_MS = 1e-6

interface Timer {
  readonly work: () => void
  /** Null for a timeout. */
  readonly periodMs: number | null
  readonly depth: number
  /** Whether it runs in real time. */
  readonly free: boolean
  dueMs: number
  handle?: unknown
}

/** The page's timeouts and intervals, on the virtual clock. */
export class HeldTimers {
  loading = false
  readonly #clock: VirtualClock
  readonly #timers = new Map<number, Timer>()
  #nextId = FIRST_ID
  #depth = 0

  constructor(clock: VirtualClock) {
    this.#clock = clock
  }

  /** Whether a timer is about to run in spite of the pause. */
  get busy(): boolean {
    return [...this.#timers.values()].some(({ free }) => free)
  }

  get requests(): number {
    return this.#nextId - FIRST_ID
  }

  get pending(): boolean {
    return this.#timers.size > 0
  }

  /** Whether something is repeated at the pace of frames. */
  get loops(): boolean {
    const soonMs = this.#clock.at(0) + LOOP_MS
    return [...this.#timers.values()].some(({ dueMs }) => dueMs <= soonMs)
  }

  install(): (() => void)[] {
    const page = window as Pick<Window, 'setTimeout' | 'setInterval' | 'clearTimeout' | 'clearInterval'>
    return [
      ...(['setTimeout', 'setInterval'] as const).map((name) =>
        wrapMethod(page, name, (set) => (handler, delay, ...args) => {
          if (typeof handler !== 'function') return set(handler, delay, ...args)
          return this.#add(() => handler.apply(window, args), Math.max(Number(delay) || 0, 0), name === 'setInterval')
        }),
      ),
      ...(['clearTimeout', 'clearInterval'] as const).map((name) =>
        wrapMethod(page, name, (clear) => (id) => {
          clear((this.#timers.get(id!)?.handle as number | undefined) ?? id)
          this.#timers.delete(id!)
        }),
      ),
    ]
  }

  /** Call when the clock's rate has changed. */
  rearm(): void {
    for (const [id, timer] of this.#timers) if (!timer.free) this.#arm(id, timer)
  }

  /** Runs the timers that are due up to `ms` in their order, with the clock at each one's time. */
  async runUpTo(ms: number, between: () => Promise<void>): Promise<void> {
    for (;;) {
      let first: [number, Timer] | undefined
      for (const entry of this.#timers)
        if (!entry[1].free && entry[1].dueMs < (first?.[1].dueMs ?? ms + TIME_SLACK_MS)) first = entry
      if (!first) return
      this.#clock.set(0, Math.min(first[1].dueMs, ms))
      try {
        this.#fire(...first)
      } catch (error) {
        reportError(error)
      }
      await between()
    }
  }

  #add(work: () => void, delayMs: number, repeats: boolean): number {
    const depth = this.#depth + 1
    const free =
      !repeats && this.#clock.rate === 0 && depth < LOOP_DEPTH && delayMs <= (this.loading ? LOADING_MS : DEFERRAL_MS)
    // Browsers hold a loop of timers to 4 ms too.
    const ms = repeats || (depth >= LOOP_DEPTH && this.#clock.rate === 0) ? Math.max(delayMs, DEFERRAL_MS) : delayMs
    const timer: Timer = { work, periodMs: repeats ? ms : null, depth, free, dueMs: this.#clock.at(realNow()) + ms }
    const id = this.#nextId++
    this.#timers.set(id, timer)
    if (free) timer.handle = real.setTimeout(() => this.#fire(id, timer), delayMs)
    else this.#arm(id, timer)
    return id
  }

  #arm(id: number, timer: Timer): void {
    const { rate } = this.#clock
    if (timer.handle) real.clearTimeout(timer.handle as never)
    const waitMs = Math.min(Math.ceil((timer.dueMs - this.#clock.at(realNow())) / rate), 2 ** 31 - 1)
    timer.handle = rate > 0 ? real.setTimeout(() => this.#fire(id, timer), waitMs) : undefined
  }

  #fire(id: number, timer: Timer): void {
    if (timer.periodMs === null) this.#timers.delete(id)
    else {
      // An interval that has fallen behind skips its turns, as the browser's does.
      timer.dueMs = Math.max(timer.dueMs + timer.periodMs, this.#clock.at(realNow()))
      this.#arm(id, timer)
    }
    this.#depth = timer.depth
    try {
      timer.work()
    } finally {
      // A loop that awaits its timer sets the next one in a microtask.
      void Promise.resolve()
        .then()
        .then()
        .then(() => {
          this.#depth = 0
        })
    }
  }
}
