import { Vector4 } from 'three'
import { overridesOf, withOverrides } from '../../overrides.ts'
import { MARK_COLOR } from '../../probing/sheets.ts'
import type { Holder } from '../../scene-values.ts'
import { type GlSheet, ProbeBuffers } from '../../webgl/pick/probe-buffers.ts'
import { FallbackState } from '../pass/fallback/fallback-state.ts'
import type { FallbackApi, RenderContext, RenderObject } from '../renderer/internals.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import { workDone } from '../renderer/work-done.ts'
import type { NodeBuffers } from './node-buffers.ts'

type StateApi = FallbackApi & {
  readonly state: {
    bindFramebuffer(target: number, framebuffer: WebGLFramebuffer | null): void
    scissor(x: number, y: number, width: number, height: number): void
    setScissorTest(on: boolean): void
    setColorMask(on: boolean): void
    setDepthMask(on: boolean): void
    setStencilMask(mask: number): void
    resetVertexState(): void
  }
  updateViewport(context: RenderContext): void
}

/** The sheets of `WebGLRenderer`, bound through the fallback's own cache of state. */
class Sheets extends ProbeBuffers {
  readonly scissorsClears = true
  readonly #parts: Parts
  readonly #api: StateApi
  readonly #context: FallbackState
  readonly #box = new Vector4()
  #sheet!: GlSheet
  /** What was set before the sheet was bound. Null while it is not. */
  #before: { readonly framebuffer: WebGLFramebuffer | null; readonly scissored: boolean } | null = null

  constructor(parts: Parts, api: FallbackApi, context: FallbackState) {
    super(context, { asOverlay: (work) => asOwnWork(parts, work), workDone: () => workDone(parts.renderer) })
    this.#parts = parts
    this.#api = api as StateApi
    this.#context = context
  }

  sheetFor(_context: RenderContext, x: number, y: number): GlSheet {
    return this.#context.unscissored(() => this.createSheet(x, y))
  }

  bind(sheet: GlSheet, box: Vector4): void {
    this.#sheet = sheet
    this.#box.copy(box)
  }

  draw({ material, context }: RenderObject, values: Holder, draw: () => void): void {
    this.#enter()
    this.#api.updateViewport(context)
    withOverrides([...overridesOf(material, values), ...overridesOf(this.#api, { _currentContext: context })], draw)
  }

  override mark(color = MARK_COLOR): void {
    const { gl, state } = this.#enter()
    state.setColorMask(true)
    gl.clearBufferfv(gl.COLOR, 0, [...color])
  }

  clear(depth: boolean, stencil: boolean): void {
    const { gl, state } = this.#enter()
    const { renderer } = this.#parts
    state.setDepthMask(true)
    state.setStencilMask(0xffffffff)
    if (depth) gl.clearBufferfv(gl.DEPTH, 0, [renderer.getClearDepth()])
    if (stencil) gl.clearBufferiv(gl.STENCIL, 0, [renderer.getClearStencil()])
  }

  override clearDepth(): void {
    this.clear(true, false)
  }

  override copyToSlot(sheet: GlSheet, slot: number): void {
    this.#enter()
    this.#context.unscissored(() => super.copyToSlot(sheet, slot))
  }

  flush(): void {
    if (!this.#before) return
    const { gl, state } = this.#api
    state.resetVertexState()
    state.bindFramebuffer(gl.FRAMEBUFFER, this.#before.framebuffer)
    state.setScissorTest(this.#before.scissored)
    this.#before = null
  }

  /** Binds the sheet, which three may have unbound to draw or compute something that a material needs. */
  #enter(): StateApi {
    const { gl, state } = this.#api
    this.#before ??= {
      framebuffer: gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null,
      scissored: gl.isEnabled(gl.SCISSOR_TEST),
    }
    state.bindFramebuffer(gl.FRAMEBUFFER, this.#sheet.framebuffer)
    state.scissor(...this.#box.toArray())
    state.setScissorTest(true)
    return this.#api
  }
}

export function fallbackBuffers(parts: Parts, api: FallbackApi): NodeBuffers {
  const context = new FallbackState(parts.renderer, api)
  return context.unscissored(() => new Sheets(parts, api, context))
}
