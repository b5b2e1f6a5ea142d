// What the store needs of the overlay to look back, stop on a condition, play and replay. It loads with the inspector.
import type { Feature } from '../features/feature.ts'
import { addReplay } from '../features/replay/index.ts'
import type { Session } from '../recording/session.ts'
import { addConditionsTo } from './conditions.ts'
import { addLookBackTo } from './look-back.ts'
import type { Overlay } from './overlay.ts'
import { addPlayingTo } from './playing.ts'

/** `session` is null unless the page runs under `?record`. */
export function addTimeTravel(overlay: Overlay, session: Session | null): Feature[] {
  const { backend, frames, notices, screen } = overlay
  const { prompt, variables } = overlay.commands
  const { clock, tickStarted } = overlay.ticks
  const replay = addReplay({
    session,
    backend,
    frames,
    notices,
    prompt,
    variables,
    clock,
    tickStarted,
    verbs: prompt.verbs,
    painted: screen.painter.painted,
    redraw: () => screen.redraw(),
    takesTime: () => clock.driver?.canStepPage === true,
  })
  return [replay, addLookBackTo(overlay, replay.rerun), addConditionsTo(overlay), addPlayingTo(overlay)]
}
