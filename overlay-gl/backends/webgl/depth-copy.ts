import { type Camera, Matrix4, Vector4, type WebGLRenderer } from 'three'
import { Demand } from '../../../engine/profiling/demand.ts'
import { GlState, Unit } from './pass/gl-state.ts'
import type { View } from '../../paint/view.ts'

/**
 * A copy of the main scene pass's depth. After post-processing the canvas has none, and a later pass may clear the
 * scene's, so it is taken the moment the scene is drawn, from whichever framebuffer that was.
 */
export class SceneDepth {
  readonly demand = new Demand()
  /** Whether to copy in the frame under way. */
  wanted = false
  texture: WebGLTexture | null = null
  /** The part of the texture that the picture covers. */
  readonly viewport = new Vector4()
  readonly #context: GlState
  readonly #viewMatrix = new Matrix4()
  /** Each framebuffer's depth format, or 0 if none fitted. The context stands for the canvas. Asking waits for the GPU. */
  readonly #formats = new WeakMap<object, number>()
  #framebuffer: WebGLFramebuffer | null = null
  #kept = ''
  /** Draw calls of the pass that was copied in this frame, or -1. */
  #calls = -1
  #isMain = false

  constructor(renderer: WebGLRenderer) {
    this.#context = new GlState(renderer)
  }

  /** Whether the copy is of this view. */
  matches(view: View): boolean {
    return this.#calls >= 0 && view.viewMatrix.equals(this.#viewMatrix)
  }

  beginFrame(): void {
    this.#calls = -1
    this.#isMain = false
    this.wanted = this.demand.take()
    if (!this.wanted) this.release()
  }

  /** Offers a scene pass that has just been drawn. Of several, it keeps the fullest from the last frame's main camera. */
  offer(source: WebGLFramebuffer | null, viewport: Vector4, camera: Camera, calls: number, main: View | null): void {
    const isMain = camera === main?.camera
    const better = this.#isMain
      ? calls > this.#calls && camera.matrixWorldInverse.equals(this.#viewMatrix)
      : isMain || calls > this.#calls
    if (!better) return
    const { gl, state } = this.#context
    const [read, draw] = [gl.READ_FRAMEBUFFER_BINDING, gl.DRAW_FRAMEBUFFER_BINDING].map(
      (name) => gl.getParameter(name) as WebGLFramebuffer | null,
    )
    // These two bindings are put back as they were, so three's cache of them stays true.
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source)
    state.setScissorTest(false)
    const copied = this.#copy(source, viewport)
    this.#context.restoreScissor()
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read)
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, draw)
    if (!copied) return
    this.#calls = calls
    this.#isMain = isMain
    this.#viewMatrix.copy(camera.matrixWorldInverse)
    this.viewport.copy(viewport)
  }

  release(): void {
    if (!this.texture) return
    const { gl } = this.#context
    gl.deleteTexture(this.texture)
    gl.deleteFramebuffer(this.#framebuffer)
    this.texture = this.#framebuffer = null
    this.#kept = ''
    this.#calls = -1
  }

  #copy(source: WebGLFramebuffer | null, viewport: Vector4): boolean {
    const { gl } = this.#context
    const known = this.#formats.get(source ?? gl)
    if (known) this.#blit(known, viewport)
    if (known !== undefined) return known !== 0
    // A blit needs the very same format, and a canvas hides that it has a stencil. So a new framebuffer is tried out.
    const format = this.#likelyFormats(source === null).find((likely) => {
      gl.getError()
      this.#blit(likely, viewport)
      return gl.getError() === gl.NO_ERROR
    })
    this.#formats.set(source ?? gl, format ?? 0)
    return format !== undefined
  }

  #likelyFormats(ofCanvas: boolean): number[] {
    const { gl } = this.#context
    const ask = (name: number): number =>
      gl.getFramebufferAttachmentParameter(gl.READ_FRAMEBUFFER, ofCanvas ? gl.DEPTH : gl.DEPTH_ATTACHMENT, name)
    if (ask(gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) === gl.NONE) return []
    const bits = ask(gl.FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)
    const plain = bits === 32 ? gl.DEPTH_COMPONENT32F : bits === 16 ? gl.DEPTH_COMPONENT16 : gl.DEPTH_COMPONENT24
    const packed = bits === 32 ? gl.DEPTH32F_STENCIL8 : gl.DEPTH24_STENCIL8
    return ofCanvas || ask(gl.FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0 ? [packed, plain] : [plain, packed]
  }

  #blit(format: number, { x, y, z, w }: Vector4): void {
    const { gl } = this.#context
    this.#bindCopy(format, x + z, y + w)
    gl.blitFramebuffer(x, y, x + z, y + w, x, y, x + z, y + w, gl.DEPTH_BUFFER_BIT, gl.NEAREST)
  }

  #bindCopy(format: number, width: number, height: number): void {
    const { gl } = this.#context
    const key = `${format} ${width} ${height}`
    if (key === this.#kept) return gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#framebuffer)
    this.release()
    this.#kept = key
    this.texture = this.#context.createTexture(Unit.depth, format, width, height, gl.NEAREST)
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, (this.#framebuffer = gl.createFramebuffer()))
    const hasStencil = format === gl.DEPTH24_STENCIL8 || format === gl.DEPTH32F_STENCIL8
    const attachment = hasStencil ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, attachment, gl.TEXTURE_2D, this.texture, 0)
  }
}
