import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { realNow } from '../../engine/time/real-time.ts'

/** After this many reads of a clock that stands still, the page is taken to be waiting for it in a loop. */
const PATIENCE_READS = 200_000
const CREEP_MS = 0.001

/** What `performance.now` and `Date` tell the page. */
export class VirtualClock {
  /** How fast it runs. At 0 it stands still. */
  rate = 1
  readonly #epochMs: number
  #baseMs: number
  #realBaseMs = realNow()
  #reads = 0

  constructor(startMs: number, epochMs: number) {
    this.#baseMs = startMs
    this.#epochMs = epochMs - startMs
  }

  get ahead(): boolean {
    return this.#baseMs > this.#realBaseMs + 1
  }

  at(realMs: number): number {
    return this.#baseMs + Math.max(0, realMs - this.#realBaseMs) * this.rate
  }

  /** Runs at this rate from now on, from `ms`, and never backwards. */
  set(rate: number, ms = 0): void {
    const realMs = realNow()
    this.#baseMs = Math.max(ms, this.at(realMs))
    this.#realBaseMs = realMs
    this.rate = rate
    this.#reads = 0
  }

  /** Returns the undos. */
  install(): (() => void)[] {
    const read = (): number => {
      // The creep depends on the count alone, so it is the same in every run.
      if (this.rate === 0 && ++this.#reads > PATIENCE_READS) this.#baseMs += CREEP_MS
      return this.at(realNow())
    }
    const today = (): number => Math.floor(this.#epochMs + read())
    const RealDate = Date
    const VirtualDate = new Proxy(RealDate, {
      construct: (target, args, derived) => Reflect.construct(target, args.length > 0 ? args : [today()], derived),
      apply: () => new RealDate(today()).toString(),
    })
    window.Date = VirtualDate
    return [
      wrapMethod(performance, 'now', () => read),
      wrapMethod(RealDate, 'now', () => today),
      () => {
        if (window.Date === VirtualDate) window.Date = RealDate
      },
    ]
  }
}
