import { type WebGLRenderer, WebGLRenderTarget } from 'three'
import { GlState, Unit } from '../pass/gl-state.ts'
import { createProgram } from '../pass/program.ts'

/** A colour that a draw call is all but sure to change, whether it replaces, adds or multiplies. */
const MARK = [97, 151, 59, 107]
const MARK_COLOR = MARK.map((byte) => byte / 255)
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

/** three has this for XR sessions, and its types leave it out. */
interface Lender {
  setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: WebGLFramebuffer): void
}

/** A stand-in for the canvas or for a target, of which one pixel is drawn. */
export interface Sheet {
  readonly target: WebGLRenderTarget
  readonly framebuffer: WebGLFramebuffer
  readonly depth: WebGLTexture
  readonly x: number
  readonly y: number
}

/** Alpha is left out, since adding black changes it and shows nothing. */
export const isMark = (bytes: Uint8Array, slot = 0): boolean =>
  bytes[4 * slot] === MARK[0] && bytes[4 * slot + 1] === MARK[1] && bytes[4 * slot + 2] === MARK[2]

/** The GL objects of one pick. They are freed when it ends, so nothing is kept across a resize or a lost context. */
export class ProbeBuffers {
  readonly #context: GlState
  readonly #pass: { painting: boolean }
  readonly #frees: (() => void)[] = []
  /** Holds a copy of the pixel after each run of draw calls. */
  readonly #slots: WebGLTexture
  readonly #slotsBuffer: WebGLFramebuffer

  constructor(renderer: WebGLRenderer, pass: { painting: boolean }) {
    this.#context = new GlState(renderer)
    this.#pass = pass
    const { gl } = this.#context
    this.#slots = this.#createTexture(gl.RGBA8, SIDE, SIDE)
    this.#slotsBuffer = this.#createFramebuffer(this.#slots, null)
  }

  /** It reaches as far as the pixel, so that a shader's `gl_FragCoord` is as in the game. */
  createSheet(x: number, y: number): Sheet {
    const { gl, renderer } = this.#context
    const depth = this.#createTexture(gl.DEPTH24_STENCIL8, x + 1, y + 1)
    const framebuffer = this.#createFramebuffer(this.#createTexture(gl.RGBA8, x + 1, y + 1), depth)
    // A target that three set up itself would be counted in `renderer.info`.
    const target = new WebGLRenderTarget(x + 1, y + 1)
    const lender = renderer as unknown as Lender
    lender.setRenderTargetFramebuffer(target, framebuffer)
    target.scissor.set(x, y, 1, 1)
    target.scissorTest = true
    return { target, framebuffer, depth, x, y }
  }

  /** This and the next three act on the sheet that is bound. */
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

  copyToSlot({ x, y }: Sheet, slot: number): void {
    const { gl } = this.#context
    this.#context.bind(Unit.image, this.#slots)
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, slot % SIDE, Math.floor(slot / SIDE), x, y, 1, 1)
  }

  readPixel({ x, y }: Sheet): Uint8Array {
    const bytes = new Uint8Array(4)
    const { gl } = this.#context
    this.#withPackBuffer(null, () => gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes))
    return bytes
  }

  /** All of a sheet or only its last pixel, whether it is bound or not. */
  readSheet({ framebuffer, x, y }: Sheet, whole: boolean): Uint8Array {
    const [left, bottom, width, height] = whole ? [0, 0, x + 1, y + 1] : [x, y, 1, 1]
    const bytes = new Uint8Array(4 * width * height)
    const { gl } = this.#context
    const read = (): void => gl.readPixels(left, bottom, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes)
    this.#withReadBuffer(framebuffer, () => this.#withPackBuffer(null, read))
    return bytes
  }

  /** The first `count` slots, four bytes each. */
  readSlots(count: number): Uint8Array {
    const { gl } = this.#context
    const rows = Math.ceil(count / SIDE)
    const bytes = new Uint8Array(4 * SIDE * rows)
    this.#readFromSlots(null, () => gl.readPixels(0, 0, SIDE, rows, gl.RGBA, gl.UNSIGNED_BYTE, bytes))
    return bytes
  }

  /** Starts the same read. Call the result once the GPU has done its work. */
  beginReadingSlots(count: number): () => Uint8Array {
    const { gl } = this.#context
    const rows = Math.ceil(count / SIDE)
    const bytes = new Uint8Array(4 * SIDE * rows)
    const buffer = gl.createBuffer()
    this.#readFromSlots(buffer, () => {
      this.#asOverlay(() => gl.bufferData(gl.PIXEL_PACK_BUFFER, bytes.length, gl.STREAM_READ))
      gl.readPixels(0, 0, SIDE, rows, gl.RGBA, gl.UNSIGNED_BYTE, 0)
    })
    return () => {
      this.#asOverlay(() => this.#withPackBuffer(buffer, () => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, bytes)))
      gl.deleteBuffer(buffer)
      return bytes
    }
  }

  /** From 0 to 1. WebGL reads no depth directly, so a shader writes its bits into the first slot, which must be unused. */
  readDepth({ depth, x, y }: Sheet): number {
    const context = this.#context
    const { gl, state } = context
    const { handle, uniforms } = this.#asOverlay(() => createProgram(gl, COVER, PACK_DEPTH, ['depth', 'at']))
    this.#frees.push(() => gl.deleteProgram(handle))
    context.enter()
    state.bindFramebuffer(gl.FRAMEBUFFER, this.#slotsBuffer)
    context.viewport(0, 0, 1, 1)
    context.bind(Unit.image, depth)
    state.useProgram(handle)
    gl.uniform1i(uniforms.depth, Unit.image)
    gl.uniform2i(uniforms.at, x, y)
    gl.bindVertexArray(null)
    gl.drawArrays(gl.TRIANGLES, 0, 3)
    context.leave()
    return new DataView(this.readSlots(1).buffer).getFloat32(0, true)
  }

  dispose(): void {
    for (const free of this.#frees.splice(0)) free()
  }

  /** What is allocated or read in `work` is not counted as the game's. */
  #asOverlay<T>(work: () => T): T {
    this.#pass.painting = true
    try {
      return work()
    } finally {
      this.#pass.painting = false
    }
  }

  #createTexture(format: number, width: number, height: number): WebGLTexture {
    const { gl } = this.#context
    const texture = this.#asOverlay(() => this.#context.createTexture(Unit.image, format, width, height, gl.NEAREST))
    this.#frees.push(() => gl.deleteTexture(texture))
    return texture
  }

  #createFramebuffer(color: WebGLTexture, depth: WebGLTexture | null): WebGLFramebuffer {
    const { gl } = this.#context
    const framebuffer = gl.createFramebuffer()
    this.#frees.push(() => gl.deleteFramebuffer(framebuffer))
    this.#withReadBuffer(framebuffer, () => {
      gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0)
      gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, depth, 0)
    })
    return framebuffer
  }

  #readFromSlots(into: WebGLBuffer | null, read: () => void): void {
    this.#withReadBuffer(this.#slotsBuffer, () => this.#withPackBuffer(into, read))
  }

  /** The binding is put back as it was, so three's cache of it stays true. */
  #withReadBuffer(framebuffer: WebGLFramebuffer, work: () => void): void {
    const { gl } = this.#context
    const before = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
    work()
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, before)
  }

  /** three leaves a buffer bound during an asynchronous read. */
  #withPackBuffer(buffer: WebGLBuffer | null, work: () => void): void {
    const { gl } = this.#context
    const before = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer | null
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer)
    work()
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, before)
  }
}
