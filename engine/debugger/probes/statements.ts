// Keeps a statement: its variables as they are now, and the statements that it runs under.
import { keepQuickly, UNSET, type KeepLimits } from '../kept-value.ts'
import type { Call, Statement, Variable } from '../recording.ts'
import type { Reader } from './description.ts'
import type { ProbeSite, Routine } from './sites.ts'

export interface KeptStatement extends Statement {
  readonly caller: KeptStatement | null
  /** Rises with each statement that is kept. */
  readonly order: number
}

/** What the recorder knows of a call. */
export interface RunningCall extends Call {
  readonly routine: Routine
  /** The statement that it is at. */
  readonly site: ProbeSite | null
  readonly reader: Reader
  /** When it reached that statement, on a clock that counts all statements. */
  readonly since: number
  /** How many statements it has reached. */
  readonly steps: number
  /** Whether it may have left the statement that failed, or has not failed at all. */
  readonly ended: boolean
  /** Whether it is on the stack, and what is under it there. */
  linked: boolean
  parent: RunningCall | null
  /** Its current statement, if that is in its lead-in or in the recording. */
  kept: KeptStatement | null
  /** The statement that it runs under, once that has been kept. */
  caller: KeptStatement | null
}

/** `values` is shared among a statement's variables. */
export const BRIEFLY: KeepLimits = { depth: 2, fields: 16, values: 64 }
export const IN_FULL: KeepLimits = { depth: 4, fields: 64, values: 2000 }

/** However many variables there are, each may open one level. */
const LEAST_SHARE = 2
const MAX_CALLERS = 200
const NO_VALUE = Symbol('no value')

function keepVariables(site: ProbeSite, reader: Reader, limits: KeepLimits): Variable[] {
  const slots = site.kept
  const values = slots.map((slot) => {
    try {
      return site.isUnset(slot) ? NO_VALUE : site.view.read(slot, reader)
    } catch {
      return NO_VALUE
    }
  })
  const objects = values.filter((value) => typeof value === 'object' && value !== null).length
  const share = { ...limits, values: Math.max(LEAST_SHARE, Math.floor(limits.values / Math.max(1, objects))) }
  const variables: Variable[] = []
  for (let i = 0; i < slots.length; i++) {
    const { name, scope, kind } = slots[i]
    const value = values[i]
    if (kind === 'this' && (value === undefined || value === NO_VALUE)) continue
    if (kind === 'import' && typeof value === 'function') continue
    variables.push({ name, scope, value: value === NO_VALUE ? UNSET : keepQuickly(value, share) })
  }
  return variables
}

export class StatementKeeper {
  /** How many statements have been kept. */
  count = 0
  readonly #world: () => unknown

  constructor(world: () => unknown) {
    this.#world = world
  }

  /** The statement that a call is at. Callers that were not kept before are kept first, as they stand now. */
  keep(call: RunningCall, limits: KeepLimits, hit = false): KeptStatement {
    const lacking = [call]
    for (let inner = call; inner.parent && lacking.length <= MAX_CALLERS; inner = inner.parent) {
      inner.caller ??= inner.parent.kept
      if (inner.caller) break
      lacking.push(inner.parent)
    }
    for (let i = lacking.length - 1; i > 0; i--) lacking[i - 1].caller = this.#one(lacking[i], BRIEFLY, false, true)
    return this.#one(call, limits, hit, false)
  }

  #one(call: RunningCall, limits: KeepLimits, hit: boolean, underWay: boolean): KeptStatement {
    const site = call.site!
    const variables = keepVariables(site, call.reader, limits)
    // The world from before a statement that is under way is gone.
    const world = underWay ? null : this.#world()
    return { site, call, caller: call.caller, variables, hit, underWay, world, order: this.count++ }
  }
}

/** A statement has entered a recording with its callers. Further calls that those make belong to the same entries. */
export function markKept(call: RunningCall, statement: KeptStatement): void {
  call.kept = statement
  for (let inner = call; inner.parent && inner.parent.kept !== inner.caller; inner = inner.parent)
    inner.parent.kept = inner.caller
}

/** These statements and all that they ran under, in the order that they were kept. */
export function withCallers(statements: readonly KeptStatement[]): KeptStatement[] {
  const all = new Set(statements)
  for (const { caller } of all) if (caller) all.add(caller)
  return [...all].sort((a, b) => a.order - b.order)
}
