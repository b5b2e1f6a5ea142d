import type { Backdrop, DrawList } from '../../../../paint/draw-list.ts'
import { FinalPass } from '../../../webgl/pass/final-pass.ts'
import type { DepthTexture } from '../../../webgl/pass/shape-pass.ts'
import { keepPreservedCanvasClean } from '../../../webgl/preserved-canvas.ts'
import { asOwnWork, type Parts } from '../../renderer/parts.ts'
import type { FallbackState } from './fallback-state.ts'

/** The WebGL pass, on the fallback's context. That is preserved only if the game has made it itself. */
export class FallbackPass extends FinalPass {
  readonly #parts: Parts
  readonly #context: FallbackState
  #stopCleaning: (() => void) | null = null

  constructor(parts: Parts, context: FallbackState, depth: readonly DepthTexture[]) {
    super(context, depth)
    this.#parts = parts
    this.#context = context
  }

  override paint(list: DrawList | null, backdrop: Backdrop): void {
    if (this.preserved) this.#stopCleaning ??= keepPreservedCanvasClean(this.#context.renderer, this)
    asOwnWork(this.#parts, () => super.paint(list, backdrop))
  }

  override dropPicture(): void {
    asOwnWork(this.#parts, () => super.dropPicture())
  }

  override release(): void {
    this.#stopCleaning?.()
    this.#stopCleaning = null
    super.release()
  }
}
