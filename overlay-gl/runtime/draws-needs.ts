import type { Flags } from '../../console/flags.ts'
import type { Debugging } from '../backends/debugging.ts'
import type { DrawsNeeds } from '../features/draws/needs.ts'
import type { Overlay } from './overlay.ts'

export function drawsNeeds(overlay: Overlay, debugging: Debugging, flags: Flags): DrawsNeeds {
  const { backend, frames, notices, commands, watched, screen, readiness } = overlay
  return {
    backend,
    frames,
    notices,
    probe: debugging.draws,
    history: watched.history,
    verbs: commands.prompt.verbs,
    access: screen.controls.access,
    golden: flags.golden,
    panelShown: () => commands.switches.shows('draws'),
    pointerOnPanel: () => screen.composition.interaction.wantsPointer,
    componentNames: () => overlay.framework?.componentNames() ?? null,
    waitFor: readiness.waitFor,
    redraw() {
      overlay.changed()
      return screen.painter.painted()
    },
  }
}
