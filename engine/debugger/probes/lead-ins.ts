// The statements before a hit. They are kept in the calls that have a trap, so that `step back` has somewhere to go.
import { BRIEFLY, type KeptStatement, type RunningCall, type StatementKeeper } from './statements.ts'

const MAX_OF_A_CALL = 300
const MAX_IN_A_RECORDING = 1000
/** A breakpoint with a condition may wait for minutes in a hot function. */
const MAX_IN_A_TASK = 5000

interface LeadIn {
  readonly statements: KeptStatement[]
  /** The call's `steps` at the last of them. */
  steps: number
}

export class LeadIns {
  readonly #keeper: StatementKeeper
  readonly #ofCalls = new WeakMap<RunningCall, LeadIn>()
  #spent = 0

  constructor(keeper: StatementKeeper) {
    this.#keeper = keeper
  }

  get affordable(): boolean {
    return this.#spent < MAX_IN_A_TASK
  }

  endTask(): void {
    this.#spent = 0
  }

  /** Keeps the statement that a call is at. */
  extend(call: RunningCall): void {
    const before = this.#keeper.count
    call.kept = this.#keeper.keep(call, BRIEFLY)
    this.#spent += this.#keeper.count - before

    const statements = this.#upTo(call, call.steps - 1)
    statements.push(call.kept)
    if (statements.length > MAX_OF_A_CALL) statements.shift()
    this.#ofCalls.set(call, { statements, steps: call.steps })
  }

  /** What led to the statement that a call is at, in it and in its callers. */
  before(call: RunningCall): KeptStatement[] {
    const statements = [...this.#upTo(call, call.steps - 1)]
    for (let outer = call.parent; outer; outer = outer.parent) statements.push(...this.#upTo(outer, outer.steps))
    return statements.sort((a, b) => a.order - b.order).slice(-MAX_IN_A_RECORDING)
  }

  /** Gives nothing if a statement was missed since, for a step back must not jump over one. */
  #upTo(call: RunningCall, steps: number): KeptStatement[] {
    const leadIn = this.#ofCalls.get(call)
    return leadIn?.steps === steps ? leadIn.statements : []
  }
}
