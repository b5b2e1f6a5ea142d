import { type Camera, type Matrix4, Vector3 } from 'three'
import type { Pen } from '../../../engine/draw/pen.ts'
import type { View } from '../../paint/view.ts'
import { theme } from '../../ui/theme.ts'

const eye = new Vector3()

const nearlyEqual = (a: Matrix4, b: Matrix4): boolean =>
  a.elements.every((value, i) => Math.abs(value - b.elements[i]) <= 1e-6 * (1 + Math.abs(value)))

const looksLike = (camera: Camera, viewMatrix: Matrix4, projection: Matrix4): boolean =>
  nearlyEqual(camera.matrixWorldInverse, viewMatrix) && nearlyEqual(camera.projectionMatrix, projection)

function drawFrustum(draw: Pen, view: View, camera: Camera, label: string, color: number): void {
  // Seen through itself, it would only trace the edge of the picture.
  if (looksLike(camera, view.viewMatrix, view.projection)) return
  draw.frustum(camera, color)
  draw.text(eye.setFromMatrixPosition(camera.matrixWorld), label, color)
}

/** Shows the camera that culling is frozen at, if any, and the game's where that is elsewhere. */
export function drawFrustums(draw: Pen, view: View, frozen: Camera | undefined): void {
  if (frozen) drawFrustum(draw, view, frozen, 'frozen culling', theme.warning)
  if (frozen && looksLike(view.camera, frozen.matrixWorldInverse, frozen.projectionMatrix)) return
  drawFrustum(draw, view, view.camera, 'game camera', theme.accent)
}
