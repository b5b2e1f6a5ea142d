import { MathUtils } from 'three'
import type { ShapeBuffer } from '../../../../../engine/draw/shape-buffer.ts'
import type { DrawList } from '../../../../paint/draw-list.ts'
import type { View } from '../../../../paint/view.ts'
import { depthBox, quadsInShape, ShapeDrawer, shaderOf, texelsInRecord } from '../../../painting/shape-drawer.ts'
import { logDepthTerms } from '../../renderer/log-depth.ts'
import type { CanvasPass } from './canvas-pass.ts'
import type { DepthTexture } from './depth-copy.ts'
import { FILL_WGSL } from './fill-shader.ts'
import { drawQuads, type Gpu } from './gpu.ts'
import { lineWgsl } from './line-shader.ts'
import { packLayout, Pane } from './shape-wgsl.ts'
import { Uniforms } from './uniforms.ts'
import { WordTexture, wordsLayout } from './word-texture.ts'

/** All writes to a buffer come before the pass, so each pane needs its own. */
interface PaneBindings {
  readonly uniforms: Uniforms
  depth: GPUTexture | null
  group: GPUBindGroup | null
}

const NOT_LOGARITHMIC = [0, 0, 0]

/** Draws each buffer of shapes. A pane may reach past the canvas, which a viewport may not, so the shader places it. */
export class ShapePass extends ShapeDrawer<WordTexture> {
  readonly #gpu: Gpu
  readonly #depth: readonly DepthTexture[]
  readonly #logarithmic: boolean
  readonly #layout: GPUBindGroupLayout
  /** A binding must have a texture even where it is not read. */
  readonly #noDepth: GPUTexture
  readonly #panes: PaneBindings[] = []
  #canvas!: CanvasPass

  constructor(gpu: Gpu, depth: readonly DepthTexture[], logarithmic: boolean) {
    super()
    this.#gpu = gpu
    this.#depth = depth
    this.#logarithmic = logarithmic
    this.#layout = gpu.layout({ buffer: {} }, { texture: { sampleType: 'unfilterable-float' } })
    this.#noDepth = gpu.texture('r32float', 1, 1)
  }

  drawTo(canvas: CanvasPass, list: DrawList, view: View): void {
    this.#canvas = canvas
    this.draw(list, view)
    if (list.layerCount > 0) canvas.pass.setScissorRect(0, 0, canvas.width, canvas.height)
  }

  override dispose(): void {
    super.dispose()
    this.#noDepth.destroy()
    for (const { uniforms } of this.#panes) uniforms.buffer.destroy()
  }

  protected createTexture(): WordTexture {
    return new WordTexture(this.#gpu)
  }

  protected beginPane(pane: View, list: DrawList, index: number): void {
    this.#panes[index] ??= { uniforms: new Uniforms(this.#gpu, Pane.end), depth: null, group: null }
    const bindings = this.#panes[index]
    const { uniforms } = bindings
    const depth = list.hasDepth ? (this.#depth[pane.depthSlot] as DepthTexture | undefined) : undefined
    this.#setView(uniforms, pane, list.pixelRatio)
    if (depth) this.#setDepth(uniforms, pane, depth)
    else uniforms.set(Pane.depthBox, 0, 0, 0, 0)
    uniforms.send()

    const texture = depth?.texture ?? this.#noDepth
    if (texture !== bindings.depth)
      bindings.group = this.#gpu.group(this.#layout, { buffer: uniforms.buffer }, texture.createView())
    bindings.depth = texture
    this.#canvas.pass.setBindGroup(0, bindings.group)
    this.#cutTo(pane)
  }

  protected drawBuffer(buffer: ShapeBuffer, edges: WordTexture, records: WordTexture): void {
    const gpu = this.#gpu
    const { pass, format } = this.#canvas
    const shader = shaderOf(buffer)
    const pipeline = gpu.pipeline(shader, format, () => ({
      code: shader === 'fill' ? FILL_WGSL : lineWgsl(shader === 'styled'),
      layouts: [this.#layout, wordsLayout(gpu), wordsLayout(gpu)],
      blends: true,
    }))
    const quads = quadsInShape(buffer.wire)
    pass.setPipeline(pipeline)
    pass.setBindGroup(1, edges.group)
    pass.setBindGroup(2, records.group)
    drawQuads(pass, 0, buffer.count * quads, packLayout(quads, texelsInRecord(buffer.wire)))
  }

  #setView(uniforms: Uniforms, { clip, eye, viewport, near = 0 }: View, pixelRatio: number): void {
    const { width, height } = this.#canvas
    const { x, y, z, w } = viewport
    uniforms.floats.set(clip.elements, Pane.clip)
    uniforms.set(Pane.eye, eye.x, eye.y, eye.z, 0)
    uniforms.set(Pane.eyeError, eye.x - Math.fround(eye.x), eye.y - Math.fround(eye.y), eye.z - Math.fround(eye.z), 0)
    uniforms.set(Pane.pixels, z / 2, w / 2, pixelRatio, near)
    uniforms.set(Pane.place, z / width, w / height, (2 * x + z) / width - 1, (2 * y + w) / height - 1)
  }

  #setDepth(uniforms: Uniforms, pane: View, depth: DepthTexture): void {
    const { x, y, z, w } = depthBox(pane, depth.viewport)
    const { near = 0, far = 0 } = pane
    const e = pane.projection.elements
    const [a, b, c] = this.#logarithmic && e[11] !== 0 ? logDepthTerms(near, far) : NOT_LOGARITHMIC
    uniforms.set(Pane.depthBox, x, y, z, w)
    uniforms.set(Pane.unproject, e[10], e[11], e[14], e[15])
    uniforms.set(Pane.depthKind, a, b, c, pane.camera.reversedDepth ? 0 : 1)
  }

  #cutTo({ viewport: { x, y, z, w } }: View): void {
    const { pass, width, height } = this.#canvas
    const left = MathUtils.clamp(Math.round(x), 0, width)
    const right = MathUtils.clamp(Math.round(x + z), left, width)
    const top = MathUtils.clamp(Math.round(height - y - w), 0, height)
    const bottom = MathUtils.clamp(Math.round(height - y), top, height)
    pass.setScissorRect(left, top, right - left, bottom - top)
  }
}
