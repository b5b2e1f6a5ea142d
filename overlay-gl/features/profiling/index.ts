import type { PanelSwitches } from '../../../console/panel-switches.ts'
import type { Registry } from '../../../console/registry.ts'
import { addFrameVerbs } from '../../../console/verbs/frame.ts'
import { addHitchVerbs } from '../../../console/verbs/hitches.ts'
import type { Budgets } from '../../../engine/profiling/budgets.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { GpuTimes } from '../../frame/gpu-times.ts'
import { saveFile } from '../../input/save-file.ts'
import type { Feature } from '../feature.ts'
import { flamePanel } from './flame.ts'
import { splitPanel } from './split.ts'

export interface ProfilingNeeds {
  readonly history: FrameHistory
  readonly budgets: Budgets
  readonly gpuTimes: GpuTimes
  readonly verbs: Registry
  readonly switches: PanelSwitches
  readonly painted: () => Promise<void>
}

/** The profiling panels and verbs that load on demand. `vitals.ts` has those that are there from the start. */
export function addProfiling({ history, budgets, gpuTimes, verbs, switches, painted }: ProfilingNeeds): Feature {
  addFrameVerbs(verbs, { history, budgets, wantTimer: gpuTimes.eachPass.want, painted })
  addHitchVerbs(verbs, history, () => switches.show('flame', true), saveFile)
  return {
    panels: {
      split: splitPanel(history, budgets, gpuTimes.wholeFrame.want),
      flame: flamePanel(history, () => budgets.limits.cpu || 1000 / 60),
    },
  }
}
