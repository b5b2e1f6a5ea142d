// Where values were thrown. A value keeps its first place for as long as it is on its way up.
import type { Recording } from '../recording.ts'
import { IN_FULL, withCallers, type KeptStatement, type RunningCall, type StatementKeeper } from './statements.ts'

const MAX_THROWS = 32

interface Throw {
  readonly value: unknown
  readonly statement: KeptStatement
  /** When it was last seen on its way, on the clock of `RunningCall.since`. */
  seen: number
  caught: boolean
}

export class Throws {
  readonly #keeper: StatementKeeper
  /** The oldest first. */
  readonly #recent = new Map<unknown, Throw>()
  /** The last that went through each call, whose `catch` or `finally` may pass it on. */
  readonly #through = new WeakMap<RunningCall, Throw>()
  /** A top level cannot be put in a `try`, so one that failed is known only by its never having ended. */
  #failedTopLevel: KeptStatement | null = null

  constructor(keeper: StatementKeeper) {
    this.#keeper = keeper
  }

  /** A `throw` statement. One in a `catch` clause that throws what was caught only passes it on. */
  raise(call: RunningCall, value: unknown, inCatch: boolean, now: number): void {
    const last = this.#through.get(call)
    this.#note(call, value, inCatch && last && Object.is(last.value, value) ? last : undefined, now)
  }

  /** The value has come out of the statement that a call is at. `awaited` says that it came by a promise. */
  pass(call: RunningCall, value: unknown, awaited: boolean, now: number): void {
    const recent = this.#recent.get(value)
    const last = this.#through.get(call)
    if (recent && !recent.caught && (awaited || recent.seen >= call.since)) this.#note(call, value, recent, now)
    else this.#note(call, value, last && !last.caught && Object.is(last.value, value) ? last : undefined, now)
  }

  /** A `catch` clause has taken what last came out of a statement of this call. */
  catch(call: RunningCall): void {
    const last = this.#through.get(call)
    if (last) last.caught = true
  }

  failTopLevel(call: RunningCall): void {
    this.#failedTopLevel = this.#keeper.keep(call, IN_FULL)
  }

  clear(): void {
    this.#recent.clear()
    this.#failedTopLevel = null
  }

  recordingOf(value: unknown): Recording | null {
    const recent = this.#recent.get(value)
    const statement = recent && !recent.caught ? recent.statement : this.#topLevelThatThrew(value)
    if (!statement) return null
    const statements = withCallers([statement])
    return { statements, start: statements.length - 1, cut: false, missedHits: 0 }
  }

  #topLevelThatThrew(value: unknown): KeptStatement | null {
    const statement = this.#failedTopLevel
    if (!statement || !(value instanceof Error)) return null
    const fileName = statement.site.script.path.split('/').at(-1)!
    if (!value.stack?.includes(fileName)) return null
    this.#failedTopLevel = null
    this.#recent.set(value, { value, statement, seen: 0, caught: false })
    return statement
  }

  #note(call: RunningCall, value: unknown, known: Throw | undefined, now: number): void {
    const thrown = known ?? { value, statement: this.#keeper.keep(call, IN_FULL), seen: now, caught: false }
    thrown.seen = now
    thrown.caught = false
    this.#through.set(call, thrown)
    this.#recent.delete(value)
    this.#recent.set(value, thrown)
    if (this.#recent.size > MAX_THROWS) this.#recent.delete(this.#recent.keys().next().value)
  }
}
