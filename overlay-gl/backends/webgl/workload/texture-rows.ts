import type { Texture, WebGLRenderer } from 'three'
import { glTexture } from '../pass/gl-state.ts'

/** Null for a texture that cannot be read. */
export function readRows(
  renderer: WebGLRenderer,
  source: Texture,
  width: number,
  first: number,
  rows: number,
): Uint8Array | null {
  const gl = renderer.getContext() as WebGL2RenderingContext
  const texture = glTexture(renderer, source)
  if (!texture) return null
  const before = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
  // three leaves a buffer bound during an asynchronous read.
  const packBuffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer | null
  const framebuffer = gl.createFramebuffer()
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null)
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
  const readable = gl.checkFramebufferStatus(gl.READ_FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE
  const texels = readable ? new Uint8Array(4 * width * rows) : null
  if (texels) gl.readPixels(0, first, width, rows, gl.RGBA, gl.UNSIGNED_BYTE, texels)
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, packBuffer)
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, before)
  gl.deleteFramebuffer(framebuffer)
  return texels
}
