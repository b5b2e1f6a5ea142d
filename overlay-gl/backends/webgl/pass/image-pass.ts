import { FloatType, type WebGLRenderer } from 'three'
import type { Image } from '../../../paint/quad-batch.ts'
import { type GlState, Unit } from './gl-state.ts'
import { createProgram, type Program } from './program.ts'
import { QUAD_GLSL, type QuadIndices } from './quad-indices.ts'

const UNIFORMS = ['uImage', 'uBox', 'uDepthWeights'] as const

const readGlsl = (cube: boolean): string => /* glsl */ `
uniform highp ${cube ? 'samplerCube' : 'sampler2D'} uImage;
uniform vec4 uDepthWeights; // from a texel to its depth, or zero for a colour picture
vec4 read(vec2 uv) {
  vec2 angle = (uv - 0.5) * vec2(6.28318531, 3.14159265);
  return textureLod(uImage, ${cube ? 'vec3(sin(angle.x) * cos(angle.y), sin(angle.y), -cos(angle.x) * cos(angle.y))' : 'uv'}, 0.0);
}`

/** Depths crowd into a sliver of 0 to 1, so the range in use is found from a grid of samples and stretched. */
const VERTEX = /* glsl */ `
uniform vec4 uBox; // bottom left and size, in clip space
out vec2 vUv;
flat out vec2 vRange;
void main() {
  vUv = quadCorner();
  vRange = vec2(1.0, 0.0);
  for (int i = 0; i < 1024 && uDepthWeights != vec4(0.0); i++) {
    float depth = dot(read((vec2(i & 31, i >> 5) + 0.5) / 32.0), uDepthWeights);
    if (depth > 0.0 && depth < 0.9999999) vRange = vec2(min(vRange.x, depth), max(vRange.y, depth));
  }
  if (vRange.x > vRange.y) vRange = vec2(0.0, 1.0);
  gl_Position = vec4(uBox.xy + uBox.zw * vUv, 0.5, 1.0);
}`

const FRAGMENT = /* glsl */ `
in vec2 vUv;
flat in vec2 vRange;
out vec4 color;
void main() {
  vec4 texel = read(vUv);
  vec3 light = clamp(texel.rgb, 0.0, 1.0);
  color = vec4(mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
  if (uDepthWeights == vec4(0.0)) return;
  float depth = dot(texel, uDepthWeights);
  float away = clamp((depth - vRange.x) / max(vRange.y - vRange.x, 1e-7), 0.0, 1.0);
  color.rgb = vec3(depth > 0.0 && depth < 0.9999999 ? 1.0 - 0.8 * away : 0.0);
}`

/** three r167 turned the order of a packed depth's bytes around. */
function packedWeights(renderer: WebGLRenderer): number[] {
  const weights = [1, 256, 256 ** 2, 256 ** 3].map((step) => 255 / 256 / step)
  return Number(renderer.domElement.dataset.engine?.replace(/\D/g, '')) < 167 ? weights.reverse() : weights
}

/** Draws one of the game's textures as a thumbnail. Its own samplers leave the texture's settings alone. */
export class ImagePass {
  readonly #context: GlState
  readonly #indices: QuadIndices
  readonly #programs = new Map<boolean, Program<(typeof UNIFORMS)[number]>>()
  readonly #samplers: WebGLSampler[]

  constructor(context: GlState, indices: QuadIndices) {
    const { gl } = context
    this.#context = context
    this.#indices = indices
    this.#samplers = [gl.NEAREST, gl.LINEAR].map((filter) => {
      const sampler = gl.createSampler()
      for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.samplerParameteri(sampler, name, filter)
      for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.samplerParameteri(sampler, name, gl.CLAMP_TO_EDGE)
      return sampler
    })
  }

  /** `box` is the left, bottom, width and height in clip space. */
  draw({ texture, cube, shows }: Image, box: number[]): void {
    const { gl, state, renderer } = this.#context
    const handle = this.#context.textureOf(texture)
    if (!handle) return
    const read = readGlsl(cube)
    const program = this.#programs.get(cube) ?? createProgram(gl, QUAD_GLSL + read + VERTEX, read + FRAGMENT, UNIFORMS)
    this.#programs.set(cube, program)
    state.useProgram(program.handle)
    gl.uniform1i(program.uniforms.uImage, Unit.image)
    gl.uniform4fv(program.uniforms.uBox, box)
    gl.uniform4fv(
      program.uniforms.uDepthWeights,
      shows === 'packed' ? packedWeights(renderer) : [Number(shows === 'depth'), 0, 0, 0],
    )
    state.activeTexture(gl.TEXTURE0 + Unit.image)
    state.bindTexture(cube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D, handle)
    gl.bindSampler(Unit.image, this.#samplers[Number(shows === 'color' && texture.type !== FloatType)])
    this.#indices.draw(1, null)
    gl.bindSampler(Unit.image, null)
    state.unbindTexture()
  }

  dispose(): void {
    const { gl } = this.#context
    for (const sampler of this.#samplers) gl.deleteSampler(sampler)
    for (const { handle } of this.#programs.values()) gl.deleteProgram(handle)
  }
}
