// A mode draws to sheets of its own, with 8 bits and one sample, where no tone mapping or effect can reach its colours.
// They are bound behind three's back, so three keeps the programs, viewports and scissors of the game's own targets.
import { NoBlending, type Vector4, type WebGLRenderer } from 'three'
import type { Copy, SheetStore, Target } from '../../modes/mode-picture.ts'
import { BACKGROUND, OVERDRAW_STEPS } from '../../view-modes.ts'
import { asOverlay } from '../calls/as-overlay.ts'
import { GlState, Unit } from '../pass/gl-state.ts'
import { createProgram } from '../pass/program.ts'
import { QUAD_GLSL, QuadIndices } from '../pass/quad-indices.ts'
import { glslColor } from './mode-shaders.ts'

export interface Sheet {
  readonly framebuffer: WebGLFramebuffer
  readonly texture: WebGLTexture
  readonly depth: WebGLRenderbuffer
  readonly width: number
  readonly height: number
}

const VERTEX = /* glsl */ `${QUAD_GLSL}
void main() { gl_Position = vec4(quadCorner() * 2.0 - 1.0, 0.5, 1.0); }`

const FRAGMENT = /* glsl */ `
uniform highp sampler2D uSheet;
uniform vec4 uMap; // the scale and the offset from a pixel to the sheet's
uniform bool uCovers;
uniform vec3 uBackground;
uniform bool uCounts;
out vec4 color;
void main() {
  color = texelFetch(uSheet, ivec2(gl_FragCoord.xy * uMap.xy + uMap.zw), 0);
  int count = int(color.r * 255.0 + 0.5);
  if (uCovers) color = vec4(color.rgb + uBackground * (1.0 - color.a), 1.0);
  ${OVERDRAW_STEPS.map(({ from, color }) => `if (uCounts && count >= ${from}) color.rgb = ${glslColor(color)};`).join('\n')}
}`

export class Sheets implements SheetStore<Sheet> {
  readonly #context: GlState
  readonly #pass: { painting: boolean }
  /** Whether the red channel counts surfaces. */
  readonly #counts: boolean
  readonly #background: number[]
  readonly #sheets: Sheet[] = []
  readonly #indices: QuadIndices
  readonly #program
  #taken = 0
  /** What three had bound when a sheet took its place. */
  #displaced: WebGLFramebuffer | null = null

  constructor(renderer: WebGLRenderer, pass: { painting: boolean }, counts: boolean) {
    this.#context = new GlState(renderer)
    this.#pass = pass
    this.#counts = counts
    this.#background = [16, 8, 0].map((shift) => (counts ? 0 : ((BACKGROUND >> shift) & 255) / 255))
    const { gl } = this.#context
    this.#indices = this.#paint(() => new QuadIndices(gl))
    const uniforms = ['uSheet', 'uMap', 'uCovers', 'uBackground', 'uCounts'] as const
    this.#program = this.#paint(() => createProgram(gl, VERTEX, FRAGMENT, uniforms))
  }

  take(target: Target): Sheet {
    const [width, height] = [target.width, target.height].map(Math.floor)
    const { gl, state } = this.#context
    const old = this.#sheets[this.#taken] as Sheet | undefined
    return this.#paint(() => {
      const fits = old?.width === width && old.height === height
      if (old && !fits) this.#free(old)
      const sheet = fits ? old : this.#create(width, height)
      this.#sheets[this.#taken] = sheet
      this.#taken++
      state.bindFramebuffer(gl.FRAMEBUFFER, sheet.framebuffer)
      state.buffers.stencil.setMask(0xffffffff)
      gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0])
      gl.clearBufferfi(gl.DEPTH_STENCIL, 0, this.#reversed ? 0 : 1, 0)
      return sheet
    })
  }

  /** Draw calls go to it until `unbind`, or until three binds a target. */
  bind(sheet: Sheet): void {
    const { gl, state } = this.#context
    const bound = this.#bound
    if (bound === sheet.framebuffer) return
    if (!this.#isSheet(bound)) this.#displaced = bound
    state.bindFramebuffer(gl.FRAMEBUFFER, sheet.framebuffer)
  }

  unbind(): void {
    const { gl, state } = this.#context
    if (this.#isSheet(this.#bound)) state.bindFramebuffer(gl.FRAMEBUFFER, this.#displaced)
  }

  /** As the game's own clear would, within its scissor and masks. */
  clear(sheet: Sheet, color: boolean, depth: boolean, stencil: boolean): void {
    const { gl } = this.#context
    this.bind(sheet)
    if (color) gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0])
    if (depth || stencil) gl.clear((depth ? gl.DEPTH_BUFFER_BIT : 0) | (stencil ? gl.STENCIL_BUFFER_BIT : 0))
    this.unbind()
  }

  move(copies: readonly Copy<Sheet>[], to: Sheet): void {
    const { gl, state } = this.#context
    this.#paint(() => {
      state.bindFramebuffer(gl.FRAMEBUFFER, to.framebuffer)
      for (const copy of copies) this.#draw(copy, false)
      for (const { from } of copies) {
        state.bindFramebuffer(gl.FRAMEBUFFER, from.framebuffer)
        gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0])
      }
    })
  }

  show(from: Sheet, whole: Vector4): void {
    this.#paint(() => {
      this.#context.state.setBlending(NoBlending)
      this.#draw({ from, source: whole, viewport: whole, area: whole, covers: true }, this.#counts)
    })
  }

  /** Frees the sheets that the frame did not need. */
  frameEnded(): void {
    this.unbind()
    for (const sheet of this.#sheets.splice(this.#taken)) this.#free(sheet)
    this.#taken = 0
  }

  dispose(): void {
    for (const sheet of this.#sheets.splice(0)) this.#free(sheet)
    this.#indices.dispose()
    this.#context.gl.deleteProgram(this.#program.handle)
  }

  get #bound(): WebGLFramebuffer | null {
    const { gl } = this.#context
    return gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)
  }

  get #reversed(): boolean {
    return this.#context.state.buffers.depth.getReversed?.() ?? false
  }

  #isSheet(framebuffer: WebGLFramebuffer | null): boolean {
    return this.#sheets.some((sheet) => sheet.framebuffer === framebuffer)
  }

  /** Runs GL calls that are the overlay's own, with the canvas bound, and puts three's state back. */
  #paint<Result>(work: () => Result): Result {
    this.unbind()
    return asOverlay(this.#pass, () => {
      this.#context.enter()
      try {
        return work()
      } finally {
        this.#context.leave()
      }
    })
  }

  #draw({ from, source, viewport, area, covers }: Copy<Sheet>, counts: boolean): void {
    const context = this.#context
    const { gl } = context
    const { handle, uniforms } = this.#program
    const [across, up] = [source.z / viewport.z, source.w / viewport.w]
    context.state.useProgram(handle)
    context.viewport(area.x, area.y, area.z, area.w)
    context.bind(Unit.image, from.texture)
    gl.uniform1i(uniforms.uSheet, Unit.image)
    gl.uniform4f(uniforms.uMap, across, up, source.x - viewport.x * across, source.y - viewport.y * up)
    gl.uniform1i(uniforms.uCovers, Number(covers))
    gl.uniform3fv(uniforms.uBackground, this.#background)
    gl.uniform1i(uniforms.uCounts, Number(counts))
    this.#indices.bind()
    this.#indices.draw(1, null)
  }

  #create(width: number, height: number): Sheet {
    const { gl, state } = this.#context
    const texture = this.#context.createTexture(Unit.image, gl.RGBA8, width, height, gl.NEAREST)
    const depth = gl.createRenderbuffer()
    const framebuffer = gl.createFramebuffer()
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth)
    gl.renderbufferStorage(gl.RENDERBUFFER, this.#reversed ? gl.DEPTH32F_STENCIL8 : gl.DEPTH24_STENCIL8, width, height)
    gl.bindRenderbuffer(gl.RENDERBUFFER, null)
    state.bindFramebuffer(gl.FRAMEBUFFER, framebuffer)
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth)
    return { framebuffer, texture, depth, width, height }
  }

  #free({ framebuffer, texture, depth }: Sheet): void {
    const { gl } = this.#context
    gl.deleteFramebuffer(framebuffer)
    gl.deleteTexture(texture)
    gl.deleteRenderbuffer(depth)
  }
}
