import type { Budgets } from '../../../engine/profiling/budgets.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import { Readout } from './readout.ts'

/** The rows for CPU, GPU and frame time, which `stats` and `split` share. */
export class FrameTimes {
  readonly frame = new Readout()
  readonly #cpu = new Readout()
  readonly #gpu = new Readout()
  readonly #history: FrameHistory
  readonly #budgets: Budgets
  readonly #plain
  readonly #over
  #gpuLabel = ''

  constructor(history: FrameHistory, budgets: Budgets, digits: number) {
    this.#history = history
    this.#budgets = budgets
    this.#plain = { digits, wallClock: true }
    this.#over = { ...this.#plain, color: theme.error }
  }

  frameRow(ui: PanelUi): void {
    const { mean, worst } = this.frame.update(this.#history.frameMs, ui.refresh)
    ui.pair('frame ms', mean, worst, this.#plain)
  }

  cpuRow(ui: PanelUi): void {
    const { mean, worst } = this.#cpu.update(this.#history.cpuMs, ui.refresh)
    const label = this.#history.cpuFromRender && !ui.golden ? 'cpu ms (render on)' : 'cpu ms'
    ui.pair(label, mean, worst, this.#budgets.passed('cpu') ? this.#over : this.#plain)
  }

  gpuRows(ui: PanelUi): void {
    const { gpuProblem, gpuMs, frameLessCpuMs, gpuAgeFrames } = this.#history
    const waited = this.#gpu.mean === null
    const { mean, worst } = this.#gpu.update(gpuProblem ? frameLessCpuMs : gpuMs, ui.refresh)
    if (gpuProblem) {
      ui.pair('gpu ms', null, null)
      ui.text(gpuProblem, theme.dim)
      ui.pair('inferred (frame-cpu)', mean, worst, this.#plain)
      return
    }
    if (ui.refresh || waited) this.#gpuLabel = mean === null ? 'gpu ms (waiting)' : `gpu ms (${gpuAgeFrames} old)`
    ui.pair(ui.golden ? 'gpu ms' : this.#gpuLabel, mean, worst, this.#budgets.passed('gpu') ? this.#over : this.#plain)
  }
}
