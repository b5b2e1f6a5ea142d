import { writeValue } from '../../../console/argument-types.ts'
import { quote } from '../../../engine/base/text.ts'
import { type ColorInput, toRgb } from '../../../engine/draw/color.ts'
import { AXIS_COLORS } from '../../../engine/draw/line-shapes.ts'
import type { RowCursor } from '../row-cursor.ts'
import { controlRow, errorRow, paintField, paintName, paintPlate, readTyped } from './control.ts'
import { inside } from './groups.ts'
import { slider } from './numbers.ts'

const COLOR = { type: 'color' } as const
const CHANNELS = ['red', 'green', 'blue']
const TEXT_CELLS = 10

/** A swatch that opens three sliders, and the colour as text to type over. */
export function colorRow(cursor: RowCursor, label: string, value: ColorInput): number {
  let rgb = toRgb(value)
  if (rgb < 0) throw new TypeError(`ui.color takes 0xRRGGBB, CSS or a THREE.Color, got ${quote(value)}`)
  const widget = cursor.control('color', label)
  const field = cursor.control('part', '', widget)
  const input = cursor.take(widget)
  if (input?.typed !== undefined) rgb = readTyped(widget, COLOR, input.typed, rgb)
  else if (input) widget.open = !widget.open
  const typed = cursor.take(field)?.typed
  if (typed !== undefined) rgb = readTyped(field, COLOR, typed, rgb)

  const text = writeValue('color', rgb)
  field.editValue = text
  if (controlRow(cursor, label, text)) {
    const { surface, right, top } = cursor
    const { metrics } = surface
    const x = paintName(cursor, label)
    const inset = metrics.px(2)
    const fieldX = right - TEXT_CELLS * metrics.cell
    const width = fieldX - inset - x
    paintPlate(cursor, widget, x, width)
    surface.rect(
      x + inset,
      top + metrics.hairline + inset,
      width - 2 * inset,
      metrics.title - 2 * (metrics.hairline + inset),
      rgb,
    )
    paintField(cursor, field, fieldX, right - fieldX, text)
  }
  errorRow(cursor, field)
  if (!widget.open) return rgb
  inside(cursor, widget, 2, () =>
    CHANNELS.forEach((name, i) => {
      const shift = 16 - 8 * i
      const level = slider(cursor, name, (rgb >> shift) & 255, 0, 255, 1, AXIS_COLORS[i])
      rgb = (rgb & ~(255 << shift)) | (Math.round(level) << shift)
    }),
  )
  return rgb
}
