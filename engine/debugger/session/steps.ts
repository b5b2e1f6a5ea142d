// Where each step leads in a list of recorded statements. Calls are told apart by identity, and not by depth alone.
import type { StepKind } from '../line-debugger.ts'
import type { Call, Statement } from '../recording.ts'

/** A statement and its callers', the innermost first. */
export function stackOf(statement: Statement): Statement[] {
  const stack = [statement]
  for (let { caller } = statement; caller; caller = caller.caller) stack.push(caller)
  return stack
}

const depthOf = (statement: Statement): number => stackOf(statement).length

/** The index of a recorded statement, or a call that has yet to go on, or 'none' if the step leaves the recording. */
export type StepTarget = number | Call | 'none'

function stepBack(statements: readonly Statement[], from: number): StepTarget {
  const here = statements[from]
  const depth = depthOf(here)
  // Other code may have run during an await.
  const own = statements.findLastIndex((each, i) => i < from && each.call === here.call)
  const index = own >= 0 ? own : statements.findLastIndex((each, i) => i < from && depthOf(each) <= depth)
  return index >= 0 ? index : 'none'
}

export function stepTarget(statements: readonly Statement[], from: number, kind: StepKind): StepTarget {
  if (kind === 'back') return stepBack(statements, from)
  const here = statements[from]
  const next = (test: (statement: Statement) => boolean): number | undefined => {
    const index = statements.findIndex((each, i) => i > from && !each.underWay && test(each))
    return index >= 0 ? index : undefined
  }
  const inside = (statement: Statement, call: Call): boolean => stackOf(statement).some((each) => each.call === call)
  /** A call that waits is followed past its await, whatever runs meanwhile. */
  const goOn = (call: Call): StepTarget | undefined =>
    next((each) => each.call === call) ?? (call.suspended ? call : undefined)

  if (kind === 'out') {
    for (const { call } of stackOf(here).slice(1)) {
      const target = goOn(call)
      if (target !== undefined) return target
    }
    const { call: outermost } = stackOf(here).at(-1)!
    return next((each) => !inside(each, outermost)) ?? 'none'
  }
  const following = next(() => true)
  if (kind === 'in' && following !== undefined && inside(statements[following], here.call)) return following
  return goOn(here.call) ?? next((each) => kind === 'in' || !inside(each, here.call)) ?? 'none'
}
