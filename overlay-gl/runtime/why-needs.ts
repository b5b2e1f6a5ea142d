import type { Flags } from '../../console/flags.ts'
import type { Debugging } from '../backends/debugging.ts'
import type { WhyNeeds } from '../features/why/index.ts'
import type { Overlay } from './overlay.ts'

export function whyNeeds(overlay: Overlay, { visibility }: Debugging, { golden }: Flags): WhyNeeds {
  const { backend, frames, commands, watched, screen, readiness } = overlay
  return {
    backend,
    frames,
    visibility,
    verbs: commands.prompt.verbs,
    history: watched.history,
    loads: watched.streaming,
    waitFor: golden ? readiness.waitFor : null,
    inspector: commands.panels.get('inspector'),
    interaction: screen.composition.interaction,
    inspectorChanged: () => overlay.panelChanged('inspector'),
  }
}
