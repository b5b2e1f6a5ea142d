import type { RowCursor } from '../row-cursor.ts'
import { theme } from '../theme.ts'
import type { Widget } from '../widget.ts'
import { controlRow, flipped, paintPlate, textTop } from './control.ts'

/** A deep tree stops indenting when its rows are down to this many cells. */
const LEAST_CELLS = 12

/** Runs `content` with its widgets under `scope`, and its rows moved in. */
export function inside(cursor: RowCursor, scope: Widget, indent: number, content: () => void): void {
  const outer = cursor.scope
  const cells = cursor.cells - indent >= LEAST_CELLS ? indent : 0
  cursor.scope = scope
  cursor.indent(cells)
  try {
    content()
  } finally {
    cursor.indent(-cells)
    cursor.scope = outer
  }
}

export function group(
  cursor: RowCursor,
  kind: 'section' | 'tree',
  label: string,
  content: () => void,
  openAtFirst: boolean,
): boolean {
  const widget = cursor.control(kind, label)
  const input = cursor.take(widget)
  let open = widget.open ?? openAtFirst
  if (input) {
    open = flipped(widget, input, open)
    widget.open = open
  }
  const mark = open ? '▾' : '▸'
  if (controlRow(cursor, mark, label)) {
    const { surface, left, right, top } = cursor
    const { cell, title } = surface.metrics
    const x = kind === 'section' ? left + (cell >> 1) : left
    if (kind === 'section') paintPlate(cursor, widget, left, right - left, theme.raised)
    else surface.hits.add(left, top, right - left, title, widget)
    surface.text(mark, x, textTop(cursor), cursor.interaction.lit(widget) ? theme.accent : theme.dim)
    surface.text(label, x + 2 * cell, textTop(cursor), theme.text, cursor.cells - 3)
  }
  if (open) inside(cursor, widget, kind === 'tree' ? 2 : 0, content)
  return open
}
