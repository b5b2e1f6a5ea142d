import { addFrameVerbs } from '../../../console/verbs/frame.ts'
import { addHitchVerbs } from '../../../console/verbs/hitches.ts'
import { addLogVerbs } from '../../../console/verbs/log.ts'
import { addMemoryVerbs } from '../../../console/verbs/memory.ts'
import { addViewVerb } from '../../../console/verbs/view.ts'
import { glTexture } from '../../frame/render-targets.ts'
import { ResourceWatcher } from '../resources/resource-watcher.ts'
import type { Overlay } from '../../runtime/overlay.ts'
import { audioPanel } from '../audio/audio.ts'
import { flamePanel } from './flame.ts'
import { graphPanel } from '../resources/graph.ts'
import { logPanel } from '../log/log.ts'
import { memoryPanel } from '../resources/memory.ts'
import { splitPanel } from './split.ts'
import { streamingPanel } from '../streaming/streaming.ts'
import { viewableTargets, viewPanel } from '../resources/view.ts'
import type { Part } from '../../runtime/lazy-features.ts'
import { saveFile } from '../../input/save-file.ts'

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
