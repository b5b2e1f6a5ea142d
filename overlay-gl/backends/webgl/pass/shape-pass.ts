import type { Vector4 } from 'three'
import type { ShapeBuffer } from '../../../../engine/draw/shape-buffer.ts'
import type { DrawList } from '../../../paint/draw-list.ts'
import type { View } from '../../../paint/view.ts'
import {
  depthBox,
  quadsInShape,
  ShapeDrawer,
  type ShapeShader,
  shaderOf,
  texelsInRecord,
} from '../../painting/shape-drawer.ts'
import { FILL_FRAGMENT, FILL_VERTEX } from './fill-shader.ts'
import { type GlState, Unit } from './gl-state.ts'
import { LINE_FRAGMENT, LINE_VERTEX } from './line-shader.ts'
import { createProgram, type Program } from './program.ts'
import type { QuadIndices } from './quad-indices.ts'
import { SHAPE_UNIFORMS } from './shape-glsl.ts'
import { WordTexture } from './word-texture.ts'

const NOT_LOGARITHMIC = [0, 0, 0]
const STYLED = '#define STYLED\n'
const SOURCES = {
  fill: [FILL_VERTEX, FILL_FRAGMENT],
  plain: [LINE_VERTEX, LINE_FRAGMENT],
  styled: [STYLED + LINE_VERTEX, STYLED + LINE_FRAGMENT],
} as const
type ShapeProgram = Program<(typeof SHAPE_UNIFORMS)[number]>

/** A copy of the scene's depth. */
export interface DepthTexture {
  readonly texture: WebGLTexture
  /** The part of the texture that the picture covers. */
  readonly viewport: Vector4
}

/** Draws each buffer of shapes in one call. */
export class ShapePass extends ShapeDrawer<WordTexture> {
  readonly #context: GlState
  readonly #indices: QuadIndices
  readonly #depth: readonly DepthTexture[]
  readonly #programs = new Map<ShapeShader, ShapeProgram & { lastPane: number }>()
  readonly #clip = new Float32Array(16)
  readonly #eye = new Float32Array(6)
  #noDepth: WebGLTexture | null = null
  /** Counts the panes of all paints. A program takes its uniforms once in each. */
  #pane = 0

  constructor(context: GlState, indices: QuadIndices, depth: readonly DepthTexture[]) {
    super()
    this.#depth = depth
    this.#context = context
    this.#indices = indices
  }

  override dispose(): void {
    super.dispose()
    if (this.#noDepth) this.#context.gl.deleteTexture(this.#noDepth)
    for (const { handle } of this.#programs.values()) this.#context.gl.deleteProgram(handle)
  }

  protected createTexture(ofWire: boolean): WordTexture {
    return new WordTexture(this.#context, ofWire ? Unit.wire : Unit.records)
  }

  protected beginPane(): void {
    this.#pane++
  }

  protected drawBuffer(
    buffer: ShapeBuffer,
    edges: WordTexture,
    records: WordTexture,
    pane: View,
    list: DrawList,
  ): void {
    const { uniforms } = this.#use(shaderOf(buffer), list, pane)
    const quads = quadsInShape(buffer.wire)
    edges.bind()
    records.bind()
    this.#context.gl.uniform2i(uniforms.uLayout, quads, texelsInRecord(buffer.wire))
    this.#indices.draw(buffer.count * quads, uniforms.uQuads)
  }

  #use(shader: ShapeShader, list: DrawList, view: View): ShapeProgram {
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
    const { gl } = context
    // A sampler must have a texture even where it is not read.
    if (!depth) {
      this.#noDepth ??= context.createTexture(Unit.depth, gl.R8, 1, 1, gl.NEAREST)
      context.bind(Unit.depth, this.#noDepth)
      gl.uniform4f(uniforms.uDepthBox, 0, 0, 0, 0)
      return
    }
    context.bind(Unit.depth, depth.texture)
    const { x, y, z, w } = depthBox(view, depth.viewport)
    const { near = 0, far = 0 } = view
    const e = view.projection.elements
    const { reversedDepth = false } = view.camera as { reversedDepth?: boolean }
    const logarithmic = e[11] === 0 ? null : context.logarithmicDepth(near, far)
    gl.uniform4f(uniforms.uDepthBox, x, y, z, w)
    gl.uniform4f(uniforms.uUnproject, e[10], e[11], e[14], e[15])
    gl.uniform2f(uniforms.uDepthKind, near, Number(reversedDepth))
    gl.uniform3fv(uniforms.uLogDepth, logarithmic ?? NOT_LOGARITHMIC)
  }
}
