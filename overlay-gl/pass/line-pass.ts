import { RECORD_WORDS, type ShapeBuffer, SHORT_RECORD_WORDS } from '../../engine/draw/shape-buffer.ts'
import type { ShapeLayer } from '../../engine/draw/shape-layer.ts'
import type { Wire } from '../../engine/draw/wire.ts'
import type { View } from '../host/view.ts'
import { type GlState, Unit } from './gl-state.ts'
import { LINE_FRAGMENT, LINE_VERTEX } from './line-shader.ts'
import { createProgram } from './program.ts'
import type { QuadIndices } from './quad-indices.ts'
import { WordTexture } from './word-texture.ts'

/** A texture that went unused for this many paints is freed. */
const KEEP_PAINTS = 120

interface Uploaded {
  readonly texture: WordTexture
  lastPaint: number
  revision: number
  count: number
}

/** Draws shape layers: one call for each buffer, and an upload only where the buffer has changed. */
export class LinePass {
  readonly #context: GlState
  readonly #indices: QuadIndices
  readonly #program
  readonly #uploaded = new Map<ShapeBuffer | Wire, Uploaded>()
  readonly #clip = new Float32Array(16)
  readonly #eye = new Float32Array(6)
  #paint = 0

  constructor(context: GlState, indices: QuadIndices) {
    this.#context = context
    this.#indices = indices
    const names = ['uQuads', 'uRecords', 'uWire', 'uLayout', 'uClip', 'uEye', 'uPixels'] as const
    this.#program = createProgram(context.gl, LINE_VERTEX, LINE_FRAGMENT, names)
    context.state.useProgram(this.#program.handle)
    context.gl.uniform1i(this.#program.uniforms.uRecords, Unit.records)
    context.gl.uniform1i(this.#program.uniforms.uWire, Unit.wire)
  }

  draw(layers: readonly ShapeLayer[], count: number, view: View, pixelRatio: number): void {
    let ready = false
    for (let i = 0; i < count; i++) {
      const { buffers } = layers[i]
      for (let n = 0; n < buffers.length; n++) {
        if (buffers[n].count * buffers[n].wire.edgeCount === 0) continue
        if (!ready) this.#useView(view, pixelRatio)
        ready = true
        this.#drawBuffer(buffers[n])
      }
    }
    if (++this.#paint % KEEP_PAINTS === 0) this.#free(this.#paint - KEEP_PAINTS)
  }

  dispose(): void {
    this.#free(Infinity)
    this.#context.gl.deleteProgram(this.#program.handle)
  }

  #useView({ clip, eye, viewport }: View, pixelRatio: number): void {
    const { gl, state } = this.#context
    const { handle, uniforms } = this.#program
    state.useProgram(handle)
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

  #drawBuffer(buffer: ShapeBuffer): void {
    const { wire, count, revision } = buffer
    const edges = this.#entry(wire, Unit.wire)
    if (edges.count > 0) edges.texture.bind()
    else edges.texture.upload(new Uint32Array(wire.edges.buffer), (edges.count = wire.edgeCount * 2))

    const texels = (wire.short ? SHORT_RECORD_WORDS : RECORD_WORDS) / 4
    const records = this.#entry(buffer, Unit.records)
    if (records.count === count && records.revision === revision) records.texture.bind()
    else records.texture.upload(buffer.words, count * texels)
    records.count = count
    records.revision = revision

    const { uniforms } = this.#program
    this.#context.gl.uniform2i(uniforms.uLayout, wire.edgeCount, texels)
    this.#indices.draw(count * wire.edgeCount, uniforms.uQuads)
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
