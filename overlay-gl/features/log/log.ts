import { cellsOf } from '../../../console/text-cells.ts'
import { plural } from '../../../engine/base/text.ts'
import { logLineText } from '../../../engine/log/line-text.ts'
import type { LogLine, LogOrigin, LogRing } from '../../../engine/log/log-ring.ts'
import { logPlace } from '../../../engine/places/log-places.ts'
import { frameText, placeText } from '../../../engine/places/places.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import { shortPlaceText } from '../source-links/short-text.ts'
import type { LinksIfAny, SourceLinks } from '../source-links/source-links.ts'

const ROWS = 10
const COLORS = { debug: theme.dim, log: theme.text, info: theme.accent, warn: theme.warning, error: theme.error }
const TIME_CELLS = 7
const LEVEL_CELLS = 6
const SOURCE_CELLS = 20
const TIP_FRAMES = 6

interface Row {
  readonly line: LogLine
  readonly time: string
  readonly text: string
  readonly count: string
}

function rowOf(line: LogLine): Row {
  return {
    line,
    time: line.seconds.toFixed(line.seconds < 1000 ? 2 : 0).padStart(TIME_CELLS - 1),
    text: line.text.slice(0, 200).replace(/\s+/g, ' '),
    count: line.count > 1 ? `×${line.count} ` : '',
  }
}

function paintRow(
  ui: PanelUi,
  { line, time, text, count }: Row,
  origin: LogOrigin | undefined,
  links?: SourceLinks,
): void {
  const { level } = line
  const { place, stack = [] } = links ? logPlace(links.places, origin) : { place: null }
  const source = place ? shortPlaceText(place, SOURCE_CELLS) : line.source.slice(0, SOURCE_CELLS)
  const row = ui.sketch(theme.cellHeight)
  const cell = row.cellWidth
  const textX = (TIME_CELLS + LEVEL_CELLS) * cell
  const tailX = row.width - (count.length + (place ? cellsOf(source) : source.length)) * cell
  row.text(time, 0, 0, theme.faint)
  row.text(level, TIME_CELLS * cell, 0, level === 'log' ? theme.dim : COLORS[level])
  row.text(text, textX, 0, level === 'info' ? theme.text : COLORS[level], tailX - textX - cell)
  row.text(place ? count : count + source, tailX, 0, theme.dim)
  if (place) links?.endRow(row, place, source, stack.slice(0, TIP_FRAMES).map(frameText))
  row.describe(logLineText(line, place ? placeText(place) : ''))
}

function statusOf({ lines, filter, dropped }: LogRing, shown: number): string {
  const filters = [filter.level !== 'debug' && `${filter.level} and above`, filter.text && `"${filter.text}"`].filter(
    Boolean,
  )
  const count = filters.length > 0 ? `${filters.join(', ')}: ${shown} of ${lines.length}` : plural(lines.length, 'line')
  return dropped > 0 ? `${count}, ${plural(dropped, 'older line')} dropped` : count
}

export function logPanel(log: LogRing | null, linksIfAny: LinksIfAny): (ui: PanelUi) => void {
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
    for (const row of rows) paintRow(ui, row, log.origins.get(row.line), linksIfAny())
  }
  return (ui) => ui.still(paint)
}
