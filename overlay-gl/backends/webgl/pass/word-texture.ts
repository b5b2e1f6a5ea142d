import type { GlState } from './gl-state.ts'

const ROW_TEXELS = 2048
const TEXEL_WORDS = 4

/** Reads texel `i` of a WordTexture. */
export const FETCH_GLSL = /* glsl */ `
uvec4 fetch(usampler2D words, int i) { return texelFetch(words, ivec2(i & ${ROW_TEXELS - 1}, i >> ${Math.log2(ROW_TEXELS)}), 0); }`

/** An array of 32-bit words on the GPU, four to a texel. It grows by doubling. */
export class WordTexture {
  readonly #context: GlState
  readonly #unit: number
  #texture: WebGLTexture | null = null
  #capacity = 0

  constructor(context: GlState, unit: number) {
    this.#context = context
    this.#unit = unit
  }

  bind(): void {
    if (this.#texture) this.#context.bindToSample(this.#unit, this.#texture)
  }

  /** Uploads the first `texels` texels, and leaves the texture bound. */
  upload(words: Uint32Array, texels: number): void {
    const { gl } = this.#context
    if (texels > this.#capacity) {
      this.dispose()
      this.#capacity = 2 ** Math.ceil(Math.log2(texels))
      const width = Math.min(this.#capacity, ROW_TEXELS)
      this.#texture = this.#context.createTexture(this.#unit, gl.RGBA32UI, width, this.#capacity / width, gl.NEAREST)
    } else this.#context.bind(this.#unit, this.#texture!)
    this.#context.unpackPlainly()
    const rows = Math.floor(texels / ROW_TEXELS)
    const rest = texels % ROW_TEXELS
    const { TEXTURE_2D, RGBA_INTEGER, UNSIGNED_INT } = gl
    if (rows > 0) gl.texSubImage2D(TEXTURE_2D, 0, 0, 0, ROW_TEXELS, rows, RGBA_INTEGER, UNSIGNED_INT, words, 0)
    if (rest > 0)
      gl.texSubImage2D(
        TEXTURE_2D,
        0,
        0,
        rows,
        rest,
        1,
        RGBA_INTEGER,
        UNSIGNED_INT,
        words,
        rows * ROW_TEXELS * TEXEL_WORDS,
      )
  }

  dispose(): void {
    if (this.#texture) this.#context.gl.deleteTexture(this.#texture)
    this.#texture = null
    this.#capacity = 0
  }
}
