import type { LineEditor } from '../../console/line-editor.ts'
import type { Prompt } from '../../console/prompt.ts'
import type { OutputLine } from '../../console/scrollback.ts'
import type { Surface } from './surface.ts'
import { cellsOf, fitCells, wrapText } from './text-cells.ts'
import { theme } from './theme.ts'

const COLORS = { input: theme.dim, reply: theme.text, error: theme.error }
const MIN_ROWS = 4
const MAX_HEIGHT_SHARE = 0.5
const MAX_CHOICES = 8

/** Paints the console across the foot of the canvas. It grows with its output, up to half the height. */
export class ConsoleView {
  /** How many rows of output fit, for paging. */
  pageRows = MIN_ROWS
  readonly #surface: Surface
  readonly #prompt: Prompt
  readonly #masked: boolean
  #rows: OutputLine[] = []
  #wrappedLines: unknown
  #wrappedCells = 0

  constructor(surface: Surface, prompt: Prompt, masked: boolean) {
    this.#surface = surface
    this.#prompt = prompt
    this.#masked = masked
  }

  get #margin(): number {
    return this.#surface.metrics.px(12)
  }

  get #cells(): number {
    return Math.max(4, Math.floor((this.#surface.width - 2 * this.#margin) / this.#surface.metrics.cell))
  }

  /** Works out this paint's rows, and returns the y of the console's top edge. */
  measure(): number {
    const { lines } = this.#prompt.scrollback
    const { height, metrics } = this.#surface
    if (lines !== this.#wrappedLines || this.#cells !== this.#wrappedCells) {
      this.#wrappedLines = lines
      this.#wrappedCells = this.#cells
      this.#rows = lines.flatMap(({ kind, text }) => wrapText(text, this.#cells).map((part) => ({ kind, text: part })))
    }
    const frame = metrics.line + 2 * metrics.padding
    const most = Math.max(1, Math.floor((height * MAX_HEIGHT_SHARE - frame) / metrics.line))
    this.pageRows = Math.min(most, Math.max(MIN_ROWS, this.#rows.length))
    return height - frame - this.pageRows * metrics.line - (metrics.padding >> 1)
  }

  paint(top: number): void {
    const surface = this.#surface
    const prompt = this.#prompt
    const { width, height, metrics } = surface
    const { line, padding } = metrics
    const promptTop = height - line - padding
    surface.rect(0, top, width, promptTop - top, theme.panel, 245)
    surface.rect(0, top, width, metrics.hairline, theme.accent)
    surface.rect(0, promptTop, width, line + padding, theme.raised)

    const rows = this.#rows
    prompt.scroll = Math.max(0, Math.min(prompt.scroll, rows.length - this.pageRows))
    for (let i = 1; i <= Math.min(this.pageRows, rows.length); i++) {
      const { kind, text } = rows[rows.length - prompt.scroll - i]
      surface.text(text, this.#margin, promptTop - (padding >> 1) - i * line, COLORS[kind])
    }
    if (rows.length > this.pageRows) {
      const track = promptTop - top
      const thumb = Math.max(padding, Math.round((track * this.pageRows) / rows.length))
      const y = promptTop - thumb - Math.round(((track - thumb) * prompt.scroll) / (rows.length - this.pageRows))
      surface.rect(width - metrics.px(4), y, metrics.px(3), thumb, theme.faint)
    }
    this.#paintLine(prompt.editor, promptTop + (padding >> 1))
    this.#paintChoices(prompt.editor, promptTop)
  }

  #paintLine(editor: LineEditor, y: number): void {
    const surface = this.#surface
    const { cell, line, hairline } = surface.metrics
    const { text, caret, anchor } = editor
    const x = this.#margin + surface.text('> ', this.#margin, y, theme.accent) * cell
    const room = this.#cells - 2
    // A line longer than the row scrolls, so that the caret stays in sight.
    const from = fitCells(text, Math.max(0, cellsOf(text.slice(0, caret)) - room + 1)).length
    const xOf = (index: number): number => x + Math.min(room, cellsOf(text.slice(from, Math.max(from, index)))) * cell
    const start = xOf(Math.min(caret, anchor))
    surface.rect(start, y, xOf(Math.max(caret, anchor)) - start, line, theme.selection)
    const taken = surface.text(text.slice(from), x, y, theme.text, room)
    surface.text(editor.hint, x + taken * cell, y, theme.faint, room - taken)
    // The caret does not blink, so an idle game is not woken for it. Goldens show it as a mask all the same.
    if (this.#masked) surface.rect(xOf(caret), y + line - hairline, cell, hairline, theme.dim)
    else surface.rect(xOf(caret), y, hairline, line, theme.text)
  }

  #paintChoices({ choices, choice }: LineEditor, bottom: number): void {
    if (choices.length === 0) return
    const surface = this.#surface
    const { cell, line, padding } = surface.metrics
    const from = Math.max(0, choice - MAX_CHOICES + 1)
    const shown = choices.slice(from, from + MAX_CHOICES)
    const more = choices.length - from - shown.length
    if (more > 0) shown.push(`… ${more} more`)
    const cells = Math.min(this.#cells - 2, Math.max(...shown.map(cellsOf)))
    const x = this.#margin + 2 * cell
    const top = bottom - shown.length * line - (padding >> 1)
    surface.rect(
      x - padding,
      top - (padding >> 1),
      cells * cell + 2 * padding,
      shown.length * line + padding,
      theme.raised,
    )
    shown.forEach((word, i) => {
      const chosen = from + i === choice
      if (chosen) surface.rect(x - padding, top + i * line, cells * cell + 2 * padding, line, theme.selection)
      surface.text(word, x, top + i * line, chosen ? theme.text : theme.dim, cells)
    })
  }
}
