import type { Bar, Field } from '../../../../console/editor/bar.ts'
import { cellsOf } from '../../../../console/text-cells.ts'
import { EditedLine } from '../../../ui/edited-line.ts'
import type { Box, Target } from '../../../ui/hit-map.ts'
import { theme } from '../../../ui/theme.ts'
import type { Buttons } from './buttons.ts'
import type { ViewContext } from './context.ts'

export const MAX_LIST_ROWS = 12

/** Paints a bar in two rows, its fields and then its text and buttons, and its list above them. */
export class BarView {
  readonly #context: ViewContext
  readonly #buttons: Buttons
  readonly #lines = new WeakMap<Field, EditedLine>()
  #firstRow = 0
  #wheel = 0

  constructor(context: ViewContext, buttons: Buttons) {
    this.#context = context
    this.#buttons = buttons
  }

  height({ fields }: Bar): number {
    const { title, padding } = this.#context.surface.metrics
    return (fields.length > 0 ? 2 : 1) * title + padding
  }

  paint(bar: Bar, { x, y, width, height }: Box): void {
    const context = this.#context
    const { surface, editor } = context
    const { title, padding, line, cell } = surface.metrics
    const focus = context.hasKeys() && editor.inBar ? bar.focus : -1
    const top = y + height - title - (padding >> 1)
    surface.rect(x, y, width, height, theme.raised)
    this.#paintFields(bar, focus, x + padding, y + (padding >> 1), width - 2 * padding)

    let left = x + width - padding - bar.buttons.reduce((sum, { label }) => sum + this.#buttons.width(label), 0)
    const color = bar.fields.length > 0 ? theme.dim : theme.warning
    surface.text(bar.text ?? '', x + padding, top + ((title - line) >> 1), color, Math.floor((left - x) / cell) - 2)
    bar.buttons.forEach((button, i) => {
      const look = { label: button.label, on: button.on, focused: focus === bar.fields.length + i }
      left += this.#buttons.paint(`bar ${button.label}`, look, left, top, () => button.press())
    })
  }

  /** Paints the list at the foot of `area`. */
  paintList(bar: Bar, area: Box): void {
    const { surface, interaction } = this.#context
    const { line, padding, cell } = surface.metrics
    const { list } = bar
    if (!list) return
    const count = Math.min(list.rows.length, MAX_LIST_ROWS, Math.floor(area.height / line))
    const first = Math.max(0, list.chosen - count + 1, Math.min(this.#firstRow, list.chosen, list.rows.length - count))
    const top = area.y + area.height - count * line
    const scroll = (pixels: number): boolean => {
      const rows = Math.trunc((this.#wheel + pixels) / line)
      this.#wheel += pixels - rows * line
      list.chosen = Math.max(0, Math.min(list.rows.length - 1, list.chosen + rows))
      return true
    }
    this.#firstRow = first
    surface.rect(area.x, top, area.width, count * line, theme.raised)
    surface.hits.add(area.x, top, area.width, count * line, { scroll })
    for (let i = 0; i < count; i++) {
      const y = top + i * line
      const chosen = first + i === list.chosen
      const target = this.#buttons.target(`row ${i}`, () => {
        list.chosen = first + i
        this.#context.takeKeys()
        return bar.submit?.(false)
      })
      if (chosen || interaction.lit(target))
        surface.rect(area.x, y, area.width, line, chosen ? theme.selection : theme.control)
      const cells = Math.floor((area.width - 2 * padding) / cell)
      surface.text(list.rows[first + i], area.x + padding, y, chosen ? theme.text : theme.dim, cells)
      surface.hits.add(area.x, y, area.width, line, target)
    }
  }

  #paintFields(bar: Bar, focus: number, x: number, top: number, width: number): void {
    const { surface } = this.#context
    const { title, line, cell, hairline } = surface.metrics
    const { fields } = bar
    const taken = fields.reduce((sum, { label, cells = 0 }) => sum + cellsOf(label) + 2 + cells, -1)
    const share = Math.floor((width / cell - taken) / fields.filter(({ cells }) => !cells).length)
    const y = top + ((title - line) >> 1)
    let left = x
    fields.forEach((field, i) => {
      const cells = Math.max(2, field.cells ?? share)
      left += (surface.text(field.label, left, y, theme.dim) + 1) * cell
      const plate = [left, top + hairline, cells * cell, title - 2 * hairline] as const
      surface.rect(...plate, theme.panel)
      if (i === focus) {
        surface.outline(...plate, theme.accent)
        this.#lineOf(field).paint(left + (cell >> 1), y, cells - 1, false)
      } else surface.text(field.text, left + (cell >> 1), y, theme.text, cells - 1)
      surface.hits.add(...plate, i === focus ? this.#lineOf(field) : this.#focuser(bar, i))
      left += (cells + 1) * cell
    })
  }

  #focuser(bar: Bar, index: number): Target {
    return this.#buttons.target(`field ${index}`, () => {
      bar.focus = index
      this.#context.editor.inBar = true
      this.#context.takeKeys()
    })
  }

  #lineOf(field: Field): EditedLine {
    const { surface, editor } = this.#context
    const line =
      this.#lines.get(field) ?? Object.assign(new EditedLine(surface, field, editor.changed), { keepsFocus: true })
    this.#lines.set(field, line)
    return line
  }
}
