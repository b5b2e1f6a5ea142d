// Loaded apart from on-demand.ts, since every game with post-processing or a second camera needs it.
import type { Feature } from '../features/feature.ts'
import { addViews } from '../features/views/index.ts'
import type { Overlay } from './overlay.ts'

export function addViewsTo(overlay: Overlay): Feature {
  const { backend, frames, watched, commands, screen } = overlay
  return addViews({
    backend,
    views: frames.views,
    targets: frames.targets,
    ring: watched.history.profiler.ring,
    verbs: commands.prompt.verbs,
    redraw() {
      overlay.changed()
      return screen.painter.painted()
    },
  })
}
