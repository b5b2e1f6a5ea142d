import type { Backdrop, DrawList, OverlayPass } from '../../../../paint/draw-list.ts'
import { hasPixels } from '../../../../paint/has-pixels.ts'
import type { NativeApi } from '../../renderer/internals.ts'
import { asOwnWork, type Parts } from '../../renderer/parts.ts'
import type { CanvasPass } from './canvas-pass.ts'
import type { DepthTexture } from './depth-copy.ts'
import { Gpu } from './gpu.ts'
import { KeptPicture } from './kept-picture.ts'
import { QuadPass } from './quad-pass.ts'
import { ShapePass } from './shape-pass.ts'

/** Each is made when a paint first needs it. */
interface GpuParts {
  readonly gpu: Gpu
  shapes?: ShapePass
  quads?: QuadPass
  picture?: KeptPicture
}

const BLACK = [0, 0, 0, 1]

/** Paints over the finished frame with one render pass of raw WebGPU. */
export class NativePass implements OverlayPass {
  readonly preserved = false
  readonly #parts: Parts
  readonly #api: NativeApi
  readonly #canvas: HTMLCanvasElement
  readonly #depth: readonly DepthTexture[]
  #own: GpuParts | null = null

  constructor(parts: Parts, api: NativeApi, depth: readonly DepthTexture[]) {
    this.#parts = parts
    this.#api = api
    this.#canvas = parts.canvas
    this.#depth = depth
  }

  get canRestore(): boolean {
    return this.#own?.picture?.fits(this.#canvas) ?? false
  }

  dropPicture(): void {
    const picture = this.#own?.picture
    if (picture) asOwnWork(this.#parts, () => picture.dispose())
  }

  paint(list: DrawList | null, backdrop: Backdrop): void {
    if (!hasPixels(this.#canvas)) return
    // Asking for the canvas's texture empties a canvas that the game has not drawn to in this frame.
    if (backdrop === 'restore' && !this.canRestore) return
    if (backdrop === 'leave' && !list) return
    asOwnWork(this.#parts, () => this.#paint(list, backdrop))
  }

  /** Frees all that it has on the GPU. The next paint makes it again. */
  release(): void {
    for (const part of Object.values(this.#own ?? {}) as { dispose(): void }[]) part.dispose()
    this.#own = null
  }

  #paint(list: DrawList | null, backdrop: Backdrop): void {
    this.#own ??= { gpu: new Gpu(this.#api.device) }
    const own = this.#own
    const texture = this.#canvas.getContext('webgpu')!.getCurrentTexture()
    const encoder = own.gpu.encoder()
    if (backdrop === 'keep') {
      own.picture ??= new KeptPicture(own.gpu)
      own.picture.keep(encoder, texture)
    }
    if (list || backdrop !== 'keep') {
      const loadOp = backdrop === 'black' || backdrop === 'restore' ? 'clear' : 'load'
      const view = texture.createView()
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view, loadOp, clearValue: BLACK, storeOp: 'store' }],
      })
      const canvas = { pass, format: texture.format, width: texture.width, height: texture.height }
      if (backdrop === 'restore') own.picture!.restore(canvas)
      if (list) this.#draw(own, canvas, list)
      pass.end()
    }
    own.gpu.device.queue.submit([encoder.finish()])
  }

  #draw(own: GpuParts, canvas: CanvasPass, list: DrawList): void {
    own.gpu.bindIndices(canvas.pass)
    if (list.view && (list.layerCount > 0 || own.shapes)) {
      own.shapes ??= new ShapePass(own.gpu, this.#depth, this.#parts.renderer.logarithmicDepthBuffer)
      own.shapes.drawTo(canvas, list, list.view)
    }
    if (list.quads.count === 0) return
    own.quads ??= new QuadPass(own.gpu, this.#api)
    own.quads.draw(canvas, list.quads, list.sheet)
  }
}
