import type { PanelSwitches } from '../../../console/panel-switches.ts'
import type { Registry } from '../../../console/registry.ts'
import { addMemoryVerbs } from '../../../console/verbs/memory.ts'
import { addViewVerb } from '../../../console/verbs/view.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { Feature } from '../feature.ts'
import { graphPanel } from './graph.ts'
import { memoryPanel } from './memory.ts'
import { type ResourceSources, ResourceWatcher } from './resource-watcher.ts'
import { viewableTargets, viewPanel } from './view.ts'

interface ResourceNeeds extends ResourceSources {
  readonly history: FrameHistory
  readonly verbs: Registry
  readonly switches: PanelSwitches
  readonly painted: () => Promise<void>
}

/** The frame graph, the render target viewer and memory. Await `backend.resources.load()` first. */
export function addResources(needs: ResourceNeeds): Feature {
  const { backend, targets, history, verbs, switches, painted } = needs
  const watcher = new ResourceWatcher(needs)
  const { graphDemand, memoryDemand } = watcher
  const viewed = { name: '' }
  targets.allocatedSize = (target) => backend.resources.memory!.sizeOf(target)
  graphDemand.hold(() => switches.shows('graph'))
  memoryDemand.hold(() => switches.shows('memory'))

  addMemoryVerbs(verbs, watcher, painted)
  addViewVerb(verbs, {
    viewed,
    targets: () => viewableTargets(targets),
    search() {
      graphDemand.want()
      return painted()
    },
    show: (on) => switches.show('view', on),
  })
  return {
    panels: {
      graph: graphPanel(history, graphDemand.want),
      view: viewPanel(targets, viewed, (texture) => backend.resources.isUploaded(texture)),
      memory: memoryPanel(watcher),
    },
    frameStarted: () => watcher.beginFrame(history.count),
    frameEnded() {
      watcher.endFrame()
      history.graphed = watcher.graphing
    },
    changed() {
      watcher.changed = true
    },
    contextLost: () => watcher.release(),
    dispose: () => watcher.release(),
  }
}
