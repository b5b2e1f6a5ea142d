import { pluginLink } from '../../engine/debugger/plugin-link.ts'
import { GameHost } from '../features/debugger/host.ts'
import type { Feature } from '../features/feature.ts'
import { holdGame } from './line-hold.ts'
import type { Overlay } from './overlay.ts'

/** Joins the line debugger to the game. There is none without the plugin's `debug`. */
export function addHostTo(overlay: Overlay): Feature {
  const lines = pluginLink()?.debugger
  if (!lines) return { panels: {} }
  const { frames, notices, ticks, watched } = overlay
  return new GameHost({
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
}
