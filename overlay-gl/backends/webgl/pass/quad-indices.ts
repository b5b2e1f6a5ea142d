const MAX_QUADS = 16_384

/**
 * Which quad and corner a vertex is. Software GL pays dearly for each instance, so an instance is a run of up to
 * 16,384 quads, and the last run may reach a few quads past the end.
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
  /** The last draw's, which a frame with only panels mostly repeats. */
  #uQuads: WebGLUniformLocation | null = null
  #count = 0

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl
    this.#vertexArray = gl.createVertexArray()
    this.#buffer = gl.createBuffer()
    const corners = [0, 1, 2, 2, 1, 3]
    const indices = new Uint16Array(MAX_QUADS * 6).map((_, i) => Math.floor(i / 6) * 4 + corners[i % 6])
    this.bind()
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#buffer)
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW)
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
    gl.drawElementsInstanced(gl.TRIANGLES, each * 6, gl.UNSIGNED_SHORT, 0, instances)
  }

  dispose(): void {
    this.#gl.deleteVertexArray(this.#vertexArray)
    this.#gl.deleteBuffer(this.#buffer)
  }
}
