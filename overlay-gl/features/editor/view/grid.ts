import type { Tab } from '../../../../console/editor/files/tab.ts'
import { columnOf, offsetAt } from '../../../../console/editor/text/columns.ts'
import type { Box } from '../../../ui/hit-map.ts'
import type { Metrics } from '../../../ui/theme.ts'

const MIN_DIGITS = 3

/** Where a tab's lines and characters lie in one paint, in device pixels. It also scrolls the tab as was asked. */
export class Grid {
  readonly tab: Tab
  readonly area: Box
  /** Where the change markers' column ends, and where the code starts. The breakpoints and numbers lie between. */
  readonly gutterX: number
  readonly codeX: number
  readonly firstLine: number
  readonly lastLine: number
  readonly firstColumn: number
  readonly columns: number
  readonly #cell: number
  readonly #line: number

  constructor(tab: Tab, area: Box, { cell, line, padding }: Metrics) {
    const { buffer, viewport } = tab
    const digits = Math.max(MIN_DIGITS, String(buffer.doc.lines).length)
    this.tab = tab
    this.area = area
    this.#cell = cell
    this.#line = line
    this.gutterX = area.x + padding
    this.codeX = this.gutterX + (digits + 4) * cell
    this.columns = Math.max(1, Math.floor((area.x + area.width - padding - this.codeX) / cell))
    viewport.fit(buffer, Math.max(1, Math.floor(area.height / line)), this.columns)
    this.firstLine = viewport.firstLine
    this.lastLine = Math.min(buffer.doc.lines, this.firstLine + viewport.rows - 1)
    this.firstColumn = viewport.firstColumn
  }

  shows(line: number): boolean {
    return line >= this.firstLine && line <= this.lastLine
  }

  yOf(line: number): number {
    return this.area.y + (line - this.firstLine) * this.#line
  }

  /** A column out of sight gives the nearest edge. */
  xOf(column: number): number {
    return this.codeX + Math.max(0, Math.min(this.columns, column - this.firstColumn)) * this.#cell
  }

  /** Null if it is out of sight. */
  pointOf(at: number): { x: number; y: number } | null {
    const { number, text, from } = this.tab.buffer.doc.lineAt(at)
    if (!this.shows(number)) return null
    const column = columnOf(text, at - from)
    if (column < this.firstColumn || column > this.firstColumn + this.columns) return null
    return { x: this.xOf(column), y: this.yOf(number) }
  }

  /** It may lie outside the document. */
  lineAt(y: number): number {
    return this.firstLine + Math.floor((y - this.area.y) / this.#line)
  }

  /** The nearest place between characters. With `under`, the start of the character at the point. */
  placeAt(x: number, y: number, under = false): number {
    const { buffer } = this.tab
    if (this.lineAt(y) > buffer.doc.lines) return buffer.doc.length
    const { text, from } = buffer.line(this.lineAt(y))
    return from + offsetAt(text, this.firstColumn + (x - this.codeX) / this.#cell, under)
  }
}
