import { NoBlending } from 'three'
import { type GlState, Unit } from './gl-state.ts'
import { createProgram } from './program.ts'
import { QUAD_GLSL, type QuadIndices } from './quad-indices.ts'

const VERTEX = /* glsl */ `${QUAD_GLSL}
void main() { gl_Position = vec4(quadCorner() * 2.0 - 1.0, 0.5, 1.0); }`

const FRAGMENT = /* glsl */ `
uniform highp sampler2D uPicture;
out vec4 color;
void main() { color = texelFetch(uPicture, ivec2(gl_FragCoord.xy), 0); }`

/** A copy of the game's last frame. A canvas forgets its picture once shown, so a repaint starts from this. */
export class KeptPicture {
  readonly #context: GlState
  readonly #indices: QuadIndices
  /** Made on first use, since a game that keeps drawing never needs its picture back. */
  #program: WebGLProgram | null = null
  readonly #format: number
  #texture: WebGLTexture | null = null
  #width = 0
  #height = 0

  constructor(context: GlState, indices: QuadIndices) {
    const { gl } = context
    this.#context = context
    this.#indices = indices
    this.#format = gl.getContextAttributes()?.alpha === false ? gl.RGB8 : gl.RGBA8
  }

  fits(width: number, height: number): boolean {
    return this.#texture !== null && width === this.#width && height === this.#height
  }

  keep(width: number, height: number): void {
    const { gl } = this.#context
    if (!this.fits(width, height)) this.drop()
    this.#texture ??= this.#context.createTexture(Unit.picture, this.#format, width, height, gl.NEAREST)
    this.#width = width
    this.#height = height
    this.#context.bind(Unit.picture, this.#texture)
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height)
  }

  /** Draws the copy with blending off. */
  restore(): void {
    if (!this.#texture) return
    const context = this.#context
    this.#program ??= this.#createProgram()
    context.state.useProgram(this.#program)
    context.state.setBlending(NoBlending)
    context.viewport(0, 0, this.#width, this.#height)
    context.bind(Unit.picture, this.#texture)
    this.#indices.draw(1, null)
    context.blend()
  }

  drop(): void {
    if (this.#texture) this.#context.gl.deleteTexture(this.#texture)
    this.#texture = null
  }

  dispose(): void {
    this.drop()
    if (this.#program) this.#context.gl.deleteProgram(this.#program)
  }

  #createProgram(): WebGLProgram {
    const { gl, state } = this.#context
    const { handle, uniforms } = createProgram(gl, VERTEX, FRAGMENT, ['uPicture'])
    state.useProgram(handle)
    gl.uniform1i(uniforms.uPicture, Unit.picture)
    return handle
  }
}
