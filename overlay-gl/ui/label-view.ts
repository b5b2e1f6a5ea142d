import type { Label, LabelBuffer } from '../../engine/draw/label-buffer.ts'
import type { View } from '../paint/view.ts'
import type { Surface } from './surface.ts'
import { cellsOf } from '../../console/text-cells.ts'
import { theme } from './theme.ts'

/** Labels stop when a paint holds this many characters and plates. */
const MAX_LABEL_QUADS = 200_000
const spot = { x: 0, y: 0 }

/** Finds a label's point on the canvas. False if it is behind the camera or far outside the picture. */
function project(label: Label, view: View, canvasHeight: number): boolean {
  const m = view.clip.elements
  const x = label.x - view.eye.x
  const y = label.y - view.eye.y
  const z = label.z - view.eye.z
  const w = m[3] * x + m[7] * y + m[11] * z + m[15]
  const u = (m[0] * x + m[4] * y + m[8] * z + m[12]) / w
  const v = (m[1] * x + m[5] * y + m[9] * z + m[13]) / w
  if (m[2] * x + m[6] * y + m[10] * z + m[14] < 0 || !(Math.abs(u) <= 1.05 && Math.abs(v) <= 1.05)) return false
  const { viewport } = view
  spot.x = Math.round(viewport.x + ((u + 1) / 2) * viewport.z)
  spot.y = Math.round(canvasHeight - viewport.y - ((v + 1) / 2) * viewport.w)
  return true
}

/** Paints a label on a dark plate: at its own place on the screen, or else around `spot`. */
function paintLabel(surface: Surface, label: Label, pixelRatio: number): void {
  const { cell, line } = surface.metrics
  const margin = surface.metrics.px(3)
  const lines = label.text.includes('\n') ? label.text.split('\n') : null
  const rows = lines?.length ?? 1
  for (let row = 0; row < rows; row++) {
    const text = lines ? lines[row] : label.text
    const width = cellsOf(text) * cell
    const x = label.onScreen ? Math.round(label.x * pixelRatio) : spot.x - (width >> 1)
    const y = (label.onScreen ? Math.round(label.y * pixelRatio) : spot.y - ((rows * line) >> 1)) + row * line
    if (width === 0 || x > surface.width || y > surface.height || x < -width || y < -line) continue
    surface.rect(x - margin, y, width + 2 * margin, line, theme.panel, (label.alpha * 200) >> 8)
    surface.text(text, x, y, label.rgb, undefined, label.alpha)
  }
}

/** Paints the labels, those of the world once in each pane. Returns how many there was no room for in the batch. */
export function paintLabels(surface: Surface, buffer: LabelBuffer, view: View | null, pixelRatio: number): number {
  for (let i = 0; i < buffer.count; i++) {
    if (surface.quads.count > MAX_LABEL_QUADS) return buffer.count - i
    const label = buffer.labels[i]
    if (label.onScreen) paintLabel(surface, label, pixelRatio)
    for (let n = 0; view && !label.onScreen && n < view.panes.length; n++) {
      if (project(label, view.panes[n], surface.height)) paintLabel(surface, label, pixelRatio)
    }
  }
  return 0
}
