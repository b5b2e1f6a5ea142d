import { cellsOf, fitCells } from '../../console/text-cells.ts'
import type { Grip, Target } from './hit-map.ts'
import type { Surface } from './surface.ts'
import { theme } from './theme.ts'

export interface TextState {
  text: string
  caret: number
  /** The other end of the selection. */
  anchor: number
}

/** Paints a line that is being typed, with its caret and selection, and lets the pointer move them. */
export class EditedLine implements Target {
  readonly drags = 'sideways'
  readonly #surface: Surface
  readonly #state: TextState
  readonly #moved: () => void
  /** The first character in sight, and where it is. */
  #from = 0
  #x = 0

  constructor(surface: Surface, state: TextState, moved: () => void) {
    this.#surface = surface
    this.#state = state
    this.#moved = moved
  }

  /** Returns the cells that the text took. */
  paint(x: number, y: number, room: number, masked: boolean): number {
    const surface = this.#surface
    const { cell, line, hairline } = surface.metrics
    const { text, caret, anchor } = this.#state
    // A line longer than its room scrolls, so that the caret stays in sight. One cell more is for a wide character.
    const over = cellsOf(text.slice(0, caret)) - room + 1
    const from = over > 0 ? Math.min(caret, fitCells(text, over + 1).length) : 0
    this.#from = from
    this.#x = x
    const xOf = (index: number): number => x + Math.min(room, cellsOf(text.slice(from, Math.max(from, index)))) * cell
    const start = xOf(Math.min(caret, anchor))
    surface.rect(start, y, xOf(Math.max(caret, anchor)) - start, line, theme.selection)
    const taken = surface.text(text.slice(from), x, y, theme.text, room)
    // The caret does not blink, so an idle game is not woken for it. Goldens show it as a mask all the same.
    if (masked) surface.rect(xOf(caret), y + line - hairline, cell, hairline, theme.dim)
    else surface.rect(xOf(caret), y, hairline, line, theme.text)
    return taken
  }

  click(grip: Grip): void {
    this.#select(grip.x, grip.x)
  }

  drag(grip: Grip): void {
    this.#select(grip.startX, grip.x)
  }

  #select(anchorX: number, caretX: number): void {
    const state = this.#state
    const indexAt = (x: number): number =>
      this.#from + fitCells(state.text.slice(this.#from), Math.round((x - this.#x) / this.#surface.metrics.cell)).length
    state.anchor = indexAt(anchorX)
    state.caret = indexAt(caretX)
    this.#moved()
  }
}
