import type { QuadBatch } from '../../../paint/quad-batch.ts'
import { type GlState, Unit } from './gl-state.ts'
import { FETCH_GLSL, WordTexture } from './word-texture.ts'

/** WebGL 2 gives a vertex shader at least 256 uniform vectors. */
const PATCH_QUADS = 128
/** Comparing a larger batch would cost more than uploading it. */
const MAX_COMPARED = 1024

export const RECORDS_GLSL = /* glsl */ `${FETCH_GLSL}
uniform usampler2D uRecords;
uniform uvec4 uPatch[${PATCH_QUADS}];
uniform ivec2 uPatched; // the first quad that uPatch stands in for, and how many
uvec4 record(int i) { return uint(i - uPatched.x) < uint(uPatched.y) ? uPatch[i - uPatched.x] : fetch(uRecords, i); }`

type Uniforms = Record<'uPatch' | 'uPatched', WebGLUniformLocation | null>

/**
 * A batch of quads on the GPU. From one frame to the next mostly a graph moves, and such a short run of changes goes as
 * a uniform, and the texture is left as it is.
 */
export class QuadRecords {
  readonly #gl: WebGL2RenderingContext
  readonly #texture: WordTexture
  readonly #uniforms: Uniforms
  /** What the texture holds, and how many quads that is. */
  readonly #held = new Uint32Array(MAX_COMPARED * 4)
  #heldCount = -1
  #patchedFirst = 0
  #patchedCount = 0

  constructor(context: GlState, uniforms: Uniforms) {
    this.#gl = context.gl
    this.#texture = new WordTexture(context, Unit.records)
    this.#uniforms = uniforms
  }

  /** Call with the program in use. */
  send({ words, count }: QuadBatch): void {
    const held = this.#held
    let from = 0
    let to = count * 4
    if (count === this.#heldCount) {
      while (from < to && words[from] === held[from]) from++
      while (from < to && words[to - 1] === held[to - 1]) to--
    }
    const first = from >> 2
    const changed = from === to ? 0 : ((to + 3) >> 2) - first
    if (count === this.#heldCount && changed <= PATCH_QUADS) {
      this.#texture.bind()
      if (changed > 0) this.#gl.uniform4uiv(this.#uniforms.uPatch, words, first * 4, changed * 4)
      return this.#patch(first, changed)
    }
    this.#texture.upload(words, count)
    this.#patch(0, 0)
    this.#heldCount = count <= MAX_COMPARED ? count : -1
    if (count <= MAX_COMPARED) held.set(words.subarray(0, count * 4))
  }

  dispose(): void {
    this.#texture.dispose()
  }

  #patch(first: number, count: number): void {
    if (first === this.#patchedFirst && count === this.#patchedCount) return
    this.#gl.uniform2i(this.#uniforms.uPatched, (this.#patchedFirst = first), (this.#patchedCount = count))
  }
}
