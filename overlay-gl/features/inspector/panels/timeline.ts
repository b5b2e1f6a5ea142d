import { fitCells } from '../../../../console/text-cells.ts'
import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import { subjectIfAny } from '../../../../engine/devtools/current.ts'
import { countText, errorText, plural } from '../../../../engine/base/text.ts'
import { type LookBack, lookBack, NOT_KEPT } from '../../../../engine/devtools/look-back.ts'
import type { Changes } from '../../../../engine/devtools/reports.ts'
import type { Timeline } from '../../../../engine/devtools/capabilities.ts'
import type { PanelUi } from '../../../ui/panels/panel-ui.ts'
import { theme } from '../../../ui/theme.ts'
import { type Act, type Build, changeRows, lacking } from './shared.ts'

const LOG_ROWS = 3
/** The panel stands on the foot of the canvas, so its controls would move if the rows under them varied in number. */
const DETAIL_ROWS = 6
const LEVEL_COLORS: Record<string, number> = { error: theme.error, warn: theme.warning }

/** The log lines of the tick that is shown, and what was left out of it. */
function outputRows({ scrubbing, shownOutput: { lines, shapes } }: Timeline): { text: string; color: number }[] {
  const listed = lines.length > LOG_ROWS ? lines.slice(0, LOG_ROWS - 1) : lines
  const rows = listed.map(({ level, text }) => ({
    text: `${level}: ${text.replaceAll(/\s+/g, ' ')}`,
    color: LEVEL_COLORS[level] ?? theme.dim,
  }))
  if (listed !== lines) rows.push({ text: 'More lines are in the log.', color: theme.dim })
  if (scrubbing && shapes?.dropped)
    rows.push({ text: `${plural(shapes.dropped, 'shape')} not recorded`, color: theme.warning })
  return rows
}

function plotRows(ui: PanelUi, act: Act, timeline: Timeline): void {
  const { plotted } = devtools.getState()
  const typed = ui.textField('plot', plotted)
  if (typed !== plotted) act((store) => store.plot(typed))
  if (!plotted) return
  try {
    ui.plot('value', timeline.series(plotted), { height: 40, mark: timeline.shown })
  } catch (error) {
    ui.text(errorText(error), theme.error)
  }
}

/** Two rows, whatever is shown. */
function sceneRows(ui: PanelUi, { shownCost: { frameMs, cpuMs }, shortened }: LookBack, paused: boolean): void {
  const measured = (ms: number): number | null => (paused && !Number.isNaN(ms) ? ms : null)
  ui.pair('frame, cpu (ms)', measured(frameMs), measured(cpuMs), { digits: 1, wallClock: true })
  if (shortened) fittedRow(ui, shortened, theme.warning)
  else {
    ui.text('Materials and GPU effects are not kept.', theme.dim)
    ui.tooltip(NOT_KEPT)
  }
}

function fittedRow(ui: PanelUi, text: string, color: number): void {
  const { cellWidth, width } = ui.sketch(0)
  const fitted = fitCells(text, Math.round(width / cellWidth) - 1)
  ui.text(fitted === text ? text : `${fitted}…`, color)
  if (fitted !== text) ui.tooltip(text)
}

export function timelinePanel(act: Act): Build {
  let changes: Changes | null = null
  return (ui) => {
    const timeline = subjectIfAny()?.timeline
    if (!timeline) return lacking(ui, 'timeline')
    const { count, shown, shownTick, scrubbing } = timeline
    const { selectedId, paused } = devtools.getState()
    const scene = lookBack()
    const place = scene ? `frame ${countText(shown)}` : `tick ${countText(shownTick)}`
    ui.status(count === 0 ? 'not recording' : `${place}, ${scrubbing ? `${count - 1 - shown} back` : 'now'}`)
    if (count === 0) return ui.text(`Edit mode records the last ${scene ? 'ten seconds' : '600 ticks'}.`, theme.dim)
    if (count === 1) return ui.text(`No ${scene ? 'frame' : 'tick'} has run in edit mode yet.`, theme.dim)

    const slid = ui.slider('frame', shown, 0, count - 1, { step: 1 })
    const clicked = ui.buttons(['earlier', 'later', 'now', 'rewind'])
    const scrubTo = (frame: number): void =>
      act((store) => store.scrub(Math.max(0, Math.min(Math.round(frame), store.recordedFrames - 1))))
    if (clicked === 'rewind') act((store) => store.rewind(shown))
    else if (clicked === 'now') act((store) => store.scrub(null))
    else if (clicked) scrubTo(clicked === 'earlier' ? shown - 1 : shown + 1)
    else if (slid !== shown) scrubTo(slid)
    plotRows(ui, act, timeline)
    if (scene) sceneRows(ui, scene, paused)

    // A running game changes too fast to read, and a comparison costs as much as a tick.
    if (paused && (ui.refresh || !changes)) changes = timeline.changes(shown)
    const output = paused ? outputRows(timeline) : []
    let rows = 1
    if (shown > 0 && paused) rows = changeRows(ui, changes!, selectedId, DETAIL_ROWS - output.length - 1)
    else ui.text(paused ? 'No earlier frame is kept.' : 'Pause or scrub to see what changed.', theme.dim)
    for (const { text, color } of output) fittedRow(ui, text, color)
    for (rows += output.length; rows < DETAIL_ROWS; rows++) ui.sketch(theme.cellHeight)
  }
}
