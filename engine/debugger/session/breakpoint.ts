import { errorText } from '../../base/text.ts'
import type { Breakpoint } from '../line-debugger.ts'
import { type Script, type Site, type Statement, stoppedInCaller, type Trap } from '../recording.ts'
import { compileAt, liveVariables, recordedVariables, type Variables } from './expressions.ts'

export interface BreakpointFields {
  readonly line: number
  readonly condition: string
  readonly fromHit: number
  /** Whether an edit has deleted its line. */
  readonly deleted: boolean
}

type Condition = (variables: Variables) => unknown

/** The statements that a breakpoint on this line stops at: the first of each function, since a callback may share a line. */
export function sitesOn({ sites }: Script, line: number): Site[] {
  const onLine = sites.filter((site) => site.line === line)
  return onLine.filter((site) => onLine.find(({ routine }) => routine === site.routine) === site)
}

/** One breakpoint, with its count of hits. */
export class LineBreakpoint implements BreakpointFields {
  readonly file: string
  readonly condition: string
  readonly fromHit: number
  line: number
  deleted: boolean
  /** Why its condition could not be read, or ''. That stops the game, so that it is seen. */
  failure = ''
  #hits = 0
  #problem = 'its file has not loaded'
  /** Those of the file's earlier versions too, since their functions may still be called. */
  readonly #sites = new Map<Site, Condition>()
  readonly #verdicts = new WeakMap<Statement, boolean>()

  constructor(file: string, { line, condition, fromHit, deleted }: BreakpointFields) {
    this.file = file
    this.line = line
    this.condition = condition
    this.fromHit = fromHit
    this.deleted = deleted
  }

  get report(): Breakpoint {
    const { file, line, condition, fromHit } = this
    return { file, line, condition, fromHit, hits: this.#hits, problem: this.#problem }
  }

  get traps(): [Site, Trap][] {
    return [...this.#sites].map(([site, holds]) => [site, (read) => this.#reached(holds, liveVariables(read))])
  }

  /** Finds its statement in a version of its file. */
  bind(script: Script): void {
    const sites = this.deleted ? [] : sitesOn(script, this.line)
    let problem = this.deleted ? 'its line was deleted' : 'no statement starts on its line'
    for (const site of sites) {
      try {
        this.#sites.set(site, this.condition ? compileAt(site, this.condition) : () => true)
      } catch (error) {
        problem = errorText(error)
      }
    }
    this.#problem = sites.some((site) => this.#sites.has(site)) ? '' : problem
  }

  /** Takes note of a statement that ran while it was set. */
  recorded(statement: Statement): void {
    if (this.#sites.has(statement.site)) this.#verdicts.set(statement, statement.hit)
  }

  /** One that was set during the stop is judged on the recorded values. */
  stopsAt(statement: Statement): boolean {
    const holds = this.#sites.get(statement.site)
    if (!holds || statement.underWay || stoppedInCaller(statement.site, statement.caller?.site, this.#sites))
      return false
    if (!this.#verdicts.has(statement))
      this.#verdicts.set(statement, this.#reached(holds, recordedVariables(statement)))
    return this.#verdicts.get(statement)!
  }

  #reached(holds: Condition, variables: Variables): boolean {
    try {
      if (!holds(variables)) return false
    } catch (error) {
      this.failure = errorText(error)
      return true
    }
    this.#hits++
    return this.#hits >= this.fromHit
  }
}
