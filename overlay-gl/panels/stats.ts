import type { FrameHistory } from '../../engine/diagnostics/frame-history.ts'
import type { PanelUi } from '../ui/panel-ui.ts'
import { theme } from '../ui/theme.ts'
import { Readout, Refresh } from './readout.ts'

const MS = { digits: 1, wallClock: true }
const FINE_MS = { digits: 2, wallClock: true, color: theme.dim }
const DIM = { color: theme.dim }
const GRAPH = { budget: 1000 / 60, span: 120 }

export function statsPanel(history: FrameHistory, wantTimer: () => void): (ui: PanelUi) => void {
  const refresh = new Refresh()
  const [frame, cpu, gpu, overlay] = Array.from({ length: 4 }, () => new Readout())
  let fps = ''
  let gpuLabel = ''
  return (ui) => {
    wantTimer()
    const due = refresh.due()
    const first = (frame.mean === null && history.frameMs.length > 0) || (gpu.mean === null && history.gpuMs.length > 0)
    frame.update(history.frameMs, due)
    cpu.update(history.cpuMs, due)
    gpu.update(history.gpuMs, due)
    overlay.update(history.overlayCpuMs, due)
    if (due || first) {
      fps = frame.mean === null ? 'no frames in a row' : `${Math.round(1000 / frame.mean)} fps`
      gpuLabel = gpu.mean === null ? 'gpu ms (waiting)' : `gpu ms (${history.gpuAgeFrames} old)`
    }

    ui.status(ui.golden ? '## fps' : fps)
    ui.pair('', 'mean', 'worst', DIM)
    ui.pair('frame ms', frame.mean, frame.worst, MS)
    ui.pair(history.cpuFromRender && !ui.golden ? 'cpu ms (render on)' : 'cpu ms', cpu.mean, cpu.worst, MS)
    if (history.gpuProblem) {
      ui.pair('gpu ms', null, null)
      ui.text(history.gpuProblem, theme.dim)
    } else ui.pair(ui.golden ? 'gpu ms' : gpuLabel, gpu.mean, gpu.worst, MS)
    ui.pair('overlay ms', overlay.mean, overlay.worst, FINE_MS)
    ui.graph(history.frameMs, GRAPH)
    ui.value('draw calls', history.count > 0 ? history.calls : null)
    if (history.shadowCalls > 0) ui.value('  for shadows', history.shadowCalls, DIM)
    ui.value('triangles', history.count > 0 ? history.triangles : null)
  }
}
