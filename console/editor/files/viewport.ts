import { columnOf } from '../text/columns.ts'
import type { TextBuffer } from '../text/text-buffer.ts'

/** How many columns stay in sight beside the caret. */
const SIDE_MARGIN = 4

/** The part of a document that is in sight. It scrolls by whole lines and cells, and keeps the wheel's fractions. */
export class Viewport {
  top = 0
  left = 0
  rows = 20
  columns = 100
  /** What the next `fit` scrolls to, since the size may change first. */
  #wanted: 'caret' | number | null = null

  get firstLine(): number {
    return Math.round(this.top) + 1
  }

  get firstColumn(): number {
    return Math.round(this.left)
  }

  revealCaret(): void {
    this.#wanted = 'caret'
  }

  /** Brings a line to the middle, unless it is well in sight already. */
  revealLine(line: number): void {
    this.#wanted = line
  }

  /** Takes the size of the window, and scrolls as was asked. */
  fit(buffer: TextBuffer, rows = this.rows, columns = this.columns): void {
    const { caretLine, selection, doc } = buffer
    const row = caretLine.number - this.firstLine
    // The console or a bar may have taken the rows that the caret was in.
    const wanted = this.#wanted ?? (row >= rows && row < this.rows ? 'caret' : null)
    this.rows = rows
    this.columns = columns
    this.#wanted = null
    if (typeof wanted === 'number') {
      if (wanted <= this.firstLine || wanted >= this.firstLine + rows - 1) this.top = wanted - 1 - (rows >> 1)
      this.left = 0
    }
    if (wanted === 'caret' || wanted === caretLine.number) {
      const column = columnOf(caretLine.text, selection.head - caretLine.from)
      this.top = Math.min(caretLine.number - 1, Math.max(this.top, caretLine.number - rows))
      this.left = Math.min(column - SIDE_MARGIN, Math.max(this.left, column + SIDE_MARGIN - columns))
    }
    this.top = Math.max(0, Math.min(this.top, doc.lines - rows))
    this.left = Math.max(0, this.left)
  }

  /** How many columns there are to scroll through: those of the widest line in sight, and those already passed. */
  width({ doc }: TextBuffer): number {
    let widest = 0
    for (let n = this.firstLine; n < this.firstLine + this.rows && n <= doc.lines; n++)
      widest = Math.max(widest, columnOf(doc.line(n).text, Infinity))
    return Math.max(this.firstColumn + this.columns, widest > this.columns ? widest + SIDE_MARGIN : 0)
  }

  scrollSideways(buffer: TextBuffer, cells: number): void {
    this.left = Math.max(0, Math.min(this.left + cells, this.width(buffer) - this.columns))
  }
}
