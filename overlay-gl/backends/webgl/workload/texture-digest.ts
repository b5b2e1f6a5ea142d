import { RGBAFormat, type Texture, UnsignedByteType, type WebGLRenderer } from 'three'
import { digestOf } from '../../digest.ts'
import { glTexture } from '../pass/gl-state.ts'

function readRows(gl: WebGL2RenderingContext, texture: WebGLTexture, width: number, first: number, rows: number) {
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

/** It reads the GPU's copy where it can, since a game may paint one canvas anew for each of its textures. */
export function textureDigest(
  renderer: WebGLRenderer,
  texture: Texture,
  width: number,
  firstRow: number,
  rows: number,
): string | null {
  if (texture.format !== RGBAFormat || texture.type !== UnsignedByteType || texture.internalFormat) {
    const { data } = (texture.mipmaps?.[0] ?? texture.image ?? {}) as { data?: unknown }
    if (!ArrayBuffer.isView(data)) return null
    return firstRow === 0 ? digestOf(data) : ''
  }
  const handle = glTexture(renderer, texture)
  const texels = handle && readRows(renderer.getContext() as WebGL2RenderingContext, handle, width, firstRow, rows)
  return texels ? digestOf(texels) : null
}
