import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { PassCost } from '../../../engine/profiling/pass-costs.ts'
import { realNow } from '../../../engine/time/real-time.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const MAX_ROWS = 12

export function gpuPanel(history: FrameHistory, wantTimer: () => void): (ui: PanelUi) => void {
  const { costs } = history
  const bar = { digits: 2, wallClock: true, color: theme.accent as number, peak: 0, fill: 0 }
  const figures = new WeakMap<PassCost, number>()
  /** The passes that were too cheap for a row at the last refresh. */
  let leftOut = new Set<string>()
  let status = ''
  let hadResults = false

  const paint = (ui: PanelUi): void => {
    const { passes, gpuProblem } = history
    const measured = costs.results > 0 && !gpuProblem
    const due = ui.refresh || measured !== hadResults
    hadResults = measured
    if (due) {
      // Under ?golden the first twelve get a row, since cost differs from run to run.
      const cost = (name: string): number => (ui.golden ? 0 : (costs.get(name)?.smoothMs ?? 0))
      leftOut = new Set(
        passes
          .map(({ name }) => name)
          .sort((a, b) => cost(b) - cost(a))
          .slice(MAX_ROWS),
      )
      status = measured ? `${costs.total.smoothMs.toFixed(1)} ms, ${history.gpuAgeFrames} old` : 'waiting for the timer'
    }
    if (gpuProblem) ui.status('not measured')
    else ui.status(ui.golden ? '##.# ms' : status)
    if (gpuProblem) ui.text(gpuProblem, theme.warning)

    const now = realNow()
    let max = Math.max(costs.unattributed.peakMs(now), costs.overlay.peakMs(now)) || 0
    for (let i = 0; i < passes.length; i++) max = Math.max(max, costs.get(passes[i].name)?.peakMs(now) ?? 0)
    const row = (label: string, cost: PassCost | undefined, color: number): void => {
      bar.wallClock = !gpuProblem
      bar.color = color
      if (!measured || !cost) {
        ui.bar(label, null, max, bar)
        return
      }
      if (due || !figures.has(cost)) figures.set(cost, cost.smoothMs)
      bar.fill = cost.smoothMs
      bar.peak = cost.peakMs(now)
      ui.bar(label, figures.get(cost)!, max, bar)
    }

    let rows = 0
    let restMs = 0
    for (let i = 0; i < passes.length; i++) {
      const { name, label } = passes[i]
      if (leftOut.has(name) || rows === MAX_ROWS) restMs += costs.get(name)?.smoothMs ?? 0
      else {
        row(label, costs.get(name), theme.accent)
        rows++
      }
    }
    if (rows < passes.length)
      ui.value(`${passes.length - rows} cheaper passes`, measured ? restMs : null, {
        digits: 2,
        wallClock: !gpuProblem,
      })
    row('unattributed', costs.unattributed, theme.dim)
    if (measured && costs.droppedSegments > 0) row(`dropped (${costs.droppedSegments})`, costs.dropped, theme.error)
    row('overlay', costs.overlay, theme.faint)
  }
  return (ui) => {
    wantTimer()
    // The bars move when results come in, which a fast loop reads on every fourth frame.
    ui.still(paint, costs.results)
  }
}
