import { plural } from '../../engine/base/text.ts'
import type { Notice } from '../../engine/log/notices.ts'
import type { FreeSpace } from './free-space.ts'
import type { Surface } from './surface.ts'
import { wrapText } from '../../console/text-cells.ts'
import { theme } from './theme.ts'

const PLATES = { info: theme.accent, warning: theme.warning, error: theme.error }
const wrapped = new WeakMap<Notice, { cells: number; lines: string[] }>()

/** Paints the notices at the head of the top-left stack, in up to half the canvas's height. */
export function paintNotices(surface: Surface, notices: readonly Notice[], space: FreeSpace): void {
  const { cell, line, padding, title } = surface.metrics
  const cells = Math.max(1, Math.min(theme.panelCells, Math.floor((surface.width - 4 * padding) / cell)))
  const right = 3 * padding + cells * cell
  for (let i = 0; i < notices.length; i++) {
    const notice = notices[i]
    let entry = wrapped.get(notice)
    if (entry?.cells !== cells) {
      entry = { cells, lines: wrapText(notice.text, cells) }
      wrapped.set(notice, entry)
    }
    space.measure(padding, right)
    const full = space.top > surface.height / 2
    const lines = full ? [`and ${plural(notices.length - i, 'more notice')}`] : entry.lines
    const height = title + (lines.length - 1) * line
    surface.rect(padding, space.top, right - padding, height, PLATES[notice.level] ?? theme.warning)
    for (let n = 0; n < lines.length; n++) {
      surface.text(lines[n], 2 * padding, space.top + ((title - line) >> 1) + n * line, theme.panel)
    }
    space.claim(padding, right, space.top + height + padding, true)
    if (full) return
  }
}
