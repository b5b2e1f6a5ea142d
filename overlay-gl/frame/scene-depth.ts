import { type Camera, Matrix4 } from 'three'
import { Demand } from '../../engine/profiling/demand.ts'
import type { DepthCopy } from '../backends/backend.ts'
import type { View } from '../paint/view.ts'

/**
 * Chooses the render call whose depth is copied. After post-processing the canvas has no depth, and a later pass may
 * clear the scene's, so the copy is made the moment the scene is drawn, before the frame's main view is known.
 */
export class SceneDepth {
  readonly demand = new Demand()
  /** Whether to copy in the frame under way. */
  wanted = false
  readonly #copy: DepthCopy
  readonly #viewMatrix = new Matrix4()
  /** Draw calls of the render call that was copied in this frame, or -1. */
  #calls = -1
  #isMain = false

  constructor(copy: DepthCopy) {
    this.#copy = copy
  }

  /** Whether the copy is of this view. */
  matches(view: View | null): boolean {
    return view !== null && this.#calls >= 0 && view.viewMatrix.equals(this.#viewMatrix)
  }

  beginFrame(): void {
    this.forget()
    this.wanted = this.demand.take()
    this.#copy.setEnabled(this.wanted)
  }

  forget(): void {
    this.#calls = -1
    this.#isMain = false
  }

  /** Offers a scene that has just been drawn. Of several, it keeps the fullest from the last frame's main camera. */
  offer(camera: Camera, calls: number, main: View | null): void {
    if (!this.wanted) return
    const isMain = camera === main?.camera
    const better = this.#isMain
      ? calls > this.#calls && camera.matrixWorldInverse.equals(this.#viewMatrix)
      : isMain || calls > this.#calls
    if (!better || !this.#copy.copy()) return
    this.#calls = calls
    this.#isMain = isMain
    this.#viewMatrix.copy(camera.matrixWorldInverse)
  }
}
