import { clip } from '../../engine/base/text.ts'
import type { ColorInput } from '../../engine/draw/color.ts'
import { DASH, MASK, type RowCursor } from './row-cursor.ts'
import { cellsOf, wrapText } from '../../console/text-cells.ts'
import { theme } from './theme.ts'

const MAX_TEXT_LENGTH = 4096
const COLUMN_CELLS = 8

export type Value = number | string | boolean | null | undefined

export interface ValueOptions {
  color?: ColorInput
  /** Digits after the point. By default, chosen by the number's size. */
  digits?: number
  /** A square of this colour before the label, as in a legend. */
  swatch?: ColorInput
  /** Marks a figure that differs from run to run, such as a duration. `?golden` masks it. */
  wallClock?: boolean
}

export interface BarOptions extends ValueOptions {
  /** Where to put the peak marker, on the bar's own scale. */
  peak?: number
  /** Fills the bar to this and not to the value, for a bar that moves faster than its figure can be read. */
  fill?: number
}

function shown(cursor: RowCursor, value: Value, options: ValueOptions | undefined): string {
  return cursor.masked && options?.wallClock ? MASK : cursor.format(value, options?.digits)
}

function valueColor(cursor: RowCursor, text: string, options: ValueOptions | undefined): number {
  return text === DASH || text === MASK ? theme.dim : cursor.color(options?.color, theme.text)
}

/** The dim text at the left of a row, in at most `cells`. */
function paintLabel(cursor: RowCursor, label: string, cells: number, swatch?: ColorInput): void {
  const { surface, left, top } = cursor
  const { metrics } = surface
  const indent = swatch === undefined ? 0 : 2
  if (indent) surface.rect(left, top + metrics.px(4), metrics.px(8), metrics.px(8), cursor.color(swatch, theme.text))
  surface.text(label, left + indent * metrics.cell, top, theme.dim, cells - indent)
}

export function textRow(cursor: RowCursor, text: string, color: ColorInput | undefined): void {
  const content = clip(text, MAX_TEXT_LENGTH)
  const rgb = cursor.color(color, theme.text)
  cursor.transcript?.push(content)
  if (cellsOf(content) <= cursor.cells && !content.includes('\n')) {
    paintLine(cursor, content, rgb)
    return
  }
  for (const line of wrapText(content, cursor.cells)) paintLine(cursor, line, rgb)
}

function paintLine(cursor: RowCursor, line: string, rgb: number): void {
  if (cursor.row()) cursor.surface.text(line, cursor.left, cursor.top, rgb)
}

export function valueRow(cursor: RowCursor, label: string, value: Value, options?: ValueOptions): void {
  const text = shown(cursor, value, options)
  cursor.transcript?.push(`${label} ${text}`.trim())
  if (!cursor.row()) return
  const room = cursor.cells - Math.min(cellsOf(label) + 1, cursor.cells >> 2)
  const taken = cursor.surface.textRight(text, cursor.right, cursor.top, valueColor(cursor, text, options), room)
  paintLabel(cursor, label, cursor.cells - taken - 1, options?.swatch)
}

export function pairRow(cursor: RowCursor, label: string, first: Value, second: Value, options?: ValueOptions): void {
  const a = shown(cursor, first, options)
  const b = shown(cursor, second, options)
  cursor.transcript?.push(`${label} ${a} ${b}`.trim())
  if (!cursor.row()) return
  const { surface, right, top, cells } = cursor
  const column = Math.max(COLUMN_CELLS, surface.textRight(b, right, top, theme.dim, cells >> 1) + 1)
  const taken = surface.textRight(
    a,
    right - column * surface.metrics.cell,
    top,
    valueColor(cursor, a, options),
    cells - column,
  )
  paintLabel(cursor, label, cells - column - taken - 1, options?.swatch)
}

export function barRow(
  cursor: RowCursor,
  label: string,
  value: number | null,
  max: number,
  options?: BarOptions,
): void {
  const text = shown(cursor, value, options)
  cursor.transcript?.push(`${label} ${text}`.trim())
  if (!cursor.row()) return
  const { surface, top } = cursor
  const { metrics } = surface
  const labelCells = Math.round(cursor.cells * 0.37)
  const taken = surface.textRight(text, cursor.right, top, text === MASK || text === DASH ? theme.dim : theme.text, 12)
  paintLabel(cursor, label, labelCells - 1, options?.swatch)

  const x = cursor.left + labelCells * metrics.cell
  const width = cursor.right - x - Math.max(7, taken + 1) * metrics.cell
  surface.rect(x, top + metrics.px(4), width, metrics.px(8), theme.raised)
  if (text === MASK || value === null) return
  surface.rect(
    x,
    top + metrics.px(4),
    share(options?.fill ?? value, max, width),
    metrics.px(8),
    cursor.color(options?.color, theme.accent),
  )
  if (options?.peak === undefined) return
  const markerWidth = metrics.px(2)
  surface.rect(
    x + share(options.peak, max, width - markerWidth),
    top + metrics.px(2),
    markerWidth,
    metrics.px(12),
    theme.text,
  )
}

/** The part of `pixels` that `value` is of `max`, in whole pixels. */
export function share(value: number, max: number, pixels: number): number {
  return Math.round(Math.min(1, Math.max(0, value / max || 0)) * pixels)
}
