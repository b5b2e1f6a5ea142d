// Each binding is put back as it was, so three's cache of it stays true.

export function withReadFramebuffer<T>(
  gl: WebGL2RenderingContext,
  framebuffer: WebGLFramebuffer | null,
  work: () => T,
): T {
  const before = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
  const result = work()
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, before)
  return result
}

/** A read into an array needs null here, since three leaves a buffer bound during an asynchronous read. */
export function withPackBuffer(gl: WebGL2RenderingContext, buffer: WebGLBuffer | null, work: () => void): void {
  const before = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer | null
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer)
  work()
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, before)
}

/** The RGBA bytes of a box of a framebuffer, or of the canvas for null. It waits for the GPU. */
export function readBytes(
  gl: WebGL2RenderingContext,
  framebuffer: WebGLFramebuffer | null,
  [x, y, width, height]: readonly number[],
): Uint8Array {
  const bytes = new Uint8Array(4 * width * height)
  const read = (): void => gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes)
  withReadFramebuffer(gl, framebuffer, () => withPackBuffer(gl, null, read))
  return bytes
}

/** The same for a 2D texture. Null if it cannot be read. */
export function readTextureBytes(
  gl: WebGL2RenderingContext,
  texture: WebGLTexture,
  box: readonly number[],
): Uint8Array | null {
  const framebuffer = gl.createFramebuffer()
  const status = withReadFramebuffer(gl, framebuffer, () => {
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
    return gl.checkFramebufferStatus(gl.READ_FRAMEBUFFER)
  })
  const bytes = status === gl.FRAMEBUFFER_COMPLETE ? readBytes(gl, framebuffer, box) : null
  gl.deleteFramebuffer(framebuffer)
  return bytes
}
