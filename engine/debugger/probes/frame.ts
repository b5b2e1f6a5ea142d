// One run of a probed body. Its methods are the probes. Those that take a value give it back unchanged.
import type { Reader } from './description.ts'
import { recorder } from './recorder.ts'
import type { ProbeSite, Routine } from './sites.ts'
import type { KeptStatement, RunningCall } from './statements.ts'
import { armed, aside } from './switch.ts'

const NO_VARIABLES: Reader = () => undefined

let clock = 0

export class Frame implements RunningCall {
  readonly routine: Routine
  readonly #sites: readonly ProbeSite[]
  site: ProbeSite | null = null
  reader = NO_VARIABLES
  since = 0
  steps = 0
  suspended = false
  ended = false
  linked = false
  parent: RunningCall | null = null
  kept: KeptStatement | null = null
  caller: KeptStatement | null = null

  constructor(routine: Routine, sites: readonly ProbeSite[]) {
    this.routine = routine
    this.#sites = sites
  }

  get name(): string {
    return this.routine.name
  }

  /** Before each statement. The place is noted even while nothing is armed, since that can change during an `await`. */
  at(index: number, reader = NO_VARIABLES): void {
    const site = this.#sites[index]
    this.site = site
    this.reader = reader
    this.since = ++clock
    this.steps++
    this.suspended = false
    this.kept = null
    if (armed) recorder.reach(this, site)
  }

  /** Before an `await` or a `yield`. */
  suspend(value?: unknown): unknown {
    this.suspended = true
    if (this.linked) recorder.unlink(this)
    return value
  }

  /** After one. */
  resume(value?: unknown): unknown {
    this.suspended = false
    if (armed && this.site) recorder.link(this)
    return value
  }

  /** What a `throw` statement is about to throw. */
  raise(value: unknown): unknown {
    if (this.#watched) aside(() => recorder.throws.raise(this, value, false, clock))
    return value
  }

  /** The same, in a `catch` clause. */
  raiseAgain(value: unknown): unknown {
    if (this.#watched) aside(() => recorder.throws.raise(this, value, true, clock))
    return value
  }

  /** What has been thrown out of the current statement. */
  threw(value: unknown): unknown {
    const awaited = this.suspended
    this.resume()
    if (this.#watched) aside(() => recorder.throws.pass(this, value, awaited, clock))
    return value
  }

  /** The same, when a `catch` clause is about to take it. */
  caught(value: unknown): unknown {
    this.threw(value)
    if (this.#watched) recorder.throws.catch(this)
    return value
  }

  /** In a body with no `catch`: from here on, leaving does not mean that the current statement threw. */
  end(value?: unknown): unknown {
    this.ended = true
    return value
  }

  /** The way out of such a body. */
  leaveOrFail(): void {
    if (this.#watched && !this.suspended) aside(() => recorder.throws.fail(this))
    this.leave()
  }

  leave(): void {
    this.suspended = false
    if (this.linked) recorder.unlink(this)
  }

  get #watched(): boolean {
    return armed === true && recorder.watchesErrors && this.site !== null
  }
}
