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

  add({ statements, start, cut, missedHits }: Recording, error?: string): void {
    const known = new Set(this.statements)
    this.statements.push(...statements.filter((statement) => !known.has(statement)))
    if (error !== undefined) this.errors.set(statements[start], error)
    this.cut ||= cut || this.statements.length > 2 * MAX_STATEMENTS
    this.#missedHits += missedHits
  }

  report(otherNotes: readonly string[]): LineStop {
    const { statement, index, statements } = this
    const error = this.errors.get(statement)
    const notes = [
      ...otherNotes,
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
