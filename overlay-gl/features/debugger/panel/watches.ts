import { inspect } from '../../../../engine/base/inspect.ts'
import { errorText } from '../../../../engine/base/text.ts'
import type { LineDebugger } from '../../../../engine/debugger/line-debugger.ts'

const MAX_WATCHES = 8
const MAX_TEXT_LENGTH = 400

export interface Watch {
  readonly expression: string
  /** Its value, or why it has none. */
  readonly text: string
  readonly failed: boolean
}

/** Expressions that are read again at each stop, in the selected frame. */
export class Watches {
  readonly #debugger: LineDebugger
  #expressions: readonly string[] = []
  #list: readonly Watch[] = []
  /** The stop and the frame that `#list` was read at. */
  #readAt: string | null = null

  constructor(lineDebugger: LineDebugger) {
    this.#debugger = lineDebugger
  }

  get list(): readonly Watch[] {
    const { stop, sequence, frame } = this.#debugger
    const at = stop ? `${sequence} ${frame}` : ''
    if (at !== this.#readAt) this.#list = this.#expressions.map((expression) => this.#read(expression))
    this.#readAt = at
    return this.#list
  }

  add(expression: string): void {
    if (this.#expressions.includes(expression)) return
    if (this.#expressions.length === MAX_WATCHES)
      throw new Error(`the list holds ${MAX_WATCHES} watches. Remove one, or type print ${expression}`)
    this.#expressions = [...this.#expressions, expression]
    this.#readAt = null
  }

  remove(expression: string): void {
    this.#expressions = this.#expressions.filter((other) => other !== expression)
    this.#readAt = null
  }

  #read(expression: string): Watch {
    if (!this.#debugger.stop) return { expression, text: 'not stopped', failed: true }
    try {
      return { expression, text: inspect(this.#debugger.evaluate(expression), MAX_TEXT_LENGTH), failed: false }
    } catch (error) {
      return { expression, text: errorText(error), failed: true }
    }
  }
}
