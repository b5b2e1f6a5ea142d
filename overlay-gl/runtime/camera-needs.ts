import type { CameraNeeds } from '../features/camera/index.ts'
import type { Overlay } from './overlay.ts'

export function cameraNeeds(overlay: Overlay): CameraNeeds {
  const { draw, notices, frames, screen } = overlay
  const { held, heartbeat, views } = frames
  return {
    draw,
    notices,
    views,
    access: screen.controls.access,
    addLens: (lens) => held.addLens(lens),
    repaint() {
      overlay.changed()
      return screen.painter.painted()
    },
    moved() {
      // A game that is drawing shows the move with its next frame.
      if (heartbeat.beats > 1) return screen.redraw()
      held.changed()
      screen.painter.requestUnlessPainted()
    },
  }
}
