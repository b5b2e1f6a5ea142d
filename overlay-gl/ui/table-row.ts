import type { ColorInput } from '../../engine/draw/color.ts'
import { DASH, MASK, type RowCursor } from './row-cursor.ts'
import type { Value } from './rows.ts'
import { cellsOf } from '../../console/text-cells.ts'
import { theme } from './theme.ts'

export interface Column {
  title: string
  /** In characters. The default is 8, or what the title needs. The first column takes what the others leave. */
  width?: number
  digits?: number
  /** `?golden` masks its figures. */
  wallClock?: boolean
  /** The colour of its values. */
  color?: ColorInput
}

const long = (column: string | Column): Column => (typeof column === 'string' ? { title: column } : column)

/** A heading and a line for each row. The first column is a label, and the others are right-aligned. */
export function tableRows(
  cursor: RowCursor,
  columns: readonly (string | Column)[],
  rows: readonly (readonly Value[])[],
): void {
  const { surface, transcript } = cursor
  const { cell } = surface.metrics
  for (let r = -1; r < rows.length; r++) {
    const isHeading = r < 0
    const painted = cursor.row()
    if (!painted && !transcript) continue
    let line = ''
    let free = cursor.cells
    for (let c = columns.length - 1; c >= 0; c--) {
      const { title, width = Math.max(8, cellsOf(title) + 1), digits, wallClock, color } = long(columns[c])
      let text = title
      let rgb: number = c === 0 ? theme.accent : theme.dim
      if (!isHeading) {
        text = wallClock && cursor.masked ? MASK : cursor.format(rows[r][c], digits)
        const dim = c === 0 || text === DASH || text === MASK
        rgb = cursor.color(color, dim ? theme.dim : theme.text)
      }
      if (transcript) line = `${text} ${line}`
      if (!painted) continue
      if (c === 0) surface.text(text, cursor.left, cursor.top, rgb, free)
      else surface.textRight(text, cursor.left + free * cell, cursor.top, rgb, Math.min(width, free))
      free -= width + 1
    }
    transcript?.push(line.trim())
  }
}
