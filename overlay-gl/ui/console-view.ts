import { complete } from '../../console/completion.ts'
import type { LineEditor } from '../../console/line-editor.ts'
import type { Prompt } from '../../console/prompt.ts'
import { cellsOf } from '../../console/text-cells.ts'
import { ConsoleOutput, type OutputLinks } from './console-output.ts'
import { EditedLine } from './edited-line.ts'
import type { Focus } from './focus.ts'
import type { Target } from './hit-map.ts'
import type { Interaction } from './interaction.ts'
import type { Surface } from './surface.ts'
import { theme } from './theme.ts'

const MIN_ROWS = 4
const MAX_HEIGHT_SHARE = 0.5
const MAX_CHOICES = 8

/** What the console's painting and the page's input tell each other. */
export interface ConsoleRoom {
  /** How many rows of output fit, for paging. */
  pageRows: number
  /** Device pixels at the foot of the canvas that an on-screen keyboard hides. */
  covered: number
  links?: OutputLinks | undefined
}

/** Paints the console across the foot of the canvas. It grows with its output, up to half the height. */
export class ConsoleView {
  readonly #room: ConsoleRoom
  readonly #surface: Surface
  readonly #prompt: Prompt
  readonly #masked: boolean
  readonly #focus: Focus
  readonly #output: ConsoleOutput
  readonly #line: EditedLine
  readonly #choices: Target
  /** The keys that a phone's keyboard lacks, from the right. */
  readonly #keys: (Target & { label: string })[]
  #firstChoice = 0

  constructor(surface: Surface, prompt: Prompt, interaction: Interaction, room: ConsoleRoom, masked: boolean) {
    const { editor } = prompt
    const moved = (): void => interaction.events.typingMoved()
    const key = (label: string, press: () => void): Target & { label: string } => ({
      label,
      click() {
        press()
        moved()
      },
    })
    prompt.complete = complete
    this.#surface = surface
    this.#room = room
    this.#prompt = prompt
    this.#masked = masked
    this.#focus = interaction.focus
    this.#output = new ConsoleOutput(surface, prompt, moved)
    this.#line = new EditedLine(surface, editor, moved)
    this.#keys = [
      key('×', () => {
        prompt.open = false
      }),
      key('↑', () => editor.recall(1)),
      key('tab', () => editor.tab()),
    ]
    this.#choices = {
      click: ({ y, box }) => {
        const index = this.#firstChoice + Math.floor((y - box.y) / this.#choiceHeight)
        if (index < editor.choices.length) editor.choose(index)
        moved()
      },
    }
  }

  get #margin(): number {
    return this.#surface.metrics.px(12)
  }

  get #cells(): number {
    return Math.max(4, Math.floor((this.#surface.width - 2 * this.#margin) / this.#surface.metrics.cell))
  }

  get #promptHeight(): number {
    const { title, padding } = this.#surface.metrics
    return title + (padding >> 1)
  }

  get #choiceHeight(): number {
    const { touch, title, line } = this.#surface.metrics
    return touch ? title : line
  }

  /** Works out this paint's rows, and returns the y of the console's top edge. */
  measure(): number {
    const { line, padding } = this.#surface.metrics
    const height = this.#surface.height - this.#room.covered
    this.#output.wrap(this.#cells)
    const chromeHeight = this.#promptHeight + padding
    const most = Math.max(1, Math.floor((height * MAX_HEIGHT_SHARE - chromeHeight) / line))
    this.#room.pageRows = Math.min(most, Math.max(MIN_ROWS, this.#output.rows.length))
    return height - chromeHeight - this.#room.pageRows * line - (padding >> 1)
  }

  paint(top: number): void {
    const surface = this.#surface
    const { width, height, metrics } = surface
    const promptTop = height - this.#room.covered - this.#promptHeight
    surface.rect(0, top, width, promptTop - top, theme.panel, 245)
    surface.rect(0, top, width, metrics.hairline, theme.accent)
    surface.rect(0, promptTop, width, height - promptTop, theme.raised)
    surface.plates.add(0, top, width, height - top)
    surface.hits.add(0, top, width, promptTop - top, this.#output)
    surface.hits.add(0, promptTop, width, height - promptTop, this.#line)
    this.#output.paint(this.#margin, promptTop - (metrics.padding >> 1), this.#room.pageRows, this.#room.links)
    this.#paintPrompt(this.#prompt.editor, promptTop)
    this.#paintChoices(this.#prompt.editor, promptTop)
  }

  #paintPrompt(editor: LineEditor, top: number): void {
    const surface = this.#surface
    const { cell, line, touch, hairline } = surface.metrics
    const height = this.#promptHeight
    const y = top + ((height - line) >> 1)
    let right = surface.width
    const keys = touch ? this.#keys : []
    for (const key of keys) {
      const width = 5 * cell
      right -= width
      surface.rect(right + hairline, top, width - hairline, height, theme.control)
      surface.text(key.label, right + ((width - key.label.length * cell) >> 1), y, theme.text)
      surface.hits.add(right, top, width, height, key)
    }
    const x = this.#margin + surface.text(editor.searching ? 'search: ' : '> ', this.#margin, y, theme.accent) * cell
    const room = Math.max(1, Math.floor((right - this.#margin - x) / cell))
    // While the editor has the keys, only its caret is bright.
    const taken = this.#line.paint(x, y, room, this.#masked || this.#focus.guest !== null)
    const found = editor.searching && editor.found
    const after = editor.searching ? `  → ${found || 'no match'}` : editor.hint
    surface.text(after, x + taken * cell, y, found ? theme.text : theme.faint, room - taken)
  }

  #paintChoices({ choices, choice }: LineEditor, bottom: number): void {
    if (choices.length === 0) return
    const surface = this.#surface
    const { cell, line, padding } = surface.metrics
    const height = this.#choiceHeight
    const from = Math.max(0, choice - MAX_CHOICES + 1)
    this.#firstChoice = from
    const shown = choices.slice(from, from + MAX_CHOICES)
    const words = shown.length
    if (from + words < choices.length) shown.push(`… ${choices.length - from - words} more`)
    const cells = Math.min(this.#cells - 2, Math.max(...shown.map(cellsOf)))
    const x = this.#margin + 2 * cell - padding
    const width = cells * cell + 2 * padding
    const top = bottom - shown.length * height - (padding >> 1)
    surface.rect(x, top - (padding >> 1), width, shown.length * height + padding, theme.raised)
    shown.forEach((word, i) => {
      const chosen = from + i === choice
      if (chosen) surface.rect(x, top + i * height, width, height, theme.selection)
      surface.text(word, x + padding, top + i * height + ((height - line) >> 1), chosen ? theme.text : theme.dim, cells)
    })
    surface.hits.add(x, top, width, words * height, this.#choices)
  }
}
