import type { Line } from '@codemirror/state'
import { PARSE_MS } from '../../../../console/editor/editor.ts'
import { bracketsAt } from '../../../../console/editor/text/brackets.ts'
import { characterCells, characterEnd, columnOf, offsetAt } from '../../../../console/editor/text/columns.ts'
import { readWords } from '../../../../console/editor/text/words.ts'
import { cellsOf } from '../../../../console/text-cells.ts'
import { theme } from '../../../ui/theme.ts'
import type { ViewContext } from './context.ts'
import type { Grid } from './grid.ts'
import { CODE_COLORS } from './palette.ts'

/** Of the lines in sight, this many characters are coloured. Only generated code has more. */
const MAX_COLORED = 50_000

/** What was worked out for one paint, and holds while `key` does. */
interface Colors {
  readonly key: readonly unknown[]
  readonly tokens: Uint8Array
  readonly brackets: readonly number[]
}

/** Paints the code, with its matches, selection, brackets and caret. */
export class CodeView {
  readonly #context: ViewContext
  #colors: Colors | null = null

  constructor(context: ViewContext) {
    this.#context = context
  }

  paint(grid: Grid): void {
    const { surface, editor } = this.#context
    const { cell, line: height } = surface.metrics
    const { buffer } = grid.tab
    const { doc } = buffer
    const from = doc.line(grid.firstLine).from
    const to = Math.min(doc.line(grid.lastLine).to, from + MAX_COLORED)
    const { tokens, brackets } = this.#colorsOf(grid, from, to)

    this.#paintRange(grid, buffer.from, buffer.to, this.#context.hasKeys() ? theme.selection : theme.control, 255)
    if (editor.bar?.marksMatches) this.#paintMatches(grid)
    for (const at of this.#context.hasKeys() ? brackets : []) {
      const point = grid.pointOf(at)
      if (point) surface.outline(point.x, point.y, cell, height, theme.dim)
    }
    for (let number = grid.firstLine; number <= grid.lastLine; number++)
      this.#paintLine(grid, doc.line(number), tokens, from)
    this.#paintCaret(grid)
  }

  #colorsOf({ tab: { buffer, syntax } }: Grid, from: number, to: number): Colors {
    const { doc, selection } = buffer
    // A golden is taken from one paint, so that paint must have all of the colours.
    const budget = this.#context.golden ? Infinity : PARSE_MS
    if (!syntax.advance(doc, to, budget) || !readWords(doc, budget)) this.#context.paintAgain()
    const key = [doc, syntax.tree, from, to, selection]
    if (!this.#colors?.key.every((part, i) => part === key[i])) {
      const brackets = buffer.from === buffer.to ? bracketsAt(doc, selection.head, syntax.isCode) : []
      this.#colors = { key, tokens: syntax.tokens(from, to), brackets }
    }
    return this.#colors
  }

  #paintMatches(grid: Grid): void {
    const { finder } = this.#context.editor
    const { doc } = grid.tab.buffer
    const starts = finder.matches(doc)
    const { length } = finder.query
    let next = 0
    for (let number = grid.firstLine; number <= grid.lastLine; number++) {
      const { text, from } = doc.line(number)
      const left = from + offsetAt(text, grid.firstColumn, true)
      const right = from + offsetAt(text, grid.firstColumn + grid.columns, true)
      for (; next < starts.length && starts[next] < right; next++)
        if (starts[next] + length > left) this.#paintRange(grid, starts[next], starts[next] + length, theme.warning, 60)
    }
  }

  /** A line break in the range shows as one more cell. */
  #paintRange(grid: Grid, from: number, to: number, rgb: number, alpha: number): void {
    if (from === to) return
    const { surface } = this.#context
    const { doc } = grid.tab.buffer
    const last = Math.min(grid.lastLine, doc.lineAt(to).number)
    for (let number = Math.max(grid.firstLine, doc.lineAt(from).number); number <= last; number++) {
      const line = doc.line(number)
      const left = grid.xOf(columnOf(line.text, from - line.from))
      const right = grid.xOf(columnOf(line.text, to - line.from) + (to > line.to ? 1 : 0))
      surface.rect(left, grid.yOf(number), right - left, surface.metrics.line, rgb, alpha)
    }
  }

  #paintLine(grid: Grid, { text, from, number }: Line, tokens: Uint8Array, tokensFrom: number): void {
    const { surface } = this.#context
    const y = grid.yOf(number)
    const lastColumn = grid.firstColumn + grid.columns
    let column = 0
    let offset = 0
    while (offset < text.length && column < lastColumn) {
      const end = characterEnd(text, offset)
      const cells = characterCells(text, offset, end, column)
      const character = text.slice(offset, end)
      if (column >= grid.firstColumn && column + cells <= lastColumn && character !== ' ' && character !== '\t') {
        const visible = character.charCodeAt(0) > 32 && cellsOf(character) > 0
        if (visible) surface.text(character, grid.xOf(column), y, CODE_COLORS[tokens[from + offset - tokensFrom] ?? 0])
        else surface.text('□', grid.xOf(column), y, theme.error)
      }
      column += cells
      offset = end
    }
  }

  /** The caret does not blink, so an idle game is not woken for it. */
  #paintCaret(grid: Grid): void {
    const context = this.#context
    const { surface } = context
    const { line, cell, hairline } = surface.metrics
    const point = grid.pointOf(grid.tab.buffer.selection.head)
    if (!point || !context.hasKeys() || context.editor.activeBar) return
    const { x, y } = point
    const cells = Math.min(cellsOf(context.composing()), (grid.xOf(Infinity) - x) / cell)
    surface.rect(x, y, cells * cell, line, theme.raised)
    surface.rect(x, y + line - hairline, cells * cell, hairline, theme.text)
    surface.text(context.composing(), x, y, theme.text, cells)
    surface.rect(x + cells * cell, y, surface.metrics.px(1.5), line, theme.accent)
  }
}
