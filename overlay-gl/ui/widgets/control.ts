// The recipe of every widget: find its memory, take its input, add its row, and return the value.
import { type ArgumentOptions, readValue } from '../../../console/argument-types.ts'
import { cellsOf } from '../../../console/text-cells.ts'
import { errorText } from '../../../engine/base/text.ts'
import { EditedLine } from '../edited-line.ts'
import type { RowCursor } from '../row-cursor.ts'
import { textRow } from '../rows.ts'
import { theme } from '../theme.ts'
import type { Widget, WidgetInput } from '../widget.ts'

const LABEL_SHARE = 0.38

/** Takes a widget's row, adds its text to a transcript, and returns whether it is to be painted. */
export function controlRow(cursor: RowCursor, label: string, value: string): boolean {
  cursor.transcript?.push(`${label} ${value}`.trim())
  return cursor.row(cursor.surface.metrics.title)
}

/** Where text goes in a widget's row. */
export function textTop({ top, surface: { metrics } }: RowCursor): number {
  return top + ((metrics.title - metrics.line) >> 1)
}

/** Paints the label of a widget's row, and returns the x at which its control starts. */
export function paintName(cursor: RowCursor, label: string): number {
  const { cell } = cursor.surface.metrics
  // Measured from the right, so that controls line up however deep in a tree they are.
  const cells = Math.max(0, cursor.cells - Math.round(cursor.fullCells * (1 - LABEL_SHARE)))
  cursor.surface.text(label, cursor.left, textTop(cursor), theme.dim, cells - 1)
  return cursor.left + cells * cell
}

/** Paints a control's plate in the current row, and lets it take the pointer. */
export function paintPlate(
  cursor: RowCursor,
  widget: Widget,
  x: number,
  width: number,
  rgb: number = theme.control,
): void {
  const { surface, top } = cursor
  const { title, hairline } = surface.metrics
  surface.rect(x, top + hairline, width, title - 2 * hairline, cursor.interaction.lit(widget) ? theme.hover : rgb)
  surface.hits.add(x, top, width, title, widget)
}

export function paintCentred(cursor: RowCursor, text: string, x: number, width: number, rgb: number): void {
  const { cell } = cursor.surface.metrics
  const cells = Math.min(cellsOf(text), Math.floor(width / cell))
  cursor.surface.text(text, x + ((width - cells * cell) >> 1), textTop(cursor), rgb, cells)
}

/** Paints a plate that shows `shown`, and turns into a text field while it has the focus. */
export function paintField(cursor: RowCursor, widget: Widget, x: number, width: number, shown: string): void {
  const { surface, interaction, top } = cursor
  const { cell, title, hairline } = surface.metrics
  const inset = cell >> 1
  const cells = Math.floor((width - inset) / cell)
  if (interaction.focus.widget !== widget) {
    paintPlate(cursor, widget, x, width, theme.raised)
    if (widget.drags) paintCentred(cursor, shown, x, width, theme.text)
    else surface.text(shown, x + inset, textTop(cursor), theme.text, cells)
    return
  }
  widget.line ??= new EditedLine(surface, interaction.focus.typed, () => interaction.events.typingMoved())
  surface.outline(x, top + hairline, width, title - 2 * hairline, theme.accent)
  widget.line.paint(x + inset, textTop(cursor), cells, cursor.masked)
  surface.hits.add(x, top, width, title, widget.line)
}

/** Reads what was typed. If it does not fit, the widget keeps `current` and shows why. */
export function readTyped<T>(widget: Widget, options: ArgumentOptions, typed: string | undefined, current: T): T {
  try {
    const name = widget.kind === 'part' ? widget.parent!.label : widget.label
    if (typed === undefined) throw new Error(`${name} is a ${widget.kind}, and needs a value`)
    return readValue(name, options, options.type === 'string' ? typed : typed.trim()) as T
  } catch (error) {
    widget.error = errorText(error)
    return current
  }
}

/** A click flips a switch, and typed text sets it. */
export function flipped(widget: Widget, { typed }: WidgetInput, on: boolean): boolean {
  return typed === undefined ? !on : readTyped(widget, { type: 'boolean' }, typed, on)
}

export function errorRow(cursor: RowCursor, { error }: Widget): void {
  if (error) textRow(cursor, error, theme.error)
}
