import type { ColorInput } from '../../engine/draw/color.ts'
import type { RowCursor } from './row-cursor.ts'
import { theme } from './theme.ts'

/** A row to paint freely. Units are CSS pixels from its top left, and nothing reaches outside it. */
export class Sketch {
  width = 0
  height = 0
  /** The size of one character. */
  cellWidth: number = theme.cellWidth
  readonly cellHeight: number = theme.cellHeight
  readonly #cursor: RowCursor
  #top = 0
  #bottom = 0

  /** @internal */
  constructor(cursor: RowCursor) {
    this.#cursor = cursor
  }

  /** @internal */
  begin(height: number): this {
    const cursor = this.#cursor
    const { scale, cell } = cursor.surface.metrics
    this.height = Math.min(Math.max(height || 0, 0), 4096)
    this.width = (cursor.cells * cell) / scale
    this.cellWidth = cell / scale
    const painted = cursor.row(Math.ceil(this.height * scale))
    this.#top = cursor.top
    this.#bottom = painted ? cursor.y : cursor.top
    return this
  }

  /** A filled rectangle, at least one pixel each way. */
  rect(x: number, y: number, width: number, height: number, color: ColorInput, opacity = 1): void {
    const { surface, left, right } = this.#cursor
    const { scale } = surface.metrics
    const x0 = left + Math.round(x * scale)
    const y0 = this.#top + Math.round(y * scale)
    const x1 = Math.min(right, Math.max(x0 + 1, left + Math.round((x + width) * scale)))
    const y1 = Math.min(this.#bottom, Math.max(y0 + 1, this.#top + Math.round((y + height) * scale)))
    const fromX = Math.max(x0, left)
    const fromY = Math.max(y0, this.#top)
    surface.rect(fromX, fromY, x1 - fromX, y1 - fromY, this.#cursor.color(color, theme.text), Math.round(opacity * 255))
  }

  /** One line of text, cut to `maxWidth`. */
  text(text: string, x: number, y: number, color: ColorInput = theme.text, maxWidth = Infinity): void {
    const { surface, left } = this.#cursor
    const { scale, line } = surface.metrics
    const top = this.#top + Math.round(y * scale)
    if (!(x >= 0 && y >= 0 && top + line <= this.#bottom + 1)) return
    const cells = Math.floor(Math.min(maxWidth, this.width - x) / this.cellWidth + 0.01)
    surface.text(String(text), left + Math.round(x * scale), top, this.#cursor.color(color, theme.text), cells)
  }

  /** Adds a line that says what the picture shows. It is not painted: `hud.read` returns it. */
  describe(line: string): void {
    this.#cursor.transcript?.push(line)
  }
}
