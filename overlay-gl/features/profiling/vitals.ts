import type { Variables } from '../../../console/variables.ts'
import { countText } from '../../../engine/base/text.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import { BUDGET_LABELS, BUDGET_NAMES, type Budgets } from '../../../engine/profiling/budgets.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { GpuTimes } from '../../frame/gpu-times.ts'
import type { Feature } from '../feature.ts'
import { gpuPanel } from './gpu.ts'
import { statsPanel } from './stats.ts'

/** An unbalanced scope stays on screen for this many frames after it last happened. */
const PROBLEM_FRAMES = 180

interface VitalsNeeds {
  readonly history: FrameHistory
  readonly budgets: Budgets
  readonly gpuTimes: GpuTimes
  readonly variables: Variables
  readonly notices: Notices
}

function passedBudgets(budgets: Budgets): string {
  let text = ''
  for (let i = 0; i < BUDGET_NAMES.length; i++) {
    const name = BUDGET_NAMES[i]
    if (!budgets.passed(name)) continue
    const limit = budgets.limits[name]!
    text += `${text && '\n'}${BUDGET_LABELS[name]} over the budget of ${Number.isInteger(limit) ? countText(limit) : limit}`
  }
  return text
}

function addSettings({ history, gpuTimes, variables }: VitalsNeeds): void {
  variables.add({
    name: 'hud.timers',
    type: 'boolean',
    default: gpuTimes.allowed,
    help: 'Allow GPU timer queries',
    url: true,
    persist: true,
    onChange(on) {
      gpuTimes.allowed = on as boolean
    },
  })
  variables.add({
    name: 'hud.hitchMs',
    type: 'number',
    default: history.hitches.thresholdMs,
    min: 1,
    step: 1,
    help: 'A frame longer than this is kept as a hitch',
    url: true,
    persist: true,
    onChange(ms) {
      history.hitches.thresholdMs = ms as number
    },
  })
}

/** The profiling that is there from the first frame: `stats`, `gpu`, and the notices for budgets and unbalanced scopes. */
export function addVitals(needs: VitalsNeeds): Feature {
  const { history, budgets, gpuTimes, notices } = needs
  const { profiler } = history
  let scopeProblemEnds = -1
  gpuTimes.wholeFrame.hold(() => budgets.limits.gpu !== null)
  addSettings(needs)
  return {
    panels: {
      stats: statsPanel(history, budgets, gpuTimes.wholeFrame.want),
      gpu: gpuPanel(history, gpuTimes.eachPass.want),
    },
    get busy() {
      return budgets.any
    },
    frameEnded() {
      if (profiler.problem) {
        notices.keep('wirehud.scopes', profiler.problem, 'error')
        scopeProblemEnds = history.count + PROBLEM_FRAMES
        profiler.problem = ''
      } else if (history.count === scopeProblemEnds) notices.keep('wirehud.scopes', '', 'error')
      notices.keep('wirehud.budget', passedBudgets(budgets), 'error')
    },
  }
}
