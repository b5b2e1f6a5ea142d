import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { RowCursor } from '../row-cursor.ts'
import { share } from '../rows.ts'
import { theme } from '../theme.ts'
import type { Widget } from '../widget.ts'
import { controlRow, errorRow, paintField, paintName, readTyped, textTop } from './control.ts'

export interface NumberOptions {
  min?: number | undefined
  max?: number | undefined
  /** What a drag moves it by. A number moves 0.01 a pixel by default, and a slider about a hundredth of its range. */
  step?: number | undefined
}

const AXES = ['x', 'y', 'z'] as const
const VECTOR = { type: 'vector' } as const
const FIGURE_CELLS = 7

function snap(value: number, step: number, min = -Infinity, max = Infinity): number {
  const stepped = step > 0 ? Number((Math.round(value / step) * step).toPrecision(12)) : value
  return Math.min(max, Math.max(min, stepped))
}

/** Makes a widget a number's field, and returns the number after its input. */
function changed(cursor: RowCursor, widget: Widget, value: number, options: NumberOptions): number {
  const result = afterInput(cursor, widget, value, options)
  widget.drags = 'sideways'
  widget.editValue = result ?? ''
  return result
}

/** Applies a drag or typed text to a number. */
function afterInput(
  cursor: RowCursor,
  widget: Widget,
  value: number,
  { min, max, step = 0.01 }: NumberOptions,
): number {
  const input = cursor.take(widget)
  if (!input) return value
  if (!input.grip) return readTyped(widget, { type: 'number', min, max }, input.typed, value)
  if (widget.baseGrip !== input.grip) widget.base = Number.isFinite(value) ? value : 0
  widget.baseGrip = input.grip
  return snap(widget.base + ((input.grip.x - input.grip.startX) / cursor.surface.metrics.scale) * step, step, min, max)
}

export function numberRow(cursor: RowCursor, label: string, value: number, options: NumberOptions = {}): number {
  const widget = cursor.control('number', label)
  value = changed(cursor, widget, value, options)
  const text = cursor.format(value)
  if (controlRow(cursor, label, text)) {
    const x = paintName(cursor, label)
    paintField(cursor, widget, x, cursor.right - x, text)
  }
  errorRow(cursor, widget)
  return value
}

export function slider(
  cursor: RowCursor,
  label: string,
  value: number,
  min: number,
  max: number,
  step = 10 ** Math.floor(Math.log10((max - min) / 100)),
  rgb: number = theme.accent,
): number {
  if (!(min < max && Number.isFinite(max - min)))
    throw new RangeError(`ui.slider takes a min below its max, got ${min} and ${max}`)
  const widget = cursor.control('slider', label)
  const figure = cursor.control('part', '', widget)
  const input = cursor.take(widget)
  widget.drags = 'sideways'
  if (input) figure.error = ''
  if (input?.grip) {
    const { x, box } = input.grip
    value = snap(min + ((max - min) * (x - box.x)) / (box.width - 1), step, min, max)
  } else if (input?.move) value = snap(value + input.move * (step || (max - min) / 100), step, min, max)
  else if (input) value = readTyped(widget, { type: 'number', min, max }, input.typed, value)
  value = changed(cursor, figure, value, { min, max, step })

  const text = cursor.format(value)
  if (controlRow(cursor, label, text)) {
    const { surface, right, top } = cursor
    const { metrics } = surface
    const x = paintName(cursor, label)
    const width = right - x - (FIGURE_CELLS + 1) * metrics.cell
    const knob = metrics.px(6)
    const filled = share(value - min, max - min, width - knob)
    const y = textTop(cursor)
    surface.rect(x, y + metrics.px(6), width, metrics.px(4), theme.control)
    surface.rect(x, y + metrics.px(6), filled, metrics.px(4), rgb)
    surface.rect(x + filled, y + metrics.px(2), knob, metrics.px(12), cursor.interaction.lit(widget) ? theme.text : rgb)
    surface.hits.add(x, top, width, metrics.title, widget)
    paintField(cursor, figure, right - FIGURE_CELLS * metrics.cell, FIGURE_CELLS * metrics.cell, text)
  }
  errorRow(cursor, figure)
  return value
}

export function vectorRow(cursor: RowCursor, label: string, value: Vec3, options: NumberOptions = {}): Vec3 {
  const widget = cursor.widget('vector', label)
  const input = cursor.take(widget)
  if (input) value = readTyped(widget, VECTOR, input.typed, value)
  const parts = AXES.map((axis) => cursor.control('number', axis, widget))
  const numbers = AXES.map((axis, i) => changed(cursor, parts[i], value[axis], options))
  const texts = numbers.map((number) => cursor.format(number))
  if (controlRow(cursor, label, cursor.transcript ? texts.join(' ') : '')) {
    const x = paintName(cursor, label)
    const gap = cursor.surface.metrics.px(2)
    const edge = (i: number): number => x + Math.round(((cursor.right + gap - x) * i) / 3)
    parts.forEach((part, i) => paintField(cursor, part, edge(i), edge(i + 1) - edge(i) - gap, texts[i]))
  }
  for (const part of parts) errorRow(cursor, part)
  const [x, y, z] = numbers
  return AXES.every((axis, i) => Object.is(value[axis], numbers[i])) ? value : { x, y, z }
}
