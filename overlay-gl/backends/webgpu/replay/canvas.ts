import { hasPixels } from '../../../paint/has-pixels.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'

interface FallbackState {
  bindFramebuffer(target: number, framebuffer: null): void
  setScissorTest(on: boolean): void
  setColorMask(on: boolean): void
}

/** Makes the canvas as a frame finds it. */
export function emptyCanvas(parts: Parts): void {
  const { renderer, canvas } = parts
  const { backend } = renderer
  if (!hasPixels(canvas)) return
  asOwnWork(parts, () => {
    if (backend.isWebGPUBackend) {
      const view = (renderer.getContext() as unknown as GPUCanvasContext).getCurrentTexture().createView()
      const encoder = backend.device.createCommandEncoder()
      encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] }).end()
      backend.device.queue.submit([encoder.finish()])
    } else {
      const { gl, state } = backend as typeof backend & { state: FallbackState }
      state.bindFramebuffer(gl.FRAMEBUFFER, null)
      state.setScissorTest(false)
      state.setColorMask(true)
      gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0])
      state.setScissorTest(renderer.getScissorTest())
    }
  })
}

/** WebGPU has no read that waits, but a 2D canvas does. */
export function readCanvas(canvas: HTMLCanvasElement): Uint32Array {
  const { width, height } = canvas
  if (width * height === 0) return new Uint32Array()
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
  context.drawImage(canvas, 0, 0)
  return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer)
}
