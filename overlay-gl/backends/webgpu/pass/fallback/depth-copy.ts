import { Vector4 } from 'three'
import { WebGLDepthCopy } from '../../../webgl/depth-copy.ts'
import type { RenderContext } from '../../renderer/internals.ts'
import { asOwnWork, type Parts } from '../../renderer/parts.ts'
import { readPictureBox } from '../../renderer/picture-box.ts'
import type { FallbackState } from './fallback-state.ts'

interface TargetData {
  readonly msaaFrameBuffer?: WebGLFramebuffer
  readonly framebuffers?: Record<number, WebGLFramebuffer | undefined>
}

const box = new Vector4()

/** Blits the depth of the pass that has just ended. */
export class FallbackDepthCopy extends WebGLDepthCopy {
  readonly #parts: Parts

  constructor(parts: Parts, context: FallbackState) {
    super(context)
    this.#parts = parts
  }

  override keep(slots: number | null): void {
    if (this.slots.length > (slots ?? 0)) asOwnWork(this.#parts, () => super.keep(slots))
  }

  override copy(slot: number): boolean {
    const context = this.#parts.endedContext
    const source = context?.depth ? this.#framebufferOf(context) : undefined
    if (source === undefined) return false
    return asOwnWork(this.#parts, () => this.copyFrom(source, readPictureBox(context!, box), slot))
  }

  /** Null is the canvas. */
  #framebufferOf(context: RenderContext): WebGLFramebuffer | null | undefined {
    const target = context.textures && context.renderTarget
    if (!target) return null
    const { msaaFrameBuffer, framebuffers } = this.#parts.renderer.backend.get(target) as TargetData
    const resolved = framebuffers?.[context.getCacheKey()]
    return target.samples > 0 && !target.resolveDepthBuffer ? (msaaFrameBuffer ?? resolved) : resolved
  }
}
