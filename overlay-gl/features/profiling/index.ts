import type { Object3D } from 'three'
import type { PanelSwitches } from '../../../console/panel-switches.ts'
import type { Registry } from '../../../console/registry.ts'
import { addFrameVerbs } from '../../../console/verbs/frame.ts'
import { addHitchVerbs } from '../../../console/verbs/hitches.ts'
import type { Budgets } from '../../../engine/profiling/budgets.ts'
import { Demand } from '../../../engine/profiling/demand.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import { HitchScripts } from '../../../engine/profiling/hitch-scripts.ts'
import type { GpuTimes } from '../../frame/gpu-times.ts'
import { saveFile } from '../../input/save-file.ts'
import { PageTime } from '../../page-time/page-time.ts'
import type { Feature } from '../feature.ts'
import { hitchRows } from '../source-links/hitch-rows.ts'
import type { LinksIfAny } from '../source-links/source-links.ts'
import { flamePanel } from './flame.ts'
import { splitPanel } from './split.ts'
import { UseFrameScopes } from './use-frame-scopes.ts'

interface ProfilingNeeds {
  readonly history: FrameHistory
  readonly budgets: Budgets
  readonly gpuTimes: GpuTimes
  readonly verbs: Registry
  readonly switches: PanelSwitches
  readonly painted: () => Promise<void>
  readonly links: LinksIfAny
  readonly paused: () => boolean
  readonly scene: () => Object3D | undefined
}

/** The profiling panels and verbs that load on demand. `vitals.ts` has those that are there from the start. */
export function addProfiling(needs: ProfilingNeeds): Feature {
  const { history, budgets, gpuTimes, verbs, switches, painted } = needs
  const scripts = new HitchScripts(() => PageTime.current !== undefined)
  const useFrames = new UseFrameScopes(history.profiler)
  const demand = new Demand()
  // What a step costs does not matter, and its frames cannot be asked for afterwards.
  demand.hold(() => needs.paused() || switches.shows('split') || switches.shows('flame'))
  const follow = (): void => {
    if (useFrames.follow(demand.take() ? needs.scene() : undefined)) history.log.componentsFrom = history.log.count
  }
  const wantTimer = (): void => {
    gpuTimes.eachPass.want()
    demand.want()
    follow()
  }
  addFrameVerbs(verbs, { history, budgets, wantTimer, painted })
  addHitchVerbs(verbs, history, scripts, () => switches.show('flame', true), saveFile)
  return {
    panels: {
      split: splitPanel(history, budgets, gpuTimes.wholeFrame.want),
      flame: flamePanel(history, () => budgets.limits.cpu || 1000 / 60, hitchRows(needs.links, scripts)),
    },
    frameEnded: follow,
    changed: follow,
    dispose() {
      useFrames.follow(undefined)
      scripts.dispose()
    },
  }
}
