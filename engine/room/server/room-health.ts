import { errorText } from '../../base/text.ts'
import { realNow } from '../../time/real-time.ts'
import type { Status } from '../messages.ts'

const TIMED_TICKS = 60
const KEPT_ERRORS = 5
const MAX_ERROR_LENGTH = 300

/** How long a room's ticks take, and what has been thrown in it. */
export class RoomHealth {
  errorCount = 0
  /** The latest distinct messages, the oldest first. */
  errors: readonly string[] = []
  readonly #ticksMs: number[] = []
  #ticks = 0
  #startMs = 0

  get tickMs(): Status['tickMs'] {
    const times = this.#ticksMs
    if (times.length === 0) return null
    return { mean: times.reduce((sum, ms) => sum + ms) / times.length, worst: Math.max(...times) }
  }

  tickStarted(): void {
    this.#startMs = realNow()
  }

  tickEnded(): void {
    this.#ticksMs[this.#ticks % TIMED_TICKS] = realNow() - this.#startMs
    this.#ticks++
  }

  /** Counts an error, and returns whether its text is new. */
  count(thrower: string, error: unknown): boolean {
    const text = `${thrower} threw: ${errorText(error)}`.slice(0, MAX_ERROR_LENGTH)
    this.errorCount++
    if (this.errors.includes(text)) return false
    this.errors = [...this.errors, text].slice(-KEPT_ERRORS)
    return true
  }
}
