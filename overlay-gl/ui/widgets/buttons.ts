import type { RowCursor } from '../row-cursor.ts'
import { theme } from '../theme.ts'
import { controlRow, flipped, paintCentred, paintPlate, readTyped, textTop } from './control.ts'

export function button(cursor: RowCursor, label: string): boolean {
  const widget = cursor.widget('button', label)
  const clicked = cursor.take(widget) !== undefined
  if (controlRow(cursor, label, '')) {
    paintPlate(cursor, widget, cursor.left, cursor.right - cursor.left)
    paintCentred(cursor, label, cursor.left, cursor.right - cursor.left, theme.text)
  }
  return clicked
}

export function toggle(cursor: RowCursor, label: string, value: boolean): boolean {
  const widget = cursor.widget('toggle', label)
  const input = cursor.take(widget)
  if (input) value = flipped(widget, input, value)
  if (!controlRow(cursor, label, value ? 'on' : 'off')) return value
  const { surface, left, right, top } = cursor
  const { metrics } = surface
  const [width, knob, gap] = [metrics.px(26), metrics.px(10), metrics.px(2)]
  const y = textTop(cursor) + ((metrics.line - knob) >> 1)
  const lit = cursor.interaction.lit(widget)
  surface.text(label, left, textTop(cursor), lit ? theme.text : theme.dim, cursor.cells - 5)
  surface.rect(
    right - width,
    y - gap,
    width,
    knob + 2 * gap,
    value ? theme.selection : lit ? theme.hover : theme.control,
  )
  surface.rect(value ? right - gap - knob : right - width + gap, y, knob, knob, value ? theme.accent : theme.dim)
  surface.hits.add(left, top, right - left, metrics.title, widget)
  return value
}

export function tabs<Word extends string>(cursor: RowCursor, label: string, value: Word, words: readonly Word[]): Word {
  const widget = cursor.widget('tabs', label)
  const input = cursor.take(widget)
  const indexAt = (x: number, width: number): number => Math.floor((x / width) * words.length)
  if (input?.grip) value = words[indexAt(input.grip.x - input.grip.box.x, input.grip.box.width)] ?? value
  else if (input) value = readTyped(widget, { type: 'enum', values: words }, input.typed, value)
  if (!controlRow(cursor, label, value)) return value
  const { surface, interaction, left, right, top } = cursor
  const { title, hairline } = surface.metrics
  const lit = interaction.lit(widget) ? indexAt(interaction.within.x, right - left) : -1
  const edge = (i: number): number => left + Math.round(((right - left) * i) / words.length)
  surface.rect(left, top + title - 2 * hairline, right - left, hairline, theme.control)
  for (let i = 0; i < words.length; i++) {
    const [x, width, chosen] = [edge(i), edge(i + 1) - edge(i), words[i] === value]
    if (chosen) surface.rect(x, top + title - 3 * hairline, width, 2 * hairline, theme.accent)
    paintCentred(cursor, words[i], x, width, chosen ? theme.accent : i === lit ? theme.text : theme.dim)
  }
  surface.hits.add(left, top, right - left, title, widget)
  return value
}
