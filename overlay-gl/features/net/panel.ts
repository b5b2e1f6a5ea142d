import { clip, countText } from '../../../engine/base/text.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import { errorLines, linkRows, type NetReport, type NetRow, reportOf, roomRows, traitRows } from './report.ts'
import { NO_ROOM, type WatchedRoom } from './watched-room.ts'

const ERROR_ROWS = 3
const ERROR_LENGTH = 120

function row(ui: PanelUi, { label, value, why, varies = false, bad }: NetRow): void {
  const shown = value === null && !(ui.golden && varies) ? `${label} (${why})` : label
  ui.value(shown, value, { wallClock: varies, ...(bad && { color: theme.warning }) })
}

function reportRows(ui: PanelUi, report: NetReport): void {
  for (const each of linkRows(report)) row(ui, each)
  // Which traits cost most differs from run to run too.
  for (const each of traitRows(report)) {
    if (ui.golden) row(ui, { label: '  trait', value: '', varies: true })
    else if (each) row(ui, each)
    else ui.sketch(theme.cellHeight)
  }
  for (const each of roomRows(report)) row(ui, each)
}

export function netPanel(watched: WatchedRoom): (ui: PanelUi) => void {
  let report: NetReport | undefined
  return (ui) => {
    const link = watched.room?.link
    ui.status(link?.state ?? 'no room')
    if (!link) {
      ui.value('round trip', null)
      return ui.text(`T${NO_ROOM.slice(1)}.`, theme.dim)
    }
    if (ui.refresh || report?.state !== link.state) report = reportOf(link, watched)
    reportRows(ui, report)
    if (report.allowEdits) {
      watched.showsShapes = ui.toggle("the room's shapes", watched.showsShapes)
      ui.value('  shapes and labels', countText(report.shapes.count), { wallClock: true })
    } else ui.value('shapes (no development room)', null)
    // These rows come and go, so they lie under the control.
    if (report.hold) ui.text(`No tick can run: ${report.hold}.`, theme.dim)
    if (report.problem) ui.text(report.problem, theme.error)
    for (const line of errorLines(report).slice(-ERROR_ROWS)) ui.text(clip(line, ERROR_LENGTH), theme.error)
  }
}
