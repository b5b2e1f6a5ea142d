import TinyQueue from 'tinyqueue'
import { CallbackTimer } from '../../engine/profiling/slow-callbacks.ts'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { sortByDueTime } from '../../engine/time/by-due-time.ts'
import { real } from '../../engine/time/real-time.ts'
import type { VirtualClock } from './virtual-clock.ts'

/** A timeout of up to this long only puts work off, and runs in a pause too. */
const DEFERRAL_MS = 4
/** While the page loads, so does one of up to this long. */
const LOADING_MS = 500
/** A timer that sets another is a loop from this depth on, and is held however short it is. */
const LOOP_DEPTH = 2
const LOOP_MS = 50
const TIME_SLACK_MS = 1e-6
const MAX_DELAY_MS = 2 ** 31 - 1

type PageTimers = Pick<Window, 'setTimeout' | 'setInterval' | 'clearTimeout' | 'clearInterval'>

interface Timer {
  /** The id that the page was given. */
  id: number
  /** Of two timers that are due together, the one with the lower number runs first. */
  readonly order: number
  readonly work: () => void
  /** Null for a timeout. */
  readonly periodMs: number | null
  readonly depth: number
  /** In the virtual clock's milliseconds. */
  due: number
  /** The id of the browser's timer that will run it, or 0 while time stands still. */
  handle: number
}

/** A browser takes a delay that is no number, is negative or overflows as 0. */
function delayOf(given: unknown): number {
  const ms = Number(given)
  return ms > 0 && ms <= MAX_DELAY_MS ? ms : 0
}

const byDueTime = (a: Timer, b: Timer): number => a.due - b.due || a.order - b.order

/** The page's timeouts and intervals. They are the browser's own until the virtual clock is first set. */
export class HeldTimers {
  loading = false
  /** Whether even the shortest timeout waits for the clock, as a recording needs. */
  holdsAll = false
  /** How many timers the page has set. */
  requests = 0
  readonly #clock: VirtualClock
  readonly #timers = new Map<number, Timer>()
  /** Those that run in real time. */
  readonly #free = new Set<Timer>()
  /** The timers that were set, or set again, while `runUpTo` runs. */
  #queue: TinyQueue<Timer> | null = null
  #depth = 0

  constructor(clock: VirtualClock) {
    this.#clock = clock
  }

  /** Whether a timer is about to run in spite of the pause. */
  get busy(): boolean {
    return this.#free.size > 0
  }

  get pending(): boolean {
    return this.#timers.size > 0
  }

  /** Whether something is repeated at the pace of frames. */
  get loops(): boolean {
    const soonMs = this.#clock.now + LOOP_MS
    return [...this.#timers.values()].some(({ due }) => due <= soonMs)
  }

  /** How much time has to pass before a held timeout runs. Infinity if there is none. */
  get nextTimeoutMs(): number {
    let due = Infinity
    for (const timer of this.#timers.values())
      if (timer.periodMs === null && !this.#free.has(timer)) due = Math.min(due, timer.due)
    return Math.max(0, due - this.#clock.now)
  }

  install(): (() => void)[] {
    const page = globalThis as unknown as PageTimers
    const callbacks = new CallbackTimer('timer')
    const wrapSet = (name: 'setTimeout' | 'setInterval'): (() => void) =>
      wrapMethod(page, name, (set) => (handler, delay, ...args) => {
        if (typeof handler !== 'function') return set(handler, delay, ...args)
        const noted = callbacks.timed(handler as (...given: unknown[]) => void)
        return this.#add(set, () => noted.apply(page, args), delayOf(delay), name)
      })
    const wrapClear = (name: 'clearTimeout' | 'clearInterval'): (() => void) =>
      wrapMethod(page, name, (clear) => (id) => {
        const timer = this.#timers.get(Number(id))
        clear(timer?.handle ?? id)
        if (timer) this.#remove(timer)
      })
    return [wrapSet('setTimeout'), wrapSet('setInterval'), wrapClear('clearTimeout'), wrapClear('clearInterval')]
  }

  /** Call when the clock's rate has changed. If it has jumped, the timers move along by `shiftMs`. */
  rearm(shiftMs = 0): void {
    for (const timer of this.#timers.values()) {
      timer.due += shiftMs
      if (!this.#free.has(timer)) this.#arm(timer)
    }
  }

  /** Runs the timers that are due up to `ms` in their order, with the clock at each one's time. A resume ends it. */
  async runUpTo(ms: number, between: () => Promise<void>, before?: () => void): Promise<void> {
    const isDue = (timer: Timer): boolean => timer.due <= ms + TIME_SLACK_MS
    const listed = sortByDueTime([...this.#timers.values()].filter(isDue), byDueTime).reverse()
    const added = new TinyQueue<Timer>([], byDueTime)
    this.#queue = added
    const next = (): Timer | undefined => {
      const soonest = added.peek()
      return soonest && !(listed.length > 0 && byDueTime(listed.at(-1)!, soonest) < 0) ? added.pop() : listed.pop()
    }
    for (let timer = next(); timer && isDue(timer) && this.#clock.rate === 0; timer = next()) {
      if (this.#timers.get(timer.id) !== timer || this.#free.has(timer)) continue
      this.#clock.set(0, Math.min(timer.due, ms))
      before?.()
      try {
        this.#fire(timer)
      } catch (error) {
        reportError(error)
      }
      await between()
    }
    this.#queue = null
  }

  #add(set: PageTimers['setTimeout'], work: () => void, delayMs: number, kind: 'setTimeout' | 'setInterval'): number {
    const repeats = kind === 'setInterval'
    const depth = this.#depth + 1
    const held = this.#clock.rate === 0
    const free =
      held && !this.holdsAll && !repeats && depth < LOOP_DEPTH && delayMs <= (this.loading ? LOADING_MS : DEFERRAL_MS)
    // Browsers hold a loop of timers to 4 ms too.
    const ms = repeats || (held && depth >= LOOP_DEPTH) ? Math.max(delayMs, DEFERRAL_MS) : delayMs
    this.requests++
    const periodMs = repeats ? ms : null
    const timer: Timer = { id: 0, order: this.requests, work, periodMs, depth, due: this.#clock.now + ms, handle: 0 }
    // The id comes from the browser also while time is held, so it can never clash with one of the browser's.
    timer.id = Number(set(() => this.#fire(timer), delayMs))
    timer.handle = timer.id
    this.#timers.set(timer.id, timer)
    if (free) this.#free.add(timer)
    else if (!this.#clock.untouched) this.#arm(timer)
    return timer.id
  }

  #remove(timer: Timer): void {
    this.#timers.delete(timer.id)
    this.#free.delete(timer)
  }

  #arm(timer: Timer): void {
    const { rate, now } = this.#clock
    if (timer.handle) real.clearTimeout(timer.handle as never)
    const waitMs = Math.min(Math.ceil((timer.due - now) / rate), MAX_DELAY_MS)
    timer.handle = rate > 0 ? (real.setTimeout(() => this.#fire(timer), waitMs) as number) : 0
    this.#queue?.push(timer)
  }

  #fire(timer: Timer): void {
    const { now } = this.#clock
    if (timer.periodMs === null) this.#remove(timer)
    // The browser's own interval is still running it.
    else if (timer.handle === timer.id) timer.due = now + timer.periodMs
    else {
      // An interval that has fallen behind skips its turns, as the browser's does.
      timer.due = Math.max(timer.due + timer.periodMs, now)
      this.#arm(timer)
    }
    this.#depth = timer.depth
    try {
      timer.work()
    } finally {
      // A loop that awaits its timer sets the next one a few microtasks later.
      void Promise.resolve().then().then().then(this.#resetDepth)
    }
  }

  readonly #resetDepth = (): void => {
    this.#depth = 0
  }
}
