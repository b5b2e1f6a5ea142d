// This is in the first load, since a stored breakpoint can be hit long before the rest of the line debugger is there.
import { pluginLink } from '../../engine/debugger/plugin-link.ts'
import { PageTime } from '../page-time/page-time.ts'
import type { Overlay } from './overlay.ts'

/** Lets the frame or the tick finish, and runs no other. A game on the page's time first draws a frame to paint over. */
export function holdGame({ ticks: { clock }, watched }: Overlay): void {
  if (clock.paused || !(clock.reachesGame || watched.history.count > 0)) return
  clock.driver?.engage()
  if (clock.driver?.stepsPage) PageTime.current?.holdNow(true)
  clock.pause()
}

/** Holds the game as soon as it can be held, for a stop that came earlier. */
export function holdAtStops(overlay: Overlay): void {
  const lines = pluginLink()?.debugger
  const catchUp = (): void => {
    if (lines?.holding) holdGame(overlay)
  }
  if (lines?.armed) overlay.frames.held.recordForPicks()
  overlay.features.add({ panels: {}, frameEnded: catchUp, dispose: overlay.ticks.tickEnded.listen(catchUp) })
}
