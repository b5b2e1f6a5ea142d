import type { Texture, WebGLRenderer } from 'three'
import { GlState } from '../../../webgl/pass/gl-state.ts'
import type { FallbackApi, NodeRenderer } from '../../renderer/internals.ts'
import { logDepthTerms } from '../../renderer/log-depth.ts'

/** Where the fallback's cache of GL state differs from that of `WebGLRenderer`. */
interface StateCache {
  readonly currentTextureSlot: number | null
  viewport(x: number, y: number, width: number, height: number): void
}

/** The overlay's way to the context of the WebGL 2 fallback. three sets the viewport and depth test for each pass. */
export class FallbackState extends GlState {
  readonly #renderer: NodeRenderer
  readonly #api: FallbackApi
  #vertexArray: WebGLVertexArrayObject | null = null
  #read: WebGLFramebuffer | null = null
  #draw: WebGLFramebuffer | null = null
  #scissored = false
  #unit: number | null = null

  constructor(renderer: NodeRenderer, api: FallbackApi) {
    super(renderer as unknown as WebGLRenderer)
    this.#renderer = renderer
    this.#api = api
  }

  override get state(): GlState['state'] & StateCache {
    return (this.#api as unknown as { state: GlState['state'] & StateCache }).state
  }

  override textureOf(texture: Texture): WebGLTexture | undefined {
    return this.#api.get(texture).textureGPU as WebGLTexture | undefined
  }

  override logarithmicDepth(near: number, far: number): number[] | null {
    return this.#renderer.logarithmicDepthBuffer ? logDepthTerms(near, far) : null
  }

  /** Framebuffers are bound past three's cache and put back, since the cache of older releases misses the one to read. */
  override enter(): void {
    const { gl } = this
    this.#vertexArray = gl.getParameter(gl.VERTEX_ARRAY_BINDING)
    this.#read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING)
    this.#draw = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)
    if (this.#read || this.#draw) gl.bindFramebuffer(gl.FRAMEBUFFER, null)
    this.#begin()
    this.blend()
  }

  override leave(): void {
    const { gl } = this
    gl.bindVertexArray(this.#vertexArray)
    if (this.#read) gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#read)
    if (this.#draw) gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#draw)
    this.#end()
  }

  override unscissored<T>(work: () => T): T {
    this.#begin()
    const result = work()
    this.#end()
    return result
  }

  override viewport(x: number, y: number, width: number, height: number): void {
    this.state.viewport(x, y, width, height)
  }

  #begin(): void {
    this.#unit = this.state.currentTextureSlot
    this.#scissored = this.gl.isEnabled(this.gl.SCISSOR_TEST)
    if (this.#scissored) this.state.setScissorTest(false)
  }

  #end(): void {
    if (this.#scissored) this.state.setScissorTest(true)
    // three binds some textures to the active unit past its cache, so that must not be one of ours.
    this.state.activeTexture(this.#unit ?? this.gl.TEXTURE0)
  }
}
