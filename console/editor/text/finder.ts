import type { Text } from '@codemirror/state'
import type { Direction } from './motions.ts'
import type { TextBuffer } from './text-buffer.ts'

/** Finds and replaces plain text. */
export class Finder {
  query = ''
  matchCase = false
  #found: { doc: Text; pattern: string; starts: number[] } | null = null

  /** Where each match starts. All have the length of the query. */
  matches(doc: Text): readonly number[] {
    if (this.query === '') return []
    const expression = new RegExp(this.query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), this.matchCase ? 'g' : 'gi')
    const pattern = String(expression)
    if (this.#found?.doc !== doc || this.#found.pattern !== pattern)
      this.#found = { doc, pattern, starts: Array.from(doc.toString().matchAll(expression), ({ index }) => index) }
    return this.#found.starts
  }

  /** Which match is selected, or -1. */
  indexIn({ doc, from, to }: TextBuffer): number {
    return to - from === this.query.length ? this.matches(doc).indexOf(from) : -1
  }

  /** Selects the first match from `at` on, or the last before it, and goes round the file's ends. */
  select(buffer: TextBuffer, by: Direction, at = by > 0 ? buffer.to : buffer.from): void {
    const starts = this.matches(buffer.doc)
    if (starts.length === 0) return
    const start =
      by > 0
        ? (starts.find((each) => each >= at) ?? starts[0])
        : (starts.findLast((each) => each < at) ?? starts.at(-1)!)
    buffer.select(start, start + this.query.length)
  }

  /** Replaces the selected match, if there is one, and selects the next. */
  replace(buffer: TextBuffer, text: string): void {
    if (this.indexIn(buffer) >= 0) buffer.replace(text)
    this.select(buffer, 1)
  }

  /** One undo step. Returns how many it replaced. */
  replaceAll(buffer: TextBuffer, insert: string): number {
    const starts = this.matches(buffer.doc)
    buffer.edit(starts.map((from) => ({ from, to: from + this.query.length, insert })))
    return starts.length
  }
}
