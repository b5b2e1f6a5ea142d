import type { Camera, Object3D, RenderTarget, Texture } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { picturesShown, ViewCalls } from '../../modes/view-calls.ts'
import type { FrameView, FrameViews } from '../../view-modes.ts'
import type { NodeRenderer, RenderContext, RenderObject } from '../renderer/internals.ts'

export interface ViewCall {
  readonly scene: Object3D
  readonly camera: Camera
  /** Undefined for an effect. */
  readonly view: FrameView | undefined
  /** Makes the call. With `viaFrameBuffer`, three draws to its frame buffer target first, if it has one. */
  readonly render: (viaFrameBuffer?: boolean) => RenderContext | undefined
}

/**
 * Has `make` make each render call of a replay that lies in no other scene's, until the returned undo. Post-processing
 * draws its scenes inside the call of a quad.
 */
export function followViews(
  renderer: NodeRenderer,
  frame: FrameViews,
  make: (call: ViewCall) => RenderContext | undefined,
): () => void {
  const views = new ViewCalls(frame)
  let inScene = false
  return wrapMethod(renderer, '_renderScene', (render) => (scene, camera, given) => {
    if (inScene) return render(scene, camera, given)
    inScene = !('isQuadMesh' in scene)
    const view = inScene ? views.next(scene, camera, renderer.getRenderTarget()) : undefined
    try {
      return make({ scene, camera, view, render: (viaFrameBuffer = given) => render(scene, camera, viaFrameBuffer) })
    } finally {
      inScene = false
    }
  })
}

function texturesOf(renderObject: RenderObject): (Texture | null | undefined)[] {
  return renderObject.getBindings().flatMap(({ bindings }) => bindings.map(({ texture }) => texture))
}

/** The targets of pictures that a draw call lays flat on the screen. */
export const picturesOn = (frame: FrameViews, view: FrameView, renderObject: RenderObject): RenderTarget[] =>
  picturesShown(frame, view, renderObject.camera, () => texturesOf(renderObject))
