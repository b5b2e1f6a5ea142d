import { type Camera, Frustum, Matrix4, type Object3D, type Sprite } from 'three'
import type { Lens } from '../../frame/lens.ts'
import { copyPlace, copyProjection, isFlat, newCamera } from './camera-copy.ts'

/** three's own test. Newer releases let an object replace it. */
function isInside(object: Object3D & { intersectsFrustum?(frustum: Frustum): unknown }, frustum: Frustum): boolean {
  if (object.intersectsFrustum) return Boolean(object.intersectsFrustum(frustum))
  return 'isSprite' in object ? frustum.intersectsSprite(object as Sprite) : frustum.intersectsObject(object)
}

/** A lens that leaves out what the game's camera culls from where it stands now. */
export function frozenCulling(gameCamera: Camera): Lens & { readonly culling: Camera } {
  const culling = newCamera(isFlat(gameCamera))
  copyPlace(culling, gameCamera)
  copyProjection(culling, gameCamera)
  culling.updateMatrixWorld()
  const toClip = new Matrix4().multiplyMatrices(gameCamera.projectionMatrix, gameCamera.matrixWorldInverse)
  const frustum = new Frustum().setFromProjectionMatrix(toClip, gameCamera.coordinateSystem, gameCamera.reversedDepth)
  return {
    culling,
    // The mesh that three draws a background with has no parent, and is never culled.
    hides: (object) => object.frustumCulled && object.parent !== null && !isInside(object, frustum),
  }
}
