import { errorText } from '../../engine/base/text.ts'
import type { Notices } from '../../engine/log/notices.ts'

/** A failure inside the overlay is logged once and shown, and never reaches the game. */
export class Faults {
  readonly #notices: Notices
  #last = ''

  constructor(notices: Notices) {
    this.#notices = notices
  }

  /** Returns undefined if `work` threw. */
  guard<T>(work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      this.report(error)
      return undefined
    }
  }

  report(error: unknown): void {
    const text = `wirehud failed: ${errorText(error)}`
    if (text === this.#last) return
    this.#last = text
    console.error(text, error)
    this.#notices.set('wirehud.fault', text, 'error')
  }

  /** For what cannot be shown on the canvas. */
  warn(text: string): void {
    if (text !== this.#last) console.warn(text)
    this.#last = text
  }
}
