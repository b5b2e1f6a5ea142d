// The features that most frames of most games do without. This file and all it imports load when one is first needed.
import { audioPanel } from '../features/audio/audio.ts'
import { addConsole } from '../features/console/index.ts'
import type { Feature } from '../features/feature.ts'
import { addLog } from '../features/log/index.ts'
import { addNet } from '../features/net/index.ts'
import { addPhysics } from '../features/physics/index.ts'
import { addProfiling } from '../features/profiling/index.ts'
import { addResources } from '../features/resources/index.ts'
import type { LinksIfAny } from '../features/source-links/source-links.ts'
import { streamingPanel } from '../features/streaming/streaming.ts'
import { addWorld } from '../features/world/index.ts'
import type { Overlay } from './overlay.ts'

export function addOnDemand(overlay: Overlay): Feature[] {
  const { backend, draw, watched, commands, notices, frames, screen, readiness, ticks } = overlay
  const { shapes, history, budgets, worlds, log, streaming, audio } = watched
  const { verbs } = commands.prompt
  const { switches } = commands
  const { views, targets, passes, gpuTimes } = frames
  const { composition, painter, controls } = screen
  const { painted } = painter
  const links: LinksIfAny = () => overlay.links
  return [
    addProfiling({
      history,
      budgets,
      gpuTimes,
      verbs,
      switches,
      painted,
      links,
      paused: () => ticks.clock.paused,
      scene: () => views.main?.scene,
    }),
    addResources({
      backend,
      targets,
      history,
      verbs,
      switches,
      painted,
      currentPass: () => passes.current,
      scene: () => views.main?.scene,
    }),
    addLog(verbs, log, links),
    { panels: { streaming: streamingPanel(streaming), audio: audioPanel(() => audio.list) } },
    addPhysics({
      worlds,
      views,
      verbs,
      notices,
      show: composition.show,
      withShownScene: (work) => composition.withShownScene(work),
    }),
    addNet({ verbs, notices, shapes }),
    addWorld({ draw, views, viewpoint: shapes.viewpoint!, requestPaint: painter.request, waitFor: readiness.waitFor }),
    addConsole({
      ...commands,
      shapes,
      painted,
      requestPaint: painter.request,
      runner: composition.runner,
      toggleKeys: controls.toggleKeys,
      screenshot: () => screen.screenshot(),
    }),
  ]
}
