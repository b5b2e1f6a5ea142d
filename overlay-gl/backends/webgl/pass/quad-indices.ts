import { MAX_QUADS, QUAD_INDICES, quadIndices } from '../../painting/quad-corners.ts'

/**
 * Finds a vertex's quad and corner. Instances are slow in software GL, so one instance draws a run of up to 16,384
 * quads. The last run may reach a few quads past the end.
 */
export const QUAD_GLSL = /* glsl */ `
uniform ivec2 uQuads; // in all, and in one instance
int quadIndex() { return gl_InstanceID * uQuads.y + (gl_VertexID >> 2); }
vec2 quadCorner() { return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1); }
const vec4 NOWHERE = vec4(2.0, 2.0, 0.5, 1.0);
vec4 unpackColor(uint argb) { return vec4((uvec4(argb) >> uvec4(16, 8, 0, 24)) & 255u) / 255.0; }`

/** The one vertex array of the overlay: indices alone. Shaders fetch everything else from textures. */
export class QuadIndices {
  readonly #gl: WebGL2RenderingContext
  readonly #vertexArray: WebGLVertexArrayObject
  readonly #buffer: WebGLBuffer
  /**
   * The last draw's arguments. A paint with only panels usually repeats them, and then the uniform is not set again.
   */
  #uQuads: WebGLUniformLocation | null = null
  #count = 0

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl
    this.#vertexArray = gl.createVertexArray()
    this.#buffer = gl.createBuffer()
    this.bind()
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#buffer)
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quadIndices(), gl.STATIC_DRAW)
  }

  bind(): void {
    this.#gl.bindVertexArray(this.#vertexArray)
  }

  /** Draws `count` quads in one call. `uQuads` is that uniform of the program in use. */
  draw(count: number, uQuads: WebGLUniformLocation | null): void {
    const gl = this.#gl
    // Index 65,535 restarts a primitive in WebGL 2, so the last quad of the buffer is never used.
    const instances = Math.ceil(count / (MAX_QUADS - 1))
    const each = Math.ceil(count / instances)
    if (uQuads !== this.#uQuads || count !== this.#count) gl.uniform2i(uQuads, count, each)
    this.#uQuads = uQuads
    this.#count = count
    gl.drawElementsInstanced(gl.TRIANGLES, each * QUAD_INDICES, gl.UNSIGNED_SHORT, 0, instances)
  }

  dispose(): void {
    this.#gl.deleteVertexArray(this.#vertexArray)
    this.#gl.deleteBuffer(this.#buffer)
  }
}
