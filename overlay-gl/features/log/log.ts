import { plural } from '../../../engine/base/text.ts'
import { logLineText } from '../../../engine/log/line-text.ts'
import type { LogLine, LogRing } from '../../../engine/log/log-ring.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const ROWS = 10
const COLORS = { debug: theme.dim, log: theme.text, info: theme.accent, warn: theme.warning, error: theme.error }
const TIME_CELLS = 7
const LEVEL_CELLS = 6

interface Row {
  readonly time: string
  readonly level: LogLine['level']
  readonly text: string
  readonly tail: string
  readonly description: string
}

function rowOf(line: LogLine): Row {
  return {
    time: line.seconds.toFixed(line.seconds < 1000 ? 2 : 0).padStart(TIME_CELLS - 1),
    level: line.level,
    text: line.text.slice(0, 200).replace(/\s+/g, ' '),
    tail: `${line.count > 1 ? `×${line.count} ` : ''}${line.source.slice(0, 20)}`,
    description: logLineText(line),
  }
}

function statusOf({ lines, filter, dropped }: LogRing, shown: number): string {
  const filters = [filter.level !== 'debug' && `${filter.level} and above`, filter.text && `"${filter.text}"`].filter(
    Boolean,
  )
  const count = filters.length > 0 ? `${filters.join(', ')}: ${shown} of ${lines.length}` : plural(lines.length, 'line')
  return dropped > 0 ? `${count}, ${plural(dropped, 'older line')} dropped` : count
}

export function logPanel(log: LogRing | null): (ui: PanelUi) => void {
  let rows: Row[] = []
  let status = ''
  let revision = -1
  const paint = (ui: PanelUi): void => {
    if (!log) {
      ui.text('Not captured: the overlay was attached with { log: false }.', theme.dim)
      return
    }
    if (revision !== log.revision) {
      const shown = log.shown()
      revision = log.revision
      rows = shown.slice(-ROWS).map(rowOf)
      status = statusOf(log, shown.length)
    }
    ui.status(status)
    for (const { time, level, text, tail, description } of rows) {
      const line = ui.sketch(theme.cellHeight)
      const cell = line.cellWidth
      const textX = (TIME_CELLS + LEVEL_CELLS) * cell
      const tailX = line.width - tail.length * cell
      line.text(time, 0, 0, theme.faint)
      line.text(level, TIME_CELLS * cell, 0, level === 'log' ? theme.dim : COLORS[level])
      line.text(text, textX, 0, level === 'info' ? theme.text : COLORS[level], tailX - textX - cell)
      line.text(tail, tailX, 0, theme.dim)
      line.describe(description)
    }
  }
  return (ui) => ui.still(paint)
}
