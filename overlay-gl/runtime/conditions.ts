import { linkedScene } from '../../engine/scene-subject/default-store.ts'
import { addBreaks } from '../features/breaks/index.ts'
import type { Feature } from '../features/feature.ts'
import type { Overlay } from './overlay.ts'

export function addConditionsTo(overlay: Overlay): Feature {
  const { frames, notices, ticks, watched } = overlay
  return addBreaks({
    scene: linkedScene(),
    clock: ticks.clock,
    notices,
    framesDrawn: () => watched.history.count,
    stayAwake: () => overlay.stayAwake(),
    recordFrames: () => {
      frames.held.recordForPicks()
      void frames.held.load()
    },
  })
}
