import { countText, errorText } from '../../engine/diagnostics/describe.ts'
import { type ColorInput, toRgb } from '../../engine/draw/color.ts'
import type { Surface } from './surface.ts'

export const MASK = '##.#'
export const DASH = '-'

/** What one panel remembers between frames. */
export class PanelMemory {
  refreshedMs = -Infinity
  /** The numbers it last showed and their text, in order, so that a steady number makes no garbage. */
  readonly numbers: { value: number; digits: number; text: string }[] = []
}

/** A number in as few characters as show it truly: `12,480`, `0.25`, `3.14`, `1.2e-7`. */
export function numberText(value: number, digits: number): string {
  if (!Number.isFinite(value)) return String(value)
  const size = Math.abs(value)
  if (size >= 1e15 || (digits < 0 && size > 0 && size < 0.001)) return value.toExponential(1)
  if (digits > 0) return value.toFixed(Math.min(digits, 20))
  if (digits === 0 || Number.isInteger(value) || size >= 1000) return countText(value)
  return size < 0.1 ? value.toPrecision(2) : value.toFixed(2)
}

/** Where the next row of a panel goes. Every kind of row takes its place, its colours and its text from here. */
export class RowCursor {
  readonly surface: Surface
  /** True under `?golden`. */
  readonly masked: boolean
  left = 0
  right = 0
  /** The inner width in characters. */
  cells = 0
  /** The top of the next row. */
  y = 0
  /** The top of the row that `row` last gave out. */
  top = 0
  status = ''
  /** See `PanelUi.refresh`. */
  refresh = false
  memory = new PanelMemory()
  /** While `hud.read` runs, each row adds its text here. */
  transcript: string[] | null = null
  #limit = 0
  #numberIndex = 0

  constructor(surface: Surface, masked: boolean) {
    this.surface = surface
    this.masked = masked
  }

  /** Rows that would reach below `limit` are counted and not painted. */
  begin(memory: PanelMemory, left: number, top: number, cells: number, limit: number): void {
    this.memory = memory
    this.left = left
    this.right = left + cells * this.surface.metrics.cell
    this.cells = cells
    this.y = top
    this.status = ''
    this.#limit = limit
    this.#numberIndex = 0
  }

  /** Takes the next row, and returns whether it is to be painted. */
  row(height: number = this.surface.metrics.line): boolean {
    this.top = this.y
    this.y += height
    return this.y <= this.#limit
  }

  color(color: ColorInput | undefined, fallback: number): number {
    const rgb = color === undefined ? -1 : toRgb(color)
    return rgb < 0 ? fallback : rgb
  }

  /** Any value as text. Null and undefined are a dash. Negative `digits` chooses by size. */
  format(value: unknown, digits = -1): string {
    if (typeof value !== 'number')
      return value === null || value === undefined ? DASH : typeof value === 'string' ? value : errorText(value)
    const kept = (this.memory.numbers[this.#numberIndex++] ??= { value: NaN, digits, text: 'NaN' })
    if (kept.value !== value || kept.digits !== digits) {
      kept.value = value
      kept.digits = digits
      kept.text = numberText(value, digits)
    }
    return kept.text
  }
}
