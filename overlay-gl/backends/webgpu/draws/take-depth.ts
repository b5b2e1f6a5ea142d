import type { Texture } from 'three'
import { interrupt } from '../readback/native-pass.ts'
import type { NodeRenderer, RenderContext } from '../renderer/internals.ts'

function blitDepth(gl: WebGL2RenderingContext, to: WebGLTexture, { width, height }: RenderContext): void {
  const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
  const bound = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
  const scissored = gl.isEnabled(gl.SCISSOR_TEST)
  const framebuffer = gl.createFramebuffer()
  gl.disable(gl.SCISSOR_TEST)
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound)
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
  gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, to, 0)
  gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST)
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read)
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, bound)
  gl.deleteFramebuffer(framebuffer)
  if (scissored) gl.enable(gl.SCISSOR_TEST)
}

/** Copies the depth of the pass under way to a texture of the same size and format. False if it cannot be read. */
export function takeDepth({ backend }: NodeRenderer, context: RenderContext, to: Texture): boolean {
  if (!backend.isWebGPUBackend) {
    blitDepth(backend.gl, backend.get(to).textureGPU as WebGLTexture, context)
    return true
  }
  const [source, texture] = [context.depthTexture!, to].map((each) => backend.get(each).texture as GPUTexture)
  if (source.sampleCount > 1) return false
  const origin = [0, 0, source.depthOrArrayLayers > 1 ? context.activeCubeFace : 0]
  return interrupt(backend, context, (encoder) =>
    encoder.copyTextureToTexture({ texture: source, origin }, { texture }, [texture.width, texture.height]),
  )
}
