import { cellsOf, wrapText } from '../../../console/text-cells.ts'
import { clip } from '../../../engine/base/text.ts'
import type { Interaction } from '../interaction.ts'
import type { RowCursor } from '../row-cursor.ts'
import type { Surface } from '../surface.ts'
import { theme } from '../theme.ts'

const MAX_CELLS = 44
const MAX_LENGTH = 600

export function tooltip(cursor: RowCursor, tip: string): void {
  const { left, right, top, y } = cursor
  if (cursor.transcript) cursor.transcript.push(`(${tip})`)
  else cursor.surface.hits.add(left, top, right - left, y - top, { tip })
}

/** Paints the tip under the pointer, clear of a finger, and inside the canvas. */
export function paintTooltip(surface: Surface, { tip, x, y }: Interaction): void {
  if (tip === '') return
  const { cell, line, padding, title, touch } = surface.metrics
  const lines = wrapText(clip(tip, MAX_LENGTH), Math.min(MAX_CELLS, Math.floor((surface.width - 2 * padding) / cell)))
  const width = Math.max(...lines.map(cellsOf)) * cell + 2 * padding
  const height = lines.length * line + padding
  const left = Math.max(0, Math.min(Math.round(x) + padding, surface.width - width))
  const below = Math.round(y) + title
  const top = touch || below + height > surface.height ? Math.max(0, below - 2 * title - height) : below
  surface.rect(left, top, width, height, theme.raised)
  surface.outline(left, top, width, height, theme.faint)
  lines.forEach((text, i) => surface.text(text, left + padding, top + (padding >> 1) + i * line, theme.text))
}
