import { QUAD_WORDS, type QuadBatch } from '../../../paint/quad-batch.ts'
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
 * A batch of quads on the GPU. Between two paints usually only a graph changes. Such a short run of changed quads is
 * sent as a uniform, so the texture needs no upload.
 */
export class QuadRecords {
  readonly #gl: WebGL2RenderingContext
  readonly #texture: WordTexture
  readonly #uniforms: Uniforms
  /** What the texture holds, and how many quads that is. */
  readonly #held = new Uint32Array(MAX_COMPARED * QUAD_WORDS)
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
    let to = count * QUAD_WORDS
    if (count === this.#heldCount) {
      while (from < to && words[from] === held[from]) from++
      while (from < to && words[to - 1] === held[to - 1]) to--
    }
    const first = Math.floor(from / QUAD_WORDS)
    const changed = from === to ? 0 : Math.ceil(to / QUAD_WORDS) - first
    if (count === this.#heldCount && changed <= PATCH_QUADS) {
      this.#texture.bind()
      if (changed > 0) this.#gl.uniform4uiv(this.#uniforms.uPatch, words, first * QUAD_WORDS, changed * QUAD_WORDS)
      this.#patch(first, changed)
      return
    }
    this.#texture.upload(words, count)
    this.#patch(0, 0)
    this.#heldCount = count <= MAX_COMPARED ? count : -1
    if (count <= MAX_COMPARED) held.set(words.subarray(0, count * QUAD_WORDS))
  }

  dispose(): void {
    this.#texture.dispose()
  }

  #patch(first: number, count: number): void {
    if (first === this.#patchedFirst && count === this.#patchedCount) return
    this.#patchedFirst = first
    this.#patchedCount = count
    this.#gl.uniform2i(this.#uniforms.uPatched, first, count)
  }
}
