// Copies a target around one draw call, and shows the copy once the frame is over. So whatever the frame goes on to
// clear, blit or copy, the picture is the one that stood at that call.
import { type MeshDepthMaterial, NoBlending, RGBADepthPacking, type WebGLRenderer } from 'three'
import { isInteger } from '../../../../engine/profiling/texture-sizes.ts'
import type { DrawCall } from '../../backend.ts'
import type { DrawChoice, TargetCopy } from '../../draw-probe.ts'
import { asOverlay } from '../calls/as-overlay.ts'
import { GlState, Unit } from '../pass/gl-state.ts'
import { createProgram, type Program } from '../pass/program.ts'
import { blitTo, type Box, colorOf, convertsToSrgb, readingBound } from './bound-target.ts'
import { type ProbeParts, tapDraws } from './draw-tap.ts'

const UNIFORMS = ['uShown', 'uOther', 'uBox', 'uGrey', 'uLinear', 'uOpaque', 'uOutline'] as const
const VERTEX = 'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3. : -1., gl_VertexID == 2 ? 3. : -1., 0., 1.); }'
const FRAGMENT = /* glsl */ `
uniform highp sampler2D uShown, uOther;
uniform vec4 uBox; // where the copy lies on the canvas
uniform vec4 uGrey; // picks the channel that holds a depth, or zero
uniform bool uLinear, uOpaque;
uniform float uOutline; // its width in pixels
out vec4 color;
vec2 uvAt(vec2 offset) { return (gl_FragCoord.xy + offset - uBox.xy) / uBox.zw; }
bool changed(vec2 offset) { return textureLod(uShown, uvAt(offset), 0.) != textureLod(uOther, uvAt(offset), 0.); }
void main() {
  vec2 uv = uvAt(vec2(0.));
  color = textureLod(uShown, uv, 0.);
  vec3 light = clamp(color.rgb, 0., 1.);
  if (uGrey != vec4(0.)) color.rgb = vec3(dot(color, uGrey));
  else if (uLinear) color.rgb = mix(light * 12.92, 1.055 * pow(light, vec3(1. / 2.4)) - .055, step(.0031308, light));
  if (uOpaque) color.a = 1.;
  vec3 reach = vec3(uOutline, -uOutline, 0.);
  if (uOutline > 0. && !changed(reach.zz) && (changed(reach.xz) || changed(reach.yz) || changed(reach.zx) || changed(reach.zy)))
    color = vec4(1., .48, .85, 1.);
  if (uv != clamp(uv, 0., 1.)) color = vec4(0., 0., 0., 1.);
}`

type Moment = 'before' | 'after'

interface Copy {
  readonly texture: WebGLTexture
  readonly framebuffer: WebGLFramebuffer
  readonly width: number
  readonly height: number
  readonly format: number
}

/** The weights of the channel that holds most of a depth pass's value. three r167 turned a packed depth's bytes around. */
function greyOf({ material }: DrawCall, renderer: WebGLRenderer): number[] {
  const isDistance = 'isMeshDistanceMaterial' in material
  if (!isDistance && !('isMeshDepthMaterial' in material)) return [0, 0, 0, 0]
  const packed = isDistance || (material as MeshDepthMaterial).depthPacking === RGBADepthPacking
  return packed && Number(renderer.domElement.dataset.engine?.replace(/\D/g, '')) < 167 ? [0, 0, 0, 1] : [1, 0, 0, 0]
}

export class WebGLTargetCopy implements TargetCopy {
  readonly #parts: ProbeParts
  readonly #context: GlState
  #copies: Partial<Record<Moment, Copy>> = {}
  #program: Program<(typeof UNIFORMS)[number]> | null = null
  #taken: { readonly draw: DrawCall; readonly converted: boolean } | null = null

  constructor(parts: ProbeParts) {
    this.#parts = parts
    this.#context = new GlState(parts.renderer)
  }

  take({ matches, skip }: DrawChoice): () => boolean {
    let made = 0
    let converted = false
    const isCandidate = (draw: DrawCall): boolean =>
      made <= skip && matches(draw) && !(draw.target && isInteger(colorOf(draw.target)))
    this.#taken = null
    const untap = tapDraws(this.#parts, {
      before: (draw) => {
        converted ||= convertsToSrgb(draw)
        if (isCandidate(draw)) this.#copy('before')
      },
      after: (draw) => {
        if (!isCandidate(draw)) return
        made++
        if (made <= skip) return
        this.#copy('after')
        this.#taken = { draw, converted }
      },
    })
    return () => {
      untap()
      return this.#taken !== null
    }
  }

  show(moment: Moment, outline: boolean): void {
    const taken = this.#taken
    const copy = this.#copies[moment]
    if (taken && copy) asOverlay(this.#parts.pass, () => this.#paint(taken.draw, copy, outline, taken.converted))
  }

  release(): void {
    for (const copy of Object.values(this.#copies)) this.#free(copy)
    if (this.#program) this.#context.gl.deleteProgram(this.#program.handle)
    this.#copies = {}
    this.#program = null
    this.#taken = null
  }

  #copy(moment: Moment): void {
    const { gl, renderer } = this.#context
    const target = renderer.getRenderTarget()
    const level = target ? renderer.getActiveMipmapLevel() : 0
    const width = Math.max(1, (target?.width ?? gl.drawingBufferWidth) >> level)
    const height = Math.max(1, (target?.height ?? gl.drawingBufferHeight) >> level)
    let format: number = gl.getContextAttributes()?.alpha === false ? gl.RGB8 : gl.RGBA8
    if (target) format = renderer.extensions.has('EXT_color_buffer_float') ? gl.RGBA16F : gl.RGBA8
    const box: Box = [0, 0, width, height]
    asOverlay(this.#parts.pass, () =>
      readingBound(renderer, box, () => {
        const { texture, framebuffer } = this.#fit(moment, width, height, format)
        if (target) return blitTo(gl, framebuffer, box)
        this.#context.bind(Unit.image, texture)
        gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ...box)
      }),
    )
  }

  /** It changes the draw framebuffer, which `readingBound` puts back. */
  #fit(moment: Moment, width: number, height: number, format: number): Copy {
    const { gl } = this.#context
    const old = this.#copies[moment]
    if (old?.width === width && old.height === height && old.format === format) return old
    if (old) this.#free(old)
    const texture = this.#context.createTexture(Unit.image, format, width, height, gl.NEAREST)
    const framebuffer = gl.createFramebuffer()
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
    const copy = { texture, framebuffer, width, height, format }
    this.#copies[moment] = copy
    return copy
  }

  #free({ texture, framebuffer }: Copy): void {
    this.#context.gl.deleteFramebuffer(framebuffer)
    this.#context.gl.deleteTexture(texture)
  }

  #paint(draw: DrawCall, shown: Copy, outline: boolean, converted: boolean): void {
    const context = this.#context
    const { gl, state, renderer } = context
    const { drawingBufferWidth, drawingBufferHeight } = gl
    const scale = Math.min(drawingBufferWidth / shown.width, drawingBufferHeight / shown.height)
    const [width, height] = [shown.width * scale, shown.height * scale]
    this.#program ??= createProgram(gl, VERTEX, FRAGMENT, UNIFORMS)
    const { handle, uniforms } = this.#program
    context.enter()
    state.setBlending(NoBlending)
    state.useProgram(handle)
    context.viewport(0, 0, drawingBufferWidth, drawingBufferHeight)
    context.bind(Unit.image, shown.texture)
    context.bind(Unit.picture, this.#copies.before!.texture)
    gl.uniform1i(uniforms.uShown, Unit.image)
    gl.uniform1i(uniforms.uOther, Unit.picture)
    gl.uniform4f(uniforms.uBox, (drawingBufferWidth - width) / 2, (drawingBufferHeight - height) / 2, width, height)
    gl.uniform4fv(uniforms.uGrey, draw.target ? greyOf(draw, renderer) : [0, 0, 0, 0])
    gl.uniform1i(uniforms.uLinear, Number(draw.target !== null && !converted))
    gl.uniform1i(uniforms.uOpaque, Number(draw.target !== null))
    gl.uniform1f(uniforms.uOutline, outline ? Math.round(2 * renderer.getPixelRatio()) : 0)
    gl.bindVertexArray(null)
    gl.drawArrays(gl.TRIANGLES, 0, 3)
    context.leave()
  }
}
