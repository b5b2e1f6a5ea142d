// The kinds of row that only this panel has. They are not in `PanelUi`, which every game loads at the start.
import { cellsOf, wrapText } from '../../../../console/text-cells.ts'
import { oneLine } from '../../../../engine/base/text.ts'
import type { RowCursor } from '../../../ui/row-cursor.ts'
import { theme } from '../../../ui/theme.ts'
import { controlRow, textTop } from '../../../ui/widgets/control.ts'
import { type Items, itemRows } from '../../../ui/widgets/lists.ts'
import { tooltip } from '../../../ui/widgets/tooltip.ts'

/** A name and a value on one line. */
export interface Entry {
  readonly name: string
  readonly value: string
  /** Stands in for a value that does not fit. */
  readonly shorter?: string
  readonly nameColor: number
  readonly valueColor: number
  /** A word at the right edge. */
  readonly tag?: string
  /** What the tooltip says after the name and the value. Without it there is one only if they are cut short. */
  readonly remark?: string
}

const REMOVE_CELLS = 3

const itemHeight = ({ surface: { metrics } }: RowCursor): number => (metrics.touch ? metrics.title : metrics.line)

const entryText = ({ name, value, tag }: Entry): string => [name, value, tag && `(${tag})`].filter(Boolean).join(' ')

function paintEntry(cursor: RowCursor, entry: Entry, x: number, y: number, cells: number): void {
  const { surface } = cursor
  const { cell } = surface.metrics
  const { tag = '', remark } = entry
  const name = oneLine(entry.name)
  const whole = `${name} ${entry.value}`.trim()
  const room = tag ? cells - cellsOf(tag) - 1 : cells
  const fits = cellsOf(whole) <= room
  const value = oneLine(fits ? entry.value : (entry.shorter ?? entry.value))
  const valueRoom = value ? Math.min(cellsOf(value) + 1, room >> 1) : 0
  const taken = surface.text(name, x, y, entry.nameColor, room - valueRoom)
  surface.textRight(value, x + room * cell, y, entry.valueColor, room - taken - 1)
  surface.textRight(tag, x + cells * cell, y, theme.bounds, cells)
  if (remark) tooltip(cursor, `${whole}\n${remark}`)
  else if (!fits) tooltip(cursor, whole)
}

/** Text in a fixed number of lines, so that it moves nothing. What does not fit is in a tooltip. */
export function messageRows(cursor: RowCursor, text: string, rgb: number, rows: number): void {
  const lines = wrapText(text, cursor.cells)
  cursor.transcript?.push(text)
  for (let i = 0; i < rows; i++) {
    const line = i === rows - 1 ? lines.slice(i).join(' ') : (lines[i] ?? '')
    if (!cursor.row()) continue
    cursor.surface.text(line, cursor.left, cursor.top, rgb, cursor.cells)
    if (lines.length > rows) tooltip(cursor, text)
  }
}

export function headingRow(cursor: RowCursor, label: string, detail: string): void {
  if (!controlRow(cursor, label, detail)) return
  const { surface, left, right, cells } = cursor
  const taken = surface.text(label, left, textTop(cursor), theme.dim, cells)
  surface.textRight(detail, right, textTop(cursor), theme.faint, cells - taken - 1)
}

interface Pane extends Omit<Items, 'at'> {
  readonly label: string
  readonly detail: string
  readonly rows: number
  readonly selected: number
  entryAt(index: number): Entry
  /** By a click or by the keys. */
  select(index: number, clicked: boolean): void
  fold?(index: number): void
}

/** A heading over a scrolling list, whose height does not depend on what it holds. */
export function paneRows(cursor: RowCursor, pane: Pane): void {
  const { surface, left, right } = cursor
  const widget = cursor.control('list', pane.label)
  headingRow(cursor, pane.label, pane.detail)
  const top = cursor.y
  const height = pane.rows * itemHeight(cursor)
  if (cursor.row(height)) surface.rect(left, top, right - left, height, theme.raised)
  cursor.y = top

  // With nothing selected, the list also reports a click on the selected item.
  const clicked = cursor.takesInput && widget.inputs[0]?.grip !== undefined
  const before = clicked ? -1 : pane.selected
  const items = { ...pane, at: (i: number) => entryText(pane.entryAt(i)) }
  const after = itemRows(cursor, widget, before, items, {
    rows: pane.rows,
    onFold: (i) => pane.fold?.(i),
    paint: (i, x, y, cells) => paintEntry(cursor, pane.entryAt(i), x, y, cells),
  })
  cursor.y = top + height + surface.metrics.px(2)
  if (after !== before && after >= 0) pane.select(after, clicked)
}

/** An entry with a button that removes it. With `opens`, the rest of the row is a button too. */
export function removableRow(cursor: RowCursor, entry: Entry, id: string, opens = false): 'open' | 'remove' | null {
  const { surface, interaction, left, right } = cursor
  const { cell, line } = surface.metrics
  const open = opens ? cursor.control('button', `open ${id}`) : null
  const remove = cursor.control('button', `remove ${id}`)
  const height = itemHeight(cursor)
  cursor.transcript?.push(entryText(entry))
  if (cursor.row(height)) {
    const { top } = cursor
    const y = top + ((height - line) >> 1)
    const removeX = right - REMOVE_CELLS * cell
    surface.rect(left, top, right - left, height, open && interaction.lit(open) ? theme.control : theme.raised)
    paintEntry(cursor, entry, left + (cell >> 1), y, cursor.cells - REMOVE_CELLS - 1)
    surface.text('×', removeX + cell, y, interaction.lit(remove) ? theme.error : theme.dim)
    if (open) surface.hits.add(left, top, removeX - left, height, open)
    surface.hits.add(removeX, top, right - removeX, height, remove)
  }
  if (cursor.take(remove)) return 'remove'
  return open && cursor.take(open) ? 'open' : null
}

/** How many items fit in the panel's room. */
export const itemsThatFit = (cursor: RowCursor): number => Math.floor(cursor.room / itemHeight(cursor))
