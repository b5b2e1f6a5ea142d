import { countText, plural } from '../../base/text.ts'
import type { LineStop } from '../line-debugger.ts'
import { type Call, MAX_STATEMENTS, type Recording, type Statement } from '../recording.ts'
import { stackOf } from './steps.ts'

/**
 * What was recorded during one stop, and the place in it. A pause does not hold everything, so code that runs
 * meanwhile, such as the rest of an async function, may add further recordings.
 */
export class Stop {
  readonly statements: Statement[] = []
  /** The message of what each statement threw. */
  readonly errors = new Map<Statement, string>()
  index: number
  reason: LineStop['reason']
  /** Whether statements are missing after the last. */
  cut = false
  #missedHits = 0
  /** How many statements that were left out lie between this one and the one that the user came from. */
  #passed = 0
  readonly #gaps = new Map<Statement, number>()
  readonly #firstLength: number

  constructor(recording: Recording, reason: LineStop['reason'], error?: string) {
    this.add(recording, error)
    this.index = recording.start
    this.reason = reason
    this.#firstLength = recording.statements.length
  }

  get statement(): Statement {
    return this.statements[this.index]
  }

  /** The calls whose next statements would still be recorded. */
  get waitingCalls(): Set<Call> {
    return new Set(this.cut ? [] : this.statements.map(({ call }) => call).filter((call) => call.suspended))
  }

  add({ statements, start, gaps = new Map(), cut, missedHits }: Recording, error?: string): void {
    const known = new Set(this.statements)
    this.statements.push(...statements.filter((statement) => !known.has(statement)))
    if (error !== undefined) this.errors.set(statements[start], error)
    for (const [statement, count] of gaps) this.#gaps.set(statement, count)
    this.cut ||= cut || this.statements.length > 2 * MAX_STATEMENTS
    this.#missedHits += missedHits
  }

  moveTo(index: number, reason: LineStop['reason']): void {
    const between = this.statements.slice(Math.min(index, this.index) + 1, Math.max(index, this.index) + 1)
    this.#passed = between.reduce((sum, statement) => sum + (this.#gaps.get(statement) ?? 0), 0)
    this.index = index
    this.reason = reason
  }

  report(otherNotes: readonly string[]): LineStop {
    const { statement, index, statements } = this
    const error = this.errors.get(statement)
    const notes = [
      ...otherNotes,
      statement.underWay && 'This line had begun: its values are those at the time of its call.',
      this.#passed > 0 && `The recording was full, and lacks ${plural(this.#passed, 'statement')} on the way here.`,
      this.cut && `The recording was cut after ${countText(statements.length)} statements.`,
      this.#missedHits > 0 && `${plural(this.#missedHits, 'later hit')} in this frame could not be recorded.`,
      index >= this.#firstLength &&
        error === undefined &&
        'This ran during the stop, in code that a pause does not hold.',
    ]
    return {
      reason: error === undefined ? this.reason : 'error',
      file: statement.site.script.path,
      line: statement.site.line,
      text: statement.site.script.text,
      frames: stackOf(statement).map(({ call, site }) => ({
        name: call.name,
        file: site.script.path,
        line: site.line,
      })),
      error: error ?? '',
      position: index + 1,
      length: statements.length,
      notes: notes.filter((note) => note !== false),
      world: statement.world,
    }
  }
}
