import { type Buffers, MARK_COLOR, type Sheet } from '../../probing/sheets.ts'
import { readBytes, withPackBuffer, withReadFramebuffer } from '../calls/read-pixels.ts'
import { type GlState, Unit } from '../pass/gl-state.ts'
import { createProgram } from '../pass/program.ts'

/** The side of the square of slots. */
const SIDE = 256

const COVER = 'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3. : -1., gl_VertexID == 2 ? 3. : -1., 0., 1.); }'
const PACK_DEPTH = `
  uniform highp sampler2D depth;
  uniform ivec2 at;
  out vec4 bytes;
  void main() {
    uint bits = floatBitsToUint(texelFetch(depth, at, 0).r);
    bytes = vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.;
  }`

export interface GlSheet extends Sheet {
  readonly framebuffer: WebGLFramebuffer
  readonly depth: WebGLTexture
}

export interface BufferNeeds {
  /** What is allocated or read in `work` is not counted as the game's. */
  readonly asOverlay: <T>(work: () => T) => T
  readonly workDone: () => Promise<void>
}

/** The GL objects of one pick. They are freed when it ends, so nothing is kept across a resize or a lost context. */
export class ProbeBuffers implements Buffers {
  readonly #context: GlState
  readonly #needs: BufferNeeds
  readonly #frees: (() => void)[] = []
  /** Holds a copy of the pixel after each run of draw calls. */
  readonly #slots: WebGLTexture
  readonly #slotsBuffer: WebGLFramebuffer

  constructor(context: GlState, needs: BufferNeeds) {
    this.#context = context
    this.#needs = needs
    const { gl } = this.#context
    this.#slots = this.#createTexture(gl.RGBA8, SIDE, SIDE)
    this.#slotsBuffer = this.#createFramebuffer(this.#slots, null)
  }

  /** It reaches as far as the pixel, so that a shader's `gl_FragCoord` is as in the game. */
  createSheet(x: number, y: number): GlSheet {
    const { gl } = this.#context
    const depth = this.#createTexture(gl.DEPTH24_STENCIL8, x + 1, y + 1)
    const framebuffer = this.#createFramebuffer(this.#createTexture(gl.RGBA8, x + 1, y + 1), depth)
    return { framebuffer, depth, x, y }
  }

  mark(color = MARK_COLOR): void {
    const { gl, state } = this.#context
    state.buffers.color.setMask(true)
    gl.clearBufferfv(gl.COLOR, 0, color)
  }

  clearDepth(): void {
    const { gl, state } = this.#context
    state.buffers.depth.setMask(true)
    gl.clearBufferfv(gl.DEPTH, 0, [state.buffers.depth.getReversed?.() ? 0 : 1])
  }

  copyToSlot({ x, y }: GlSheet, slot: number): void {
    const { gl } = this.#context
    this.#context.bind(Unit.image, this.#slots)
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, slot % SIDE, Math.floor(slot / SIDE), x, y, 1, 1)
  }

  readSheet({ framebuffer, x, y }: GlSheet, whole: boolean): Uint8Array {
    return readBytes(this.#context.gl, framebuffer, whole ? [0, 0, x + 1, y + 1] : [x, y, 1, 1])
  }

  readSlots(count: number): Uint8Array {
    return readBytes(this.#context.gl, this.#slotsBuffer, [0, 0, SIDE, Math.ceil(count / SIDE)])
  }

  async readSlotsLater(count: number): Promise<Uint8Array> {
    const { gl } = this.#context
    const rows = Math.ceil(count / SIDE)
    const bytes = new Uint8Array(4 * SIDE * rows)
    const buffer = gl.createBuffer()
    withPackBuffer(gl, buffer, () => {
      this.#needs.asOverlay(() => gl.bufferData(gl.PIXEL_PACK_BUFFER, bytes.length, gl.STREAM_READ))
      withReadFramebuffer(gl, this.#slotsBuffer, () => gl.readPixels(0, 0, SIDE, rows, gl.RGBA, gl.UNSIGNED_BYTE, 0))
    })
    await this.#needs.workDone()
    // The read also waits for the frames that have queued up behind a slow trace.
    await this.#needs.workDone()
    this.#needs.asOverlay(() => withPackBuffer(gl, buffer, () => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, bytes)))
    gl.deleteBuffer(buffer)
    return bytes
  }

  /** WebGL reads no depth directly, so a shader writes its bits into the first slot, which must be unused. */
  readDepth({ depth, x, y }: GlSheet): number {
    const context = this.#context
    const { gl, state } = context
    const { handle, uniforms } = this.#needs.asOverlay(() => createProgram(gl, COVER, PACK_DEPTH, ['depth', 'at']))
    this.#frees.push(() => gl.deleteProgram(handle))
    context.enter()
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#slotsBuffer)
    context.viewport(0, 0, 1, 1)
    context.bind(Unit.image, depth)
    state.useProgram(handle)
    gl.uniform1i(uniforms.depth, Unit.image)
    gl.uniform2i(uniforms.at, x, y)
    gl.bindVertexArray(null)
    gl.drawArrays(gl.TRIANGLES, 0, 3)
    gl.bindFramebuffer(gl.FRAMEBUFFER, null)
    context.leave()
    return new DataView(this.readSlots(1).buffer).getFloat32(0, true)
  }

  dispose(): void {
    for (const free of this.#frees.splice(0)) free()
  }

  #createTexture(format: number, width: number, height: number): WebGLTexture {
    const { gl } = this.#context
    const texture = this.#needs.asOverlay(() =>
      this.#context.createTexture(Unit.image, format, width, height, gl.NEAREST),
    )
    this.#frees.push(() => gl.deleteTexture(texture))
    return texture
  }

  #createFramebuffer(color: WebGLTexture, depth: WebGLTexture | null): WebGLFramebuffer {
    const { gl } = this.#context
    const framebuffer = gl.createFramebuffer()
    this.#frees.push(() => gl.deleteFramebuffer(framebuffer))
    withReadFramebuffer(gl, framebuffer, () => {
      gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0)
      gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, depth, 0)
    })
    return framebuffer
  }
}
