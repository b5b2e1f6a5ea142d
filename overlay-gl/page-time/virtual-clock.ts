import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { realNow } from '../../engine/time/real-time.ts'

/** After this many reads of a clock that stands still, the page is taken to be waiting for it in a loop. */
const PATIENCE_READS = 200_000
const CREEP_MS = 0.001

/** What `performance.now` and `Date` tell the page. */
export class VirtualClock {
  #rate = 1
  #untouched = true
  #epochMs = 0
  #baseMs = 0
  #realBaseMs = 0
  #reads = 0

  /** How fast it runs. At 0 it stands still. */
  get rate(): number {
    return this.#rate
  }

  /** While true, the page reads the browser's own clocks. */
  get untouched(): boolean {
    return this.#untouched
  }

  get now(): number {
    return this.at(realNow())
  }

  at(realMs: number): number {
    if (this.#untouched) return realMs
    return this.#baseMs + Math.max(0, realMs - this.#realBaseMs) * this.#rate
  }

  /** Runs at this rate from now on, from `ms`, and never backwards. */
  set(rate: number, ms = 0): void {
    const realMs = realNow()
    if (this.#untouched) this.#epochMs = Date.now() - realMs
    this.#baseMs = Math.max(ms, this.at(realMs))
    this.#realBaseMs = realMs
    this.#rate = rate
    this.#reads = 0
    this.#untouched = false
  }

  /** Stands still at `ms`, which may be in the past, and at which `Date` gives `dateMs`. */
  startAt(ms: number, dateMs: number): void {
    this.set(0)
    this.#baseMs = ms
    this.#epochMs = dateMs - ms
  }

  /** Goes back to the browser's clocks, unless time would run backwards. */
  release(): void {
    if (this.now > realNow() + 1) return this.set(1)
    this.#rate = 1
    this.#untouched = true
  }

  /** Returns the undos. */
  install(): (() => void)[] {
    const read = (): number => {
      // The creep depends on the count alone, so it is the same in every run.
      if (this.#rate === 0) this.#reads++
      if (this.#reads > PATIENCE_READS) this.#baseMs += CREEP_MS
      return this.now
    }
    const RealDate = Date
    const realToday = RealDate.now.bind(RealDate)
    const today = (): number => (this.#untouched ? realToday() : Math.floor(this.#epochMs + read()))
    const VirtualDate = new Proxy(RealDate, {
      construct: (target, args, derived) => Reflect.construct(target, args.length > 0 ? args : [today()], derived),
      apply: () => new RealDate(today()).toString(),
    })
    const replaceDate = (from: DateConstructor, to: DateConstructor): void => {
      if (globalThis.Date !== from) return
      globalThis.Date = to
      RealDate.prototype.constructor = to
    }
    replaceDate(RealDate, VirtualDate)
    return [
      wrapMethod(performance, 'now', (now) => () => (this.#untouched ? now() : read())),
      wrapMethod(RealDate, 'now', () => today),
      () => replaceDate(VirtualDate, RealDate),
    ]
  }
}
