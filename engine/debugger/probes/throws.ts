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

/** Whether an error's stack passes through a statement's file. */
const cameFrom = (value: unknown, { site }: KeptStatement): boolean =>
  value instanceof Error && Boolean(value.stack?.includes(site.script.path.split('/').at(-1)!))

export class Throws {
  readonly #keeper: StatementKeeper
  /** The oldest first. */
  readonly #recent = new Map<unknown, Throw>()
  /** The last that went through each call, whose `catch` or `finally` may pass it on. */
  readonly #through = new WeakMap<RunningCall, Throw>()
  /** The last statement that threw something which no probe saw. */
  #failed: Pick<Throw, 'statement' | 'seen'> | null = null
  #lastSeen = -1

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
    const recent = this.#onItsWay(value)
    const last = this.#through.get(call)
    if (recent && (awaited || recent.seen >= call.since)) this.#note(call, value, recent, now)
    else this.#note(call, value, last && !last.caught && Object.is(last.value, value) ? last : undefined, now)
  }

  /** A `catch` clause has taken what last came out of a statement of this call. */
  catch(call: RunningCall): void {
    const last = this.#through.get(call)
    if (last) last.caught = true
  }

  /** A body with no `catch` has been left. That is a top level, or a call that can wait and began unarmed. */
  fail(call: RunningCall): void {
    if (call.ended || this.#lastSeen >= call.since) return
    this.#failed = { statement: this.#keeper.keep(call, IN_FULL), seen: call.since }
  }

  clear(): void {
    this.#recent.clear()
    this.#failed = null
  }

  recordingOf(value: unknown): Recording | null {
    const thrown = this.#onItsWay(value)
    if (!thrown) return null
    const statements = withCallers([thrown.statement])
    return { statements, start: statements.length - 1, cut: false, missedHits: 0 }
  }

  #onItsWay(value: unknown): Throw | undefined {
    const failed = this.#failed
    if (failed && !this.#recent.has(value) && cameFrom(value, failed.statement)) {
      this.#failed = null
      this.#recent.set(value, { ...failed, value, caught: false })
    }
    const thrown = this.#recent.get(value)
    return thrown?.caught ? undefined : thrown
  }

  #note(call: RunningCall, value: unknown, known: Throw | undefined, now: number): void {
    const thrown = known ?? { value, statement: this.#keeper.keep(call, IN_FULL), seen: now, caught: false }
    this.#lastSeen = now
    thrown.seen = now
    thrown.caught = false
    this.#through.set(call, thrown)
    this.#recent.delete(value)
    this.#recent.set(value, thrown)
    if (this.#recent.size > MAX_THROWS) this.#recent.delete(this.#recent.keys().next().value)
  }
}
