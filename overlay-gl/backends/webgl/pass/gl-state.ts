import {
  DoubleSide,
  LessEqualDepth,
  type Material,
  NormalBlending,
  type Texture,
  Vector4,
  type WebGLRenderer,
} from 'three'

/**
 * Texture units far above the game's. A game's sampler that was never assigned reads unit 0, and finding an integer
 * texture there would fail its draw call. WebGL 2 has at least 32 units.
 */
export const Unit = { depth: 24, sheet: 25, image: 26, records: 27, wire: 28, font: 29, picture: 30 } as const

/** Only what `state.setMaterial` reads. A real Material would take an id and random numbers from the game. */
const BLENDED = {
  side: DoubleSide,
  blending: NormalBlending,
  transparent: true,
  premultipliedAlpha: true,
  depthFunc: LessEqualDepth,
  depthTest: false,
  // With the test off nothing is written, and the game's next clear needs the mask on.
  depthWrite: true,
  colorWrite: true,
  stencilWrite: false,
  polygonOffset: false,
  alphaToCoverage: false,
} as Material

/** The GL texture behind a three.js one, or undefined while it is not on the GPU. */
export function glTexture(renderer: WebGLRenderer, texture: Texture): WebGLTexture | undefined {
  return (renderer.properties.get(texture) as { __webglTexture?: WebGLTexture }).__webglTexture
}

type State = WebGLRenderer['state']

/** The overlay's way to the context. Every change goes through `renderer.state`, so three's cache of it stays true. */
export class GlState {
  readonly gl: WebGL2RenderingContext
  readonly renderer: WebGLRenderer
  readonly canvas: HTMLCanvasElement
  readonly #viewport = new Vector4()
  #vertexArray: WebGLVertexArrayObject | null = null
  #framebuffer: WebGLFramebuffer | null = null

  constructor(renderer: WebGLRenderer) {
    this.renderer = renderer
    this.canvas = renderer.domElement
    this.gl = renderer.getContext() as WebGL2RenderingContext
  }

  /** Read each time, since a context restore replaces it. */
  get state(): State {
    return this.renderer.state
  }

  textureOf(texture: Texture): WebGLTexture | undefined {
    return glTexture(this.renderer, texture)
  }

  /** Gives a, b and c, such that a depth d is the distance 2^(d·a)·b + c. Null unless depth is logarithmic. */
  logarithmicDepth(_near: number, far: number): number[] | null {
    return this.renderer.capabilities.logarithmicDepthBuffer ? [Math.log2(far + 1), 1, -1] : null
  }

  /** Sets up premultiplied blending onto the whole canvas. */
  enter(): void {
    const { gl, state } = this
    this.#vertexArray = gl.getParameter(gl.VERTEX_ARRAY_BINDING)
    this.#framebuffer = this.renderer.getRenderTarget() && gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)
    state.bindFramebuffer(gl.FRAMEBUFFER, null)
    state.setScissorTest(false)
    this.blend()
  }

  blend(): void {
    this.state.setMaterial(BLENDED, false, 0)
  }

  /** Puts back what three does not set again for each draw. `resetState()` would lose reversed depth and the viewport. */
  leave(): void {
    const { gl, state, renderer } = this
    gl.bindVertexArray(this.#vertexArray)
    state.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer)
    state.viewport(renderer.getCurrentViewport(this.#viewport))
    this.restoreScissor()
    state.buffers.depth.setTest(true)
  }

  /** Runs `work` with the scissor test off. */
  unscissored<T>(work: () => T): T {
    this.state.setScissorTest(false)
    const result = work()
    this.restoreScissor()
    return result
  }

  restoreScissor(): void {
    const { renderer } = this
    this.state.setScissorTest(renderer.getRenderTarget()?.scissorTest ?? renderer.getScissorTest())
  }

  viewport(x: number, y: number, width: number, height: number): void {
    this.state.viewport(this.#viewport.set(x, y, width, height))
  }

  bind(unit: number, texture: WebGLTexture): void {
    const { gl, state } = this
    state.activeTexture(gl.TEXTURE0 + unit)
    state.bindTexture(gl.TEXTURE_2D, texture)
  }

  /** The same for a texture that is only sampled: three then changes the active unit only if it has to bind. */
  bindToSample(unit: number, texture: WebGLTexture): void {
    const { gl, state } = this
    // three's types leave the third parameter out.
    const withSlot: { bindTexture(type: number, bound: WebGLTexture, slot: number): void } = state
    withSlot.bindTexture(gl.TEXTURE_2D, texture, gl.TEXTURE0 + unit)
  }

  /** Makes a texture of a fixed size and leaves it bound. */
  createTexture(unit: number, format: number, width: number, height: number, filter: number): WebGLTexture {
    const { gl } = this
    const texture = gl.createTexture()
    this.bind(unit, texture)
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
    return texture
  }

  /** Call before an upload. Newer releases of three cache these settings; older ones set them before each upload. */
  unpackPlainly(): void {
    const { gl, state } = this
    const store = ('pixelStorei' in state ? state : gl) as { pixelStorei(name: number, value: number | boolean): void }
    store.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false)
    store.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false)
    store.pixelStorei(gl.UNPACK_ALIGNMENT, 4)
  }
}
