// Where the characters of a line lie in the grid of cells. Offsets are UTF-16 units, and columns count from 0.
import { findClusterBreak } from '@codemirror/state'
import { cellsOf } from '../../text-cells.ts'

export const TAB_CELLS = 4
const TAB = 9
/** No character below this is wide, or joins the one before it. */
const FIRST_MARK = 0x300
/** A tab, or a character from there on. */
const UNEVEN = /\t|[^ -\u02ff]/

/** Where the character that starts at `offset` ends, with its accents or as a joined emoji. */
export function characterEnd(text: string, offset: number): number {
  const joins = text.charCodeAt(offset) >= FIRST_MARK || text.charCodeAt(offset + 1) >= FIRST_MARK
  return joins ? findClusterBreak(text, offset) : offset + 1
}

/** An invisible character takes a cell too, so that it can be seen and deleted. */
export function characterCells(text: string, from: number, to: number, column: number): number {
  const code = text.charCodeAt(from)
  if (code === TAB) return TAB_CELLS - (column % TAB_CELLS)
  return code < FIRST_MARK && to === from + 1 ? 1 : Math.max(1, cellsOf(text.slice(from, to)))
}

export function columnOf(text: string, offset: number): number {
  if (!UNEVEN.test(text.slice(0, Math.max(0, offset)))) return Math.max(0, Math.min(offset, text.length))
  let column = 0
  let from = 0
  while (from < offset && from < text.length) {
    const to = characterEnd(text, from)
    column += characterCells(text, from, to, column)
    from = to
  }
  return column
}

/** The boundary between characters that is nearest to a column. With `under`, the start of the character there. */
export function offsetAt(text: string, wanted: number, under = false): number {
  let column = 0
  let from = 0
  while (from < text.length) {
    const to = characterEnd(text, from)
    const cells = characterCells(text, from, to, column)
    if (wanted < column + (under ? cells : cells / 2)) break
    column += cells
    from = to
  }
  return from
}
