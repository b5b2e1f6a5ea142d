import { countText, errorText } from '../../engine/base/text.ts'
import { type ColorInput, toRgb } from '../../engine/draw/color.ts'
import type { Interaction } from './interaction.ts'
import { StillRows } from './still-rows.ts'
import type { Surface } from './surface.ts'
import { Widget, type WidgetInput, type WidgetKind } from './widget.ts'

export const MASK = '##.#'
export const DASH = '-'

/** What one panel remembers between frames. */
export class PanelMemory {
  refreshedMs = -Infinity
  /** The numbers it last showed and their text, in order, so that a steady number makes no garbage. */
  readonly numbers: { value: number; digits: number; text: string }[] = []
  /** The root of its widgets. */
  readonly widgets = new Widget('section', '', null)
  /** The error that it threw while handling a click. It is kept, or it would show for only one paint. */
  clickError = ''
  lastRun = 0
  readonly stills: StillRows[] = []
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
  /** The same before any indent. */
  fullCells = 0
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
  readonly interaction: Interaction
  /** The section, tree or panel that new widgets belong to. */
  scope = this.memory.widgets
  /** Counts the runs of all panels. */
  run = 0
  /** Whether this run has had a widget, and whether one has taken input. */
  hasWidgets = false
  acted = false
  /** False while a panel is only read, which must leave clicks for the next paint. */
  takesInput = true
  #ceiling = 0
  /** True while the game draws frame after frame and nothing has asked for a paint. */
  steady = false
  limit = 0
  numberIndex = 0
  #stillIndex = 0
  /** See `PanelUi.about`. */
  owner: unknown
  /** Where the panel's first row is, once scrolled. */
  #origin = 0

  constructor(surface: Surface, interaction: Interaction, masked: boolean) {
    this.interaction = interaction
    this.surface = surface
    this.masked = masked
  }

  /** Rows that lie wholly outside `top` to `limit`, once scrolled, are counted and not painted. */
  begin(memory: PanelMemory, left: number, top: number, cells: number, limit: number, scroll = 0): void {
    this.memory = memory
    this.left = left
    this.right = left + cells * this.surface.metrics.cell
    this.cells = cells
    this.y = top - scroll
    this.top = this.y
    this.#origin = this.y
    this.owner = undefined
    this.scope = memory.widgets
    this.run++
    memory.lastRun = this.run
    this.fullCells = cells
    this.#stillIndex = 0
    this.hasWidgets = false
    this.acted = false
    this.#ceiling = top
    this.status = ''
    this.limit = limit
    this.numberIndex = 0
  }

  /** The height that the panel's rows may take without scrolling. It is not above 0 while nothing is painted. */
  get room(): number {
    return this.limit - this.#ceiling
  }

  /** Takes the next row, and returns whether it is to be painted. */
  row(height: number = this.surface.metrics.line): boolean {
    this.top = this.y
    this.y += height
    return this.top < this.limit && this.y > this.#ceiling
  }

  still<Ui>(content: (ui: Ui) => void, ui: Ui, key: unknown): void {
    const { stills } = this.memory
    stills[this.#stillIndex] ??= new StillRows()
    const rows = stills[this.#stillIndex++]
    rows.run(this, content, ui, key)
  }

  /** Moves the left edge in by some cells, or out again. */
  indent(cells: number): void {
    this.left += cells * this.surface.metrics.cell
    this.cells -= cells
  }

  /** What the widget of this label remembers. */
  widget(kind: WidgetKind, label: string, scope: Widget = this.scope): Widget {
    const widget = scope.child(kind, label, this.run)
    this.hasWidgets = true
    if (!Object.is(widget.owner, this.owner)) this.interaction.forget(widget)
    widget.owner = this.owner
    return widget
  }

  /** The same for a widget that Tab stops at. Call it before its row is taken. */
  control(kind: WidgetKind, label: string, scope?: Widget): Widget {
    const widget = this.widget(kind, label, scope)
    if (this.transcript) return widget
    const { focus } = this.interaction
    focus.stops[focus.stopCount++] = widget
    widget.top = this.y - this.#origin
    return widget
  }

  /** The oldest input that a widget has not acted on. */
  take(widget: Widget): WidgetInput | undefined {
    const input = this.takesInput ? widget.inputs.shift() : undefined
    if (!input) return undefined
    this.acted = true
    widget.error = ''
    return input
  }

  color(color: ColorInput | undefined, fallback: number): number {
    const rgb = color === undefined ? -1 : toRgb(color)
    return rgb < 0 ? fallback : rgb
  }

  /** Any value as text. Null and undefined are a dash. Negative `digits` chooses by size. */
  format(value: unknown, digits = -1): string {
    if (typeof value === 'string') return value
    if (value === null || value === undefined) return DASH
    if (typeof value !== 'number') return errorText(value)
    const { numbers } = this.memory
    numbers[this.numberIndex] ??= { value: NaN, digits, text: 'NaN' }
    const kept = numbers[this.numberIndex++]
    if (kept.value !== value || kept.digits !== digits) {
      kept.value = value
      kept.digits = digits
      kept.text = numberText(value, digits)
    }
    return kept.text
  }
}
