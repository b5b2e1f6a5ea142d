import { type Camera, type Object3D, Vector4 } from 'three'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { NodeRenderer } from './renderer/internals.ts'

/** One outermost render call, with a copy of the renderer's fields and boxes as they were for it. */
export interface MissedCall {
  readonly scene: Object3D
  readonly camera: Camera
  readonly fields: Record<string, unknown>
  readonly viewport: Vector4
  readonly scissor: Vector4 | null
}

export function noteCall(renderer: NodeRenderer, scene: Object3D, camera: Camera): MissedCall {
  const viewport = renderer.getViewport(new Vector4())
  const scissor = renderer.getScissorTest() ? renderer.getScissor(new Vector4()) : null
  return { scene, camera, fields: { ...renderer }, viewport, scissor }
}

/** The last frame that a game drew before the backend was there. A game that draws on demand may draw no other. */
export class MissedFrame {
  calls: MissedCall[] = []
  /** Is called when a later frame replaces one that was missed. */
  onReplaced = (): void => {}
  readonly stop: () => void

  constructor(renderer: NodeRenderer) {
    let nesting = 0
    let inFrame = false
    this.stop = wrapMethod(renderer, 'render', (render) => (scene, camera) => {
      if (!inFrame) {
        if (this.calls.length > 0) this.onReplaced()
        this.calls = []
        inFrame = true
        queueMicrotask(() => {
          inFrame = false
        })
      }
      if (nesting === 0) this.calls.push(noteCall(renderer, scene, camera))
      nesting++
      try {
        return render(scene, camera)
      } finally {
        nesting--
      }
    })
  }
}
