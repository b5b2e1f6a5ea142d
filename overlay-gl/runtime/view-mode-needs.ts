import type { ViewModeNeeds } from '../features/viewmode/index.ts'
import type { Overlay } from './overlay.ts'

export function viewModeNeeds(overlay: Overlay): ViewModeNeeds {
  const { backend, commands, frames, notices, screen } = overlay
  return {
    notices,
    canvas: backend.canvas,
    views: frames.views,
    verbs: commands.prompt.verbs,
    switches: commands.switches,
    addLens: (lens) => frames.held.addLens(lens),
    changed: () => overlay.changed(),
    painted: screen.painter.painted,
  }
}
