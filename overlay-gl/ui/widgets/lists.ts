import { plural } from '../../../engine/base/text.ts'
import type { RowCursor } from '../row-cursor.ts'
import type { Value } from '../rows.ts'
import { theme } from '../theme.ts'
import type { Widget } from '../widget.ts'
import { movedIndex } from '../widget-keys.ts'
import { controlRow, paintName, paintPlate, readTyped, textTop } from './control.ts'

/** An array, or anything that can give the item at an index. */
export interface Items {
  readonly length: number
  at(index: number): Value
  /** With these two it is a tree: how far an item is indented, and whether it is unfolded, or null for a leaf. */
  depthAt?(index: number): number
  openAt?(index: number): boolean | null
}

export interface ListOptions {
  /** How many are in sight. The default is 8. */
  rows?: number
  /** An item to highlight as if the pointer were over it. */
  marked?: number
  /** Called when the fold arrow of a tree row is clicked. */
  onFold?(index: number): void
  /** Called when the pointer moves onto an item, and with -1 when it leaves the list. */
  onHover?(index: number): void
}

interface ItemOptions extends ListOptions {
  /** Paints an item in place of its text, in the cursor's row. */
  paint?(index: number, x: number, y: number, cells: number): void
}

const MAX_ROWS = 100

/** Paints the items in sight, with `widget` taking their clicks. Returns the index that was clicked, or `selected`. */
export function itemRows(
  cursor: RowCursor,
  widget: Widget,
  selected: number,
  items: Items,
  options: ItemOptions,
): number {
  const { rows: most = 8, marked = -1 } = options
  const { surface, interaction, left, right } = cursor
  const { metrics } = surface
  const { scroller } = widget
  const height = metrics.touch ? metrics.title : metrics.line
  const rows = Math.min(items.length, Math.max(1, Math.min(Math.floor(most) || 1, MAX_ROWS)))
  scroller.fit((items.length - rows) * height)

  /** The cell at which an item's text starts. */
  const indentOf = (i: number): number => (items.depthAt ? Math.min(items.depthAt(i) * 2, cursor.cells >> 1) + 2 : 0)
  const input = cursor.take(widget)
  if (input?.grip) {
    const row = Math.round(scroller.offset / height) + Math.floor((input.grip.y - input.grip.box.y) / height)
    const onMark = row < items.length && input.grip.x - input.grip.box.x < indentOf(row) * metrics.cell
    if (onMark && typeof items.openAt?.(row) === 'boolean') options.onFold?.(row)
    else if (row < items.length) selected = row
  } else if (input?.move) selected = movedIndex(selected, input.move, items.length)
  else if (input?.unfold !== undefined) {
    if (selected >= 0 && selected < items.length && items.openAt?.(selected) === !input.unfold)
      options.onFold?.(selected)
  } else if (input)
    selected = readTyped(widget, { type: 'integer', min: -1, max: items.length - 1 }, input.typed, selected)
  // Scroll to the selection only when it changes, so that the user can scroll away from it.
  if (selected !== widget.base && selected >= 0)
    scroller.reveal(selected * height, (selected + 1) * height, rows * height)
  widget.base = selected

  const first = Math.round(scroller.offset / height)
  const top = cursor.y
  const lit = interaction.lit(widget) ? first + Math.floor(interaction.within.y / height) : -1
  if (options.onHover && lit !== widget.hoveredRow && !cursor.transcript) {
    widget.hoveredRow = lit
    options.onHover(lit)
  }
  let painted = false
  for (let i = first; i < first + rows; i++) {
    const inSight = cursor.row(height)
    if (!inSight && !cursor.transcript) continue
    const text = cursor.format(items.at(i))
    const indent = indentOf(i)
    const open = items.openAt?.(i) ?? null
    let mark = ''
    if (open !== null) mark = open ? '▾ ' : '▸ '
    cursor.transcript?.push(`${i === selected ? '> ' : ''}${mark.padStart(indent)}${text}`)
    if (!inSight) continue
    painted = true
    const plainColor = i === lit || i === marked ? theme.control : theme.raised
    surface.rect(left, cursor.top, right - left, height, i === selected ? theme.selection : plainColor)
    const x = left + (metrics.cell >> 1) + indent * metrics.cell
    const y = cursor.top + ((height - metrics.line) >> 1)
    if (mark) surface.text(mark, x - 2 * metrics.cell, y, theme.dim)
    const cells = cursor.cells - 2 - indent
    if (options.paint) options.paint(i, x, y, cells)
    else surface.text(text, x, y, theme.text, cells)
  }
  if (!painted) return selected
  surface.hits.add(left, top, right - left, rows * height, scroller)
  surface.hits.add(left, top, right - left, rows * height, widget)
  scroller.paintBar(surface, right, top, rows * height)
  cursor.row(metrics.px(2))
  return selected
}

export function listRows(
  cursor: RowCursor,
  label: string,
  selected: number,
  items: Items,
  options: ListOptions,
): number {
  const widget = items.length > 0 ? cursor.control('list', label) : cursor.widget('list', label)
  const count = plural(items.length, 'item')
  if (controlRow(cursor, label, count)) {
    const taken = cursor.surface.textRight(count, cursor.right, textTop(cursor), theme.faint, cursor.cells >> 1)
    cursor.surface.text(label, cursor.left, textTop(cursor), theme.dim, cursor.cells - taken - 1)
  }
  return itemRows(cursor, widget, selected, items, options)
}

export function choice<Word extends string>(
  cursor: RowCursor,
  label: string,
  value: Word,
  words: readonly Word[],
): Word {
  const widget = cursor.control('choice', label)
  const input = cursor.take(widget)
  if (input?.typed !== undefined) value = readTyped(widget, { type: 'enum', values: words }, input.typed, value)
  else if (input?.move) value = words[movedIndex(words.indexOf(value), input.move, words.length)] ?? value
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
  return words[itemRows(cursor, list, words.indexOf(value), words, {})] ?? value
}
