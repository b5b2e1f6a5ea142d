import { type Camera, Vector4, type WebGLRenderer } from 'three'

const scissor = new Vector4()

/** An ArrayCamera draws anywhere in the target, and leaves the last of its own viewports as the renderer's. */
export function readViewport(renderer: WebGLRenderer, camera: Camera | undefined, out: Vector4): void {
  const { width, height } = renderer.getRenderTarget() ?? renderer.domElement
  if (camera && 'isArrayCamera' in camera) out.set(0, 0, width, height)
  else renderer.getCurrentViewport(out)
}

/** Fills in the viewport and scissor of the render call that is about to be made. */
export function readBoxes(
  renderer: WebGLRenderer,
  call: { camera: Camera; viewport: Vector4; scissor: Vector4 | null },
): void {
  const target = renderer.getRenderTarget()
  readViewport(renderer, call.camera, call.viewport)
  if (!(target?.scissorTest ?? renderer.getScissorTest())) call.scissor = null
  else call.scissor = target?.scissor ?? renderer.getScissor(scissor).multiplyScalar(renderer.getPixelRatio()).round()
}
