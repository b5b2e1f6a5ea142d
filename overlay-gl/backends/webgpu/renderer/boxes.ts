import { type Camera, Vector4 } from 'three'
import type { NodeRenderer } from './internals.ts'

const scissor = new Vector4()

/** Turns a box that counts from the top of a target, as this renderer's do, into one from its bottom, and back. */
export const flipBox = ({ x, y, z, w }: Vector4, { height }: { readonly height: number }): Vector4 =>
  new Vector4(x, height - y - w, z, w)

/** Fills in the boxes of the render call that is about to be made. This renderer counts from the top, and we do not. */
export function readBoxes(
  renderer: NodeRenderer,
  call: { camera: Camera; viewport: Vector4; scissor: Vector4 | null; paneUnit?: number },
): void {
  const target = renderer.getRenderTarget()
  const { width, height } = target ?? renderer.domElement
  const place = (box: Vector4): Vector4 => {
    if (!target) box.multiplyScalar(renderer.getPixelRatio()).floor()
    return box.setY(height - box.y - box.w)
  }
  // r180, which has no canvas targets, applies the pixel ratio in a render target too.
  call.paneUnit = target && 'getCanvasTarget' in renderer ? 1 : renderer.getPixelRatio()
  if (call.camera && 'isArrayCamera' in call.camera) call.viewport.set(0, 0, width, height)
  else place(target ? call.viewport.copy(target.viewport) : renderer.getViewport(call.viewport))
  if (!(target?.scissorTest ?? renderer.getScissorTest())) call.scissor = null
  else call.scissor = place(target ? scissor.copy(target.scissor) : renderer.getScissor(scissor))
}
