import { plural } from '../../../engine/base/text.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { FrameLog, FrameProfile } from '../../../engine/profiling/frame-log.ts'
import { bySelfTime, scopeTotals, stallsOf, stallsText } from '../../../engine/profiling/frame-summary.ts'
import type { Hitch } from '../../../engine/profiling/hitches.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import type { Value } from '../../ui/rows.ts'
import { theme } from '../../ui/theme.ts'
import { boxesByShape, boxesByTime, type FlameBox } from './flame-boxes.ts'

const MIN_LEVELS = 3
const MAX_LEVELS = 8
const LISTED = 5
const LOOK_BACK_MS = 500
const COLUMNS = [
  'scope',
  { title: 'calls', width: 6 },
  { title: 'self ms', digits: 2, wallClock: true },
  { title: 'total ms', digits: 2, wallClock: true },
]

interface Chart {
  readonly boxes: FlameBox[]
  readonly levels: number
  /** Shares of the width. NaN under `?golden`. */
  readonly budgetAt: number
  readonly cpuEndsAt: number
  readonly axis: string
  readonly rows: Value[][]
  readonly stalls: string
  readonly notes: string[]
}

/** The frame with the most CPU time since the last refresh, so that a spike is not missed between two. */
function worstRecent(log: FrameLog, golden: boolean): FrameProfile | null {
  const newest = log.back(0)
  if (!newest) return null
  let worst = newest
  for (let age = 1; !golden; age++) {
    const frame = log.back(age)
    if (!frame || frame.startMs <= newest.startMs - LOOK_BACK_MS) break
    if (frame.cpuMs > worst.cpuMs) worst = frame
  }
  return log.copy(worst)
}

function chartOf(profile: FrameProfile, budgetMs: number, whole: boolean, golden: boolean): Chart {
  const lastMs = profile.scopes.reduce((end, { startMs, ms }) => Math.max(end, startMs + ms), profile.cpuMs)
  const spanMs = Math.max(budgetMs, lastMs, whole ? profile.ms : 0) * 1.02
  const boxes = golden ? boxesByShape(profile) : boxesByTime(profile, spanMs)
  const deepest = boxes.reduce((most, { scope }) => Math.max(most, scope.depth + 1), MIN_LEVELS)
  const totals = golden ? scopeTotals(boxes.map(({ scope }) => scope)) : scopeTotals(profile.scopes).sort(bySelfTime)
  const notes = [
    profile.droppedScopes > 0 && `${plural(profile.droppedScopes, 'scope')} dropped: too many, or too deep`,
    deepest > MAX_LEVELS && `${plural(deepest - MAX_LEVELS, 'deeper level')} not drawn`,
  ]
  return {
    boxes,
    levels: Math.min(deepest, MAX_LEVELS),
    budgetAt: golden ? NaN : budgetMs / spanMs,
    cpuEndsAt: golden ? NaN : profile.cpuMs / spanMs,
    axis: golden ? 'widths masked' : `cpu ${profile.cpuMs.toFixed(1)} ms, budget ${budgetMs.toFixed(1)} ms`,
    rows: totals.slice(0, LISTED).map(({ name, calls, selfMs, totalMs }) => [name, calls, selfMs, totalMs]),
    stalls: golden ? '' : stallsText(stallsOf(profile)),
    notes: notes.filter((note) => note !== false),
  }
}

function paintChart(ui: PanelUi, { boxes, levels, budgetAt, cpuEndsAt, axis }: Chart): void {
  const step = theme.cellHeight + 1
  const sketch = ui.sketch(levels * step + theme.cellHeight + 4)
  const { width } = sketch
  sketch.rect(0, 2, width, levels * step, theme.raised, 0.5)
  sketch.rect(0, 2, cpuEndsAt * width, levels * step, theme.raised)
  for (const { scope, from, to } of boxes) {
    if (scope.depth >= levels) continue
    const x = from * width
    const y = 2 + scope.depth * step
    const size = (to - from) * width - 1
    sketch.rect(x, y, size, theme.cellHeight, theme.scopes[scope.kind])
    if (size > 3 * sketch.cellWidth) sketch.text(scope.name, x + 2, y, theme.panel, size - 2)
  }
  sketch.rect(budgetAt * width, 0, 1, levels * step + 4, theme.text)
  sketch.text(axis, 0, levels * step + 4, cpuEndsAt > budgetAt ? theme.warning : theme.dim)
  sketch.describe(axis)
}

export function flamePanel(
  { log, hitches }: FrameHistory,
  budgetMs: () => number,
  hitchRows: (ui: PanelUi, hitch: Hitch) => void,
): (ui: PanelUi) => void {
  let chart: Chart | null = null
  let status = ''
  const paint = (ui: PanelUi): void => {
    if (ui.refresh || !chart) {
      const { opened, total } = hitches
      const profile = opened ?? worstRecent(log, ui.golden)
      chart = profile && chartOf(profile, budgetMs(), opened !== null, ui.golden)
      if (opened) status = ui.golden ? 'a hitch' : `hitch ${opened.id}: ${opened.ms.toFixed(1)} ms. "hitch" goes back`
      else if (ui.golden) status = 'newest frame'
      else status = `worst of the last 0.5 s${total > 0 ? `, ${plural(total, 'hitch', 'hitches')}` : ''}`
    }
    ui.status(chart ? status : 'no frame yet')
    if (!chart) return
    paintChart(ui, chart)
    ui.table(COLUMNS, chart.rows)
    if (hitches.opened) hitchRows(ui, hitches.opened)
    if (chart.stalls) ui.text(chart.stalls, theme.dim)
    for (const note of chart.notes) ui.text(note, theme.warning)
  }
  return (ui) => ui.still(paint)
}
