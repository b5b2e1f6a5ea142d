import type { Budgets } from '../../../engine/profiling/budgets.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import { FrameTimes } from './frame-times.ts'
import { Readout } from './readout.ts'

const FINE_MS = { digits: 2, wallClock: true, color: theme.dim }
const DIM = { color: theme.dim }
const OVER = { color: theme.error }
const GRAPH = { budget: 1000 / 60, span: 120 }

export function statsPanel(history: FrameHistory, budgets: Budgets, wantTimer: () => void): (ui: PanelUi) => void {
  const times = new FrameTimes(history, budgets, 1)
  const overlay = new Readout()
  let fps = ''
  let fpsOfMs: number | null = NaN
  const timeRows = (ui: PanelUi): void => {
    ui.pair('', 'mean', 'worst', DIM)
    times.frameRow(ui)
    times.cpuRow(ui)
    times.gpuRows(ui)
    overlay.update(history.overlayCpuMs, ui.refresh)
    ui.pair('overlay ms', overlay.mean, overlay.worst, FINE_MS)
    const { mean } = times.frame
    if (mean !== fpsOfMs) fps = mean === null ? 'no frames in a row' : `${Math.round(1000 / mean)} fps`
    fpsOfMs = mean
    ui.status(ui.golden ? '## fps' : fps)
  }
  const countRows = (ui: PanelUi): void => {
    ui.value('draw calls', history.count > 0 ? history.calls : null, budgets.passed('calls') ? OVER : undefined)
    if (history.shadowCalls > 0) ui.value('  for shadows', history.shadowCalls, DIM)
    ui.value('triangles', history.count > 0 ? history.triangles : null, budgets.passed('triangles') ? OVER : undefined)
    if (history.indirectCalls > 0) ui.value('  not those of indirect draws', history.indirectCalls, DIM)
  }
  return (ui) => {
    wantTimer()
    ui.still(timeRows)
    ui.graph(history.frameMs, GRAPH)
    // One number that changes when any of the counts does.
    const countsKey =
      (history.triangles * 4099 + history.calls) * 4099 + history.shadowCalls + history.indirectCalls / 4099
    ui.still(countRows, countsKey)
  }
}
