import { type Camera, Vector4 } from 'three'
import type { DepthCopy } from '../backend.ts'
import { readViewport } from './boxes.ts'
import { type GlState, Unit } from './pass/gl-state.ts'
import type { DepthTexture } from './pass/shape-pass.ts'

interface Copy extends DepthTexture {
  readonly framebuffer: WebGLFramebuffer
  /** The texture's format and size. */
  readonly key: string
}

/** Blits the depth of a render call into a texture, from whichever framebuffer that call drew to. */
export class WebGLDepthCopy implements DepthCopy {
  readonly slots: Copy[] = []
  /** True while the GL calls are this copy's, and not the game's. */
  copying = false
  readonly #context: GlState
  /** Each framebuffer's depth format, or 0 if none fitted, since asking waits for the GPU. The canvas's key is the context. */
  readonly #formats = new WeakMap<object, number>()
  #enabled = false
  /** Where the render call under way draws. Null is the canvas, and undefined is not known. */
  #source: WebGLFramebuffer | null | undefined
  readonly #sourceViewport = new Vector4()

  constructor(context: GlState) {
    this.#context = context
  }

  keep(slots: number | null): void {
    this.#enabled = slots !== null
    while (this.slots.length > (slots ?? 0)) this.#release(this.slots.pop())
  }

  forgetSource(): void {
    this.#source = undefined
  }

  /** Call while the render call's own framebuffer is bound. */
  noteSource(camera: Camera): void {
    if (!this.#enabled) return
    const { gl, renderer } = this.#context
    this.#source = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)
    readViewport(renderer, camera, this.#sourceViewport)
  }

  copy(slot: number): boolean {
    return this.#source !== undefined && this.copyFrom(this.#source, this.#sourceViewport, slot)
  }

  /** `viewport` is where the picture lies in `source`. */
  copyFrom(source: WebGLFramebuffer | null, viewport: Vector4, slot: number): boolean {
    const { gl } = this.#context
    this.#sourceViewport.copy(viewport)
    // These two bindings are put back as they were, so three's cache of them stays true.
    const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
    const draw = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source)
    this.copying = true
    const copied = this.#context.unscissored(() => this.#copy(source, slot))
    this.copying = false
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read)
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, draw)
    return copied
  }

  #release(copy: Copy | undefined): void {
    if (!copy) return
    const { gl } = this.#context
    gl.deleteTexture(copy.texture)
    gl.deleteFramebuffer(copy.framebuffer)
  }

  #copy(source: WebGLFramebuffer | null, slot: number): boolean {
    const { gl } = this.#context
    const known = this.#formats.get(source ?? gl)
    if (known) this.#blit(known, slot)
    if (known !== undefined) return known !== 0
    // A blit needs the very same format, and a canvas hides that it has a stencil. So a new framebuffer is tried out.
    const format = this.#likelyFormats(source === null).find((likely) => {
      gl.getError()
      this.#blit(likely, slot)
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
    const plain = { 16: gl.DEPTH_COMPONENT16, 32: gl.DEPTH_COMPONENT32F }[bits] ?? gl.DEPTH_COMPONENT24
    const packed = bits === 32 ? gl.DEPTH32F_STENCIL8 : gl.DEPTH24_STENCIL8
    return ofCanvas || ask(gl.FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0 ? [packed, plain] : [plain, packed]
  }

  #blit(format: number, slot: number): void {
    const { gl } = this.#context
    const { x, y, z, w } = this.#sourceViewport
    this.#bindCopy(slot, format, x + z, y + w)
    this.slots[slot].viewport.set(x, y, z, w)
    gl.blitFramebuffer(x, y, x + z, y + w, x, y, x + z, y + w, gl.DEPTH_BUFFER_BIT, gl.NEAREST)
  }

  #bindCopy(slot: number, format: number, width: number, height: number): void {
    const { gl } = this.#context
    const key = `${format} ${width} ${height}`
    const old = this.slots[slot] as Copy | undefined
    if (key === old?.key) return gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, old.framebuffer)
    this.#release(old)
    const texture = this.#context.createTexture(Unit.depth, format, width, height, gl.NEAREST)
    const framebuffer = gl.createFramebuffer()
    this.slots[slot] = { texture, framebuffer, key, viewport: new Vector4() }
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
    const hasStencil = format === gl.DEPTH24_STENCIL8 || format === gl.DEPTH32F_STENCIL8
    const attachment = hasStencil ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0)
  }
}
