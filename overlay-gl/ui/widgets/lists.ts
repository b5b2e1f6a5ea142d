import { plural } from '../../../engine/diagnostics/describe.ts'
import type { RowCursor } from '../row-cursor.ts'
import type { Value } from '../rows.ts'
import { theme } from '../theme.ts'
import type { Widget } from '../widget.ts'
import { controlRow, paintName, paintPlate, readTyped, textTop } from './control.ts'

/** An array, or anything that can give the item at an index. */
export interface Items {
  readonly length: number
  at(index: number): Value
}

const MAX_ROWS = 100
const CHOICE_ROWS = 8

/** Paints the items in sight, with `widget` taking their clicks. Returns the index that was clicked, or `selected`. */
function itemRows(cursor: RowCursor, widget: Widget, selected: number, items: Items, most: number): number {
  const { surface, interaction, left, right } = cursor
  const { metrics } = surface
  const { scroller } = widget
  const height = metrics.touch ? metrics.title : metrics.line
  const rows = Math.min(items.length, Math.max(1, Math.min(Math.floor(most) || 1, MAX_ROWS)))
  scroller.fit((items.length - rows) * height)

  const input = cursor.take(widget)
  if (input?.grip) {
    const row = Math.round(scroller.offset / height) + Math.floor((input.grip.y - input.grip.box.y) / height)
    if (row < items.length) selected = row
  } else if (input)
    selected = readTyped(widget, { type: 'integer', min: -1, max: items.length - 1 }, input.typed, selected)
  // A selection that has changed is brought into sight, and one that has not may be scrolled away from.
  if (selected !== widget.base && selected >= 0)
    scroller.scroll(
      Math.min(selected * height, Math.max(scroller.offset, (selected + 1 - rows) * height)) - scroller.offset,
    )
  widget.base = selected

  const first = Math.round(scroller.offset / height)
  const top = cursor.y
  const lit = interaction.lit(widget) ? first + Math.floor(interaction.within.y / height) : -1
  let painted = false
  for (let i = first; i < first + rows; i++) {
    const inSight = cursor.row(height)
    if (!inSight && !cursor.transcript) continue
    const text = cursor.format(items.at(i))
    cursor.transcript?.push(i === selected ? `> ${text}` : text)
    if (!inSight) continue
    painted = true
    surface.rect(
      left,
      cursor.top,
      right - left,
      height,
      i === selected ? theme.selection : i === lit ? theme.control : theme.raised,
    )
    surface.text(
      text,
      left + (metrics.cell >> 1),
      cursor.top + ((height - metrics.line) >> 1),
      theme.text,
      cursor.cells - 2,
    )
  }
  if (!painted) return selected
  surface.hits.add(left, top, right - left, rows * height, scroller)
  surface.hits.add(left, top, right - left, rows * height, widget)
  scroller.paintBar(surface, right, top, rows * height)
  cursor.row(metrics.px(2))
  return selected
}

export function listRows(cursor: RowCursor, label: string, selected: number, items: Items, rows: number): number {
  const widget = cursor.widget('list', label)
  const count = plural(items.length, 'item')
  if (controlRow(cursor, label, count)) {
    const taken = cursor.surface.textRight(count, cursor.right, textTop(cursor), theme.faint, cursor.cells >> 1)
    cursor.surface.text(label, cursor.left, textTop(cursor), theme.dim, cursor.cells - taken - 1)
  }
  return itemRows(cursor, widget, selected, items, rows)
}

export function choice<Word extends string>(
  cursor: RowCursor,
  label: string,
  value: Word,
  words: readonly Word[],
): Word {
  const widget = cursor.widget('choice', label)
  const input = cursor.take(widget)
  if (input?.typed !== undefined) value = readTyped(widget, { type: 'enum', values: words }, input.typed, value)
  else if (input) widget.open = !widget.open
  if (controlRow(cursor, label, value)) {
    const { surface, right } = cursor
    const { cell } = surface.metrics
    const x = paintName(cursor, label)
    paintPlate(cursor, widget, x, right - x)
    surface.text(String(value), x + (cell >> 1), textTop(cursor), theme.text, (right - x) / cell - 3)
    surface.text(widget.open ? '▾' : '▸', right - cell - (cell >> 1), textTop(cursor), theme.dim)
  }
  if (!widget.open) return value
  const list = cursor.widget('part', '', widget)
  if (cursor.takesInput && list.inputs.length > 0) widget.open = false
  return words[itemRows(cursor, list, words.indexOf(value), words, CHOICE_ROWS)] ?? value
}
