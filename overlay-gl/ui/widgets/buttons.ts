import type { RowCursor } from '../row-cursor.ts'
import { theme } from '../theme.ts'
import { movedIndex } from '../widget-keys.ts'
import { controlRow, flipped, paintCentred, paintPlate, readTyped, textTop } from './control.ts'

/** `off` is the reason that it cannot be clicked. */
export function button(cursor: RowCursor, label: string, off = ''): boolean {
  const { surface, left, right } = cursor
  const widget = off ? cursor.widget('button', label) : cursor.control('button', label)
  const clicked = cursor.take(widget) !== undefined
  if (clicked && off) widget.error = `${label} is off: ${off}`
  if (!controlRow(cursor, label, off && `(${off})`)) return clicked && !off
  if (off) {
    const taken = surface.text(label, left, textTop(cursor), theme.faint, cursor.cells)
    surface.textRight(off, right, textTop(cursor), theme.dim, cursor.cells - taken - 1)
    return false
  }
  paintPlate(cursor, widget, left, right - left)
  paintCentred(cursor, label, left, right - left, theme.text)
  return clicked
}

export function buttonRow<Label extends string>(
  cursor: RowCursor,
  labels: readonly Label[],
  lit: readonly string[],
): Label | null {
  const { left, right } = cursor
  const gap = cursor.surface.metrics.px(2)
  const widgets = labels.map((label) => cursor.control('button', String(label)))
  const shown = controlRow(
    cursor,
    cursor.transcript ? labels.map((label) => (lit.includes(label) ? `[${label}]` : label)).join(' | ') : '',
    '',
  )
  const edge = (i: number): number => left + Math.round(((right + gap - left) * i) / labels.length)
  let clicked: Label | null = null
  labels.forEach((label, i) => {
    const widget = widgets[i]
    const x = edge(i)
    const width = edge(i + 1) - edge(i) - gap
    const on = lit.includes(label)
    if (clicked === null && cursor.take(widget)) clicked = label
    if (!shown) return
    paintPlate(cursor, widget, x, width, on ? theme.selection : theme.control)
    paintCentred(cursor, String(label), x, width, on ? theme.accent : theme.text)
  })
  return clicked
}

export function toggle(cursor: RowCursor, label: string, value: boolean): boolean {
  const widget = cursor.control('toggle', label)
  const input = cursor.take(widget)
  if (input) value = flipped(widget, input, value)
  if (!controlRow(cursor, label, value ? 'on' : 'off')) return value
  const { surface, left, right, top } = cursor
  const { metrics } = surface
  const width = metrics.px(26)
  const knob = metrics.px(10)
  const gap = metrics.px(2)
  const y = textTop(cursor) + ((metrics.line - knob) >> 1)
  const lit = cursor.interaction.lit(widget)
  surface.text(label, left, textTop(cursor), lit ? theme.text : theme.dim, cursor.cells - 5)
  const offColor = lit ? theme.hover : theme.control
  surface.rect(right - width, y - gap, width, knob + 2 * gap, value ? theme.selection : offColor)
  surface.rect(value ? right - gap - knob : right - width + gap, y, knob, knob, value ? theme.accent : theme.dim)
  surface.hits.add(left, top, right - left, metrics.title, widget)
  return value
}

export function tabs<Word extends string>(cursor: RowCursor, label: string, value: Word, words: readonly Word[]): Word {
  const widget = cursor.control('tabs', label)
  const input = cursor.take(widget)
  const indexAt = (x: number, width: number): number => Math.floor((x / width) * words.length)
  if (input?.grip) value = words[indexAt(input.grip.x - input.grip.box.x, input.grip.box.width)] ?? value
  else if (input?.move) value = words[movedIndex(words.indexOf(value), input.move, words.length)] ?? value
  else if (input) value = readTyped(widget, { type: 'enum', values: words }, input.typed, value)
  if (!controlRow(cursor, label, value)) return value
  const { surface, interaction, left, right, top } = cursor
  const { title, hairline } = surface.metrics
  const lit = interaction.lit(widget) ? indexAt(interaction.within.x, right - left) : -1
  const edge = (i: number): number => left + Math.round(((right - left) * i) / words.length)
  surface.rect(left, top + title - 2 * hairline, right - left, hairline, theme.control)
  for (let i = 0; i < words.length; i++) {
    const x = edge(i)
    const width = edge(i + 1) - edge(i)
    const chosen = words[i] === value
    if (chosen) surface.rect(x, top + title - 3 * hairline, width, 2 * hairline, theme.accent)
    const plainColor = i === lit ? theme.text : theme.dim
    paintCentred(cursor, words[i], x, width, chosen ? theme.accent : plainColor)
  }
  surface.hits.add(left, top, right - left, title, widget)
  return value
}
