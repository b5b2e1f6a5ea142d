import type { Vector4 } from 'three'
import { DASH_SHIFT, RECORD_WORDS, type ShapeBuffer, SHORT_RECORD_WORDS } from '../../../../engine/draw/shape-buffer.ts'
import type { Wire } from '../../../../engine/draw/wire.ts'
import type { DrawList } from '../../../paint/draw-list.ts'
import type { View } from '../../../paint/view.ts'
import { FILL_FRAGMENT, FILL_VERTEX } from './fill-shader.ts'
import { type GlState, Unit } from './gl-state.ts'
import { LINE_FRAGMENT, LINE_VERTEX } from './line-shader.ts'
import { createProgram, type Program } from './program.ts'
import type { QuadIndices } from './quad-indices.ts'
import { SHAPE_UNIFORMS } from './shape-glsl.ts'
import { WordTexture } from './word-texture.ts'

/** A texture that went unused for this many paints is freed. */
const KEEP_PAINTS = 120
const STYLED = '#define STYLED\n'
const SOURCES = {
  fill: [FILL_VERTEX, FILL_FRAGMENT],
  plain: [LINE_VERTEX, LINE_FRAGMENT],
  styled: [STYLED + LINE_VERTEX, STYLED + LINE_FRAGMENT],
} as const
type Shader = keyof typeof SOURCES
type ShapeProgram = Program<(typeof SHAPE_UNIFORMS)[number]>

/** A copy of the scene's depth. */
export interface DepthTexture {
  readonly texture: WebGLTexture
  /** The part of the texture that the picture covers. */
  readonly viewport: Vector4
}

interface Uploaded {
  readonly texture: WordTexture
  lastPaint: number
  revision: number
  count: number
}

function shaderOf({ wire, styles }: ShapeBuffer): Shader {
  if (wire.filled) return 'fill'
  const hasDashOrDepth = styles >> DASH_SHIFT > 0
  return hasDashOrDepth ? 'styled' : 'plain'
}

/** Draws shape layers, fills under lines: one call for each buffer, and an upload only where the buffer has changed. */
export class ShapePass {
  readonly #context: GlState
  readonly #indices: QuadIndices
  readonly #depth: readonly DepthTexture[]
  readonly #programs = new Map<Shader, ShapeProgram & { lastPane: number }>()
  readonly #uploaded = new Map<ShapeBuffer | Wire, Uploaded>()
  readonly #clip = new Float32Array(16)
  readonly #eye = new Float32Array(6)
  #noDepth: WebGLTexture | null = null
  #paint = 0
  /** Counts the panes of all paints. A program takes its uniforms once in each. */
  #pane = 0

  constructor(context: GlState, indices: QuadIndices, depth: readonly DepthTexture[]) {
    this.#depth = depth
    this.#context = context
    this.#indices = indices
  }

  draw(list: DrawList, { panes }: View): void {
    for (let i = 0; i < panes.length; i++) {
      this.#drawAll(list, panes[i], true)
      this.#drawAll(list, panes[i], false)
      this.#pane++
    }
    this.#paint++
    if (this.#paint % KEEP_PAINTS === 0) this.#free(this.#paint - KEEP_PAINTS)
  }

  dispose(): void {
    this.#free(Infinity)
    if (this.#noDepth) this.#context.gl.deleteTexture(this.#noDepth)
    for (const { handle } of this.#programs.values()) this.#context.gl.deleteProgram(handle)
  }

  #drawAll(list: DrawList, view: View, fills: boolean): void {
    for (let i = 0; i < list.layerCount; i++) {
      const { buffers } = list.layers[i]
      for (let n = 0; n < buffers.length; n++) {
        const buffer = buffers[n]
        if (buffer.count * buffer.wire.edgeCount === 0 || (buffer.wire.filled === true) !== fills) continue
        this.#drawBuffer(buffer, this.#use(shaderOf(buffer), list, view))
      }
    }
  }

  #use(shader: Shader, list: DrawList, view: View): ShapeProgram {
    const { gl, state } = this.#context
    let program = this.#programs.get(shader)
    if (!program) {
      program = { ...createProgram(gl, SOURCES[shader][0], SOURCES[shader][1], SHAPE_UNIFORMS), lastPane: -1 }
      this.#programs.set(shader, program)
      state.useProgram(program.handle)
      gl.uniform1i(program.uniforms.uRecords, Unit.records)
      gl.uniform1i(program.uniforms.uWire, Unit.wire)
      gl.uniform1i(program.uniforms.uDepth, Unit.depth)
    }
    state.useProgram(program.handle)
    if (program.lastPane === this.#pane) return program
    program.lastPane = this.#pane
    this.#useView(program, view, list.pixelRatio)
    if (shader !== 'plain') this.#useDepth(program, view, list.hasDepth ? this.#depth[view.depthSlot] : null)
    return program
  }

  #useView({ uniforms }: ShapeProgram, { clip, eye, viewport }: View, pixelRatio: number): void {
    const { gl } = this.#context
    this.#context.viewport(viewport.x, viewport.y, viewport.z, viewport.w)
    this.#clip.set(clip.elements)
    for (let i = 0; i < 3; i++) {
      this.#eye[i] = eye.getComponent(i)
      this.#eye[i + 3] = eye.getComponent(i) - this.#eye[i]
    }
    gl.uniformMatrix4fv(uniforms.uClip, false, this.#clip)
    gl.uniform3fv(uniforms.uEye, this.#eye)
    gl.uniform3f(uniforms.uPixels, viewport.z / 2, viewport.w / 2, pixelRatio)
  }

  #useDepth({ uniforms }: ShapeProgram, view: View, depth: DepthTexture | null): void {
    const context = this.#context
    const { gl, renderer } = context
    // A sampler must have a texture even where it is not read.
    if (!depth) {
      this.#noDepth ??= context.createTexture(Unit.depth, gl.R8, 1, 1, gl.NEAREST)
      context.bind(Unit.depth, this.#noDepth)
      gl.uniform4f(uniforms.uDepthBox, 0, 0, 0, 0)
      return
    }
    context.bind(Unit.depth, depth.texture)
    // A part covers only its own box of the copy.
    const { x, y, z, w } = view.index < 0 ? view.source : depth.viewport
    const { near = 0, far = 0 } = view
    const e = view.projection.elements
    const { reversedDepth = false } = view.camera as { reversedDepth?: boolean }
    const logarithmic = renderer.capabilities.logarithmicDepthBuffer && e[11] !== 0
    gl.uniform4f(uniforms.uDepthBox, x, y, z, w)
    gl.uniform4f(uniforms.uUnproject, e[10], e[11], e[14], e[15])
    gl.uniform3f(uniforms.uDepthKind, near, Number(reversedDepth), logarithmic ? Math.log2(far + 1) : 0)
  }

  #drawBuffer(buffer: ShapeBuffer, { uniforms }: ShapeProgram): void {
    const { wire, count, revision } = buffer
    const edges = this.#entry(wire, Unit.wire)
    if (edges.count > 0) edges.texture.bind()
    else {
      edges.count = wire.edgeCount * 2
      edges.texture.upload(new Uint32Array(wire.edges.buffer), edges.count)
    }

    const texels = (wire.short ? SHORT_RECORD_WORDS : RECORD_WORDS) / 4
    const records = this.#entry(buffer, Unit.records)
    if (records.count === count && records.revision === revision) records.texture.bind()
    else records.texture.upload(buffer.words, count * texels)
    records.count = count
    records.revision = revision

    const quads = wire.filled ? wire.edgeCount / 2 : wire.edgeCount
    this.#context.gl.uniform2i(uniforms.uLayout, quads, texels)
    this.#indices.draw(count * quads, uniforms.uQuads)
  }

  #entry(source: ShapeBuffer | Wire, unit: number): Uploaded {
    let entry = this.#uploaded.get(source)
    if (!entry) {
      entry = { texture: new WordTexture(this.#context, unit), lastPaint: 0, revision: -1, count: 0 }
      this.#uploaded.set(source, entry)
    }
    entry.lastPaint = this.#paint
    return entry
  }

  #free(unusedSincePaint: number): void {
    for (const [source, { texture, lastPaint }] of this.#uploaded) {
      if (lastPaint >= unusedSincePaint) continue
      texture.dispose()
      this.#uploaded.delete(source)
    }
  }
}
