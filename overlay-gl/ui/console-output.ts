import { firstSteps, type Step } from '../../console/first-steps.ts'
import type { Prompt } from '../../console/prompt.ts'
import type { OutputLine, Spot } from '../../console/scrollback.ts'
import { cellsOf, fitCells } from '../../console/text-cells.ts'
import { wrapLine, type WrappedRow } from '../../console/wrap-line.ts'
import type { Grip, Target } from './hit-map.ts'
import type { Surface } from './surface.ts'
import { theme } from './theme.ts'

const COLORS = { input: theme.dim, reply: theme.text, error: theme.error }
const HELP_STEP: Step = ['help', 'list everything else']
const STEP_CELLS = 13

/** A wrapped piece of a line, and where in the output it starts. */
interface Row extends Spot, WrappedRow {
  readonly kind: OutputLine['kind']
}

/** Makes links of parts of a painted row, which starts at `offset` in its line. */
export type OutputLinks = (line: OutputLine, offset: number, text: string, x: number, y: number) => void

/** The console's output, wrapped to its width. The wheel and a finger scroll it, and a mouse selects in it. */
export class ConsoleOutput implements Target {
  readonly drags = 'mouse'
  rows: Row[] = []
  readonly #surface: Surface
  readonly #prompt: Prompt
  readonly #clicked: () => void
  readonly #wrapped = new WeakMap<OutputLine, { cells: number; parts: WrappedRow[] }>()
  #lines: unknown
  #cells = 0
  /** The left and bottom edges of the text in the last paint. */
  #x = 0
  #bottom = 0

  constructor(surface: Surface, prompt: Prompt, clicked: () => void) {
    this.#surface = surface
    this.#prompt = prompt
    this.#clicked = clicked
  }

  wrap(cells: number): void {
    const { lines } = this.#prompt.scrollback
    if (lines === this.#lines && cells === this.#cells) return
    this.#lines = lines
    this.#cells = cells
    this.rows = lines.flatMap((output, line) => {
      let known = this.#wrapped.get(output)
      if (known?.cells !== cells) {
        known = { cells, parts: wrapLine(output.text, cells) }
        this.#wrapped.set(output, known)
      }
      let end = 0
      return known.parts.map(({ text, indent }) => {
        const offset = output.text.indexOf(text, end)
        end = offset + text.length
        return { kind: output.kind, text, indent, line, offset }
      })
    })
  }

  /** Paints `count` rows upwards from `bottom`. */
  paint(x: number, bottom: number, count: number, links?: OutputLinks): void {
    const surface = this.#surface
    const prompt = this.#prompt
    const { cell, line, padding } = surface.metrics
    const { rows } = this
    const { selection } = prompt.scrollback
    this.#x = x
    this.#bottom = bottom
    if (prompt.scrollToStart)
      prompt.scroll = rows.length - count - 1 - rows.findLastIndex(({ kind }) => kind === 'input')
    prompt.scrollToStart = false
    prompt.scroll = Math.max(0, Math.min(prompt.scroll, rows.length - count))
    if (rows.length === 0) this.#paintFirstSteps(count)
    for (let i = 1; i <= Math.min(count, rows.length); i++) {
      const row = rows[rows.length - Math.round(prompt.scroll) - i]
      const left = x + row.indent * cell
      if (selection) {
        const [from, to] = selection.map(({ line: index, offset }) => {
          let length = offset - row.offset
          if (index !== row.line) length = index < row.line ? 0 : Infinity
          return cellsOf(row.text.slice(0, Math.max(0, length))) * cell
        })
        surface.rect(left + from, bottom - i * line, to - from, line, theme.selection)
      }
      surface.text(row.text, left, bottom - i * line, COLORS[row.kind])
      links?.(prompt.scrollback.lines[row.line], row.offset, row.text, left, bottom - i * line)
    }
    if (rows.length <= count) return
    const track = count * line
    const thumb = Math.max(padding, Math.round((track * count) / rows.length))
    const y = bottom - thumb - Math.round(((track - thumb) * prompt.scroll) / (rows.length - count))
    surface.rect(surface.width - surface.metrics.px(4), y, surface.metrics.px(3), thumb, theme.faint)
  }

  scroll(pixels: number): boolean {
    this.#prompt.scroll -= pixels / this.#surface.metrics.line
    return true
  }

  click(): void {
    this.#prompt.scrollback.selection = null
    this.#clicked()
  }

  drag({ startX, startY, x, y }: Grip): void {
    if (this.rows.length > 0) this.#prompt.scrollback.select(this.#spotAt(startX, startY), this.#spotAt(x, y))
  }

  /** These are no part of the output, so they are not selected or copied, and the first line replaces them. */
  #paintFirstSteps(count: number): void {
    const surface = this.#surface
    const { cell, line } = surface.metrics
    const steps = [...firstSteps(this.#prompt.verbs), HELP_STEP].slice(-count)
    steps.forEach(([typed, does], i) => {
      const y = this.#bottom - (steps.length - i) * line
      surface.text(typed, this.#x, y, theme.accent)
      surface.text(does, this.#x + STEP_CELLS * cell, y, theme.dim, Math.max(0, this.#cells - STEP_CELLS))
    })
  }

  #spotAt(x: number, y: number): Spot {
    const { cell, line } = this.#surface.metrics
    const index = this.rows.length - Math.round(this.#prompt.scroll) + Math.floor((y - this.#bottom) / line)
    const row = this.rows[Math.max(0, Math.min(index, this.rows.length - 1))]
    let cells = Math.round((x - this.#x) / cell) - row.indent
    if (index < 0) cells = 0
    else if (index >= this.rows.length) cells = this.#cells
    return { line: row.line, offset: row.offset + fitCells(row.text, cells).length }
  }
}
