import type { Budgets } from '../../../engine/profiling/budgets.ts'
import { plural } from '../../../engine/base/text.ts'
import { type FrameHistory, WINDOW_FRAMES } from '../../../engine/profiling/frame-history.ts'
import { splitFrames, splitWindow } from '../../../engine/profiling/frame-split.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import { FrameTimes } from './frame-times.ts'

const MAX_PARTS = 16
const DIM = { color: theme.dim }
const PART = { digits: 2, wallClock: true }
const INNER = { ...PART, color: theme.dim }

export function splitPanel(history: FrameHistory, budgets: Budgets, wantTimer: () => void): (ui: PanelUi) => void {
  const times = new FrameTimes(history, budgets, 2)
  let rows: { label: string; inner: boolean; meanMs: number; worstMs: number }[] = []
  let leftOut = 0
  const paint = (ui: PanelUi): void => {
    if (ui.refresh || rows.length === 0) {
      // Under ?golden only the newest frame counts: which earlier ones are still in the window differs from run to run.
      const parts = splitFrames(history.log, ui.golden ? 1 : undefined)
      // An outer part is never cheaper than one inside it, so no row loses its heading.
      const costliest = parts.slice(0, -2).sort((a, b) => (ui.golden ? 0 : b.worstMs - a.worstMs))
      const cut = new Set(costliest.slice(MAX_PARTS))
      leftOut = cut.size
      rows = parts
        .filter((part) => !cut.has(part))
        .map((part) => ({
          ...part,
          inner: part.within !== null,
          label: part.within === null ? part.name : `  ${part.name}`,
        }))
    }
    const frames = ui.golden ? WINDOW_FRAMES : splitWindow(history.log)
    ui.status(history.count === 0 ? 'no frame yet' : `last ${plural(frames, 'frame')}`)
    ui.pair('ms', 'mean', 'worst', DIM)
    for (const { label, inner, meanMs, worstMs } of rows) ui.pair(label, meanMs, worstMs, inner ? INNER : PART)
    if (leftOut > 0) ui.text(`and ${plural(leftOut, 'cheaper scope')}`, theme.dim)
    const rule = ui.sketch(5)
    rule.rect(0, 2, rule.width, 1, theme.raised)
    times.cpuRow(ui)
    times.gpuRows(ui)
    times.frameRow(ui)
  }
  return (ui) => {
    wantTimer()
    ui.still(paint)
  }
}
