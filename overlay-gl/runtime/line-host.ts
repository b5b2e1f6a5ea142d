import { pluginLink } from '../../engine/debugger/plugin-link.ts'
import { muteOwnCalls } from '../features/debugger/host-mutes.ts'
import { GameHost } from '../features/debugger/host.ts'
import type { Feature } from '../features/feature.ts'
import { holdGame } from './line-hold.ts'
import type { Overlay } from './overlay.ts'

/** Joins the line debugger to the game. There is none without the plugin's `debug`. */
export function addHostTo(overlay: Overlay): Feature[] {
  const lines = pluginLink()?.debugger
  if (!lines) return []
  const { frames, notices, screen, ticks, watched } = overlay
  const host = new GameHost({
    lines,
    notices,
    clock: ticks.clock,
    framesDrawn: () => watched.history.count,
    holdGame: () => holdGame(overlay),
    recordFrames() {
      overlay.stayAwake()
      frames.held.recordForPicks()
      void frames.held.load()
    },
  })
  return [host, muteOwnCalls(lines, frames, screen.composition.runner)]
}
