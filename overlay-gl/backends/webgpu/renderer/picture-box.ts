import type { Vector4 } from 'three'
import type { RenderContext } from './internals.ts'

/** Where the picture of a finished pass lies in its target, in device pixels from the bottom left. */
export function readPictureBox(context: RenderContext, out: Vector4): Vector4 {
  const { width, height, camera, viewportValue } = context
  if (camera && 'isArrayCamera' in camera) return out.set(0, 0, width, height)
  return out.copy(viewportValue).setY(height - viewportValue.y - viewportValue.w)
}
