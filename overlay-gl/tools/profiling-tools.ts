import { addFrameVerbs } from '../../console/verbs/frame.ts'
import { addHitchVerbs } from '../../console/verbs/hitches.ts'
import { addLogVerbs } from '../../console/verbs/log.ts'
import { addMemoryVerbs } from '../../console/verbs/memory.ts'
import { addViewVerb } from '../../console/verbs/view.ts'
import { glTexture } from '../host/render-targets.ts'
import { ResourceWatcher } from '../host/resource-watcher.ts'
import type { Overlay } from '../overlay.ts'
import { audioPanel } from '../panels/audio.ts'
import { flamePanel } from '../panels/flame.ts'
import { graphPanel } from '../panels/graph.ts'
import { logPanel } from '../panels/log.ts'
import { memoryPanel } from '../panels/memory.ts'
import { splitPanel } from '../panels/split.ts'
import { streamingPanel } from '../panels/streaming.ts'
import { viewableTargets, viewPanel } from '../panels/view.ts'
import type { Part } from '../parts.ts'
import { saveFile } from '../save-file.ts'

export function addProfilingTools({
  renderer,
  host,
  instruments,
  prompt: { verbs },
  painter,
  switches,
}: Overlay): Part['panels'] {
  const { history, frameTimer, passTimer, targets } = host
  const { budgets } = instruments
  const painted = (): Promise<void> => painter.painted()
  const resources = (host.resources = new ResourceWatcher(renderer, targets, {
    currentPass: () => host.currentPass,
    scene: () => host.views.main?.scene,
  }))
  const { graphDemand, memoryDemand } = resources
  const viewed = { name: '' }
  graphDemand.held = () => switches.shows('graph')
  memoryDemand.held = () => switches.shows('memory')

  addFrameVerbs(verbs, { history, budgets, wantTimer: passTimer.want, painted })
  addHitchVerbs(verbs, history, () => switches.show('flame', true), saveFile)
  addMemoryVerbs(verbs, resources, painted)
  addLogVerbs(verbs, instruments.log)
  addViewVerb(verbs, {
    viewed,
    targets: () => viewableTargets(targets),
    search: () => (graphDemand.want(), painted()),
    show: (on) => switches.show('view', on),
  })
  return {
    split: splitPanel(history, budgets, frameTimer.want),
    flame: flamePanel(history, () => budgets.limits.cpu || 1000 / 60),
    graph: graphPanel(history, graphDemand.want),
    view: viewPanel(targets, viewed, (texture) => glTexture(renderer, texture) !== undefined),
    memory: memoryPanel(() => resources.memory()),
    log: logPanel(instruments.log),
    streaming: streamingPanel(instruments.streaming),
    audio: audioPanel(() => instruments.audio),
  }
}
