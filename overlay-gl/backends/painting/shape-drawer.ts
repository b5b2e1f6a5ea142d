import type { Vector4 } from 'three'
import { DASH_SHIFT, RECORD_WORDS, type ShapeBuffer, SHORT_RECORD_WORDS } from '../../../engine/draw/shape-buffer.ts'
import type { Wire } from '../../../engine/draw/wire.ts'
import type { DrawList } from '../../paint/draw-list.ts'
import type { View } from '../../paint/view.ts'

/** A texture that went unused for this many paints is freed. */
const KEEP_PAINTS = 120

/** `styled` lines have dashes or a depth mode. */
export type ShapeShader = 'fill' | 'plain' | 'styled'

/** An array of 32-bit words on the GPU, four to a texel. */
export interface Words {
  upload(words: Uint32Array, texels: number): void
  dispose(): void
}

interface Uploaded<Texture> {
  readonly texture: Texture
  lastPaint: number
  revision: number
  count: number
}

export function shaderOf({ wire, styles }: ShapeBuffer): ShapeShader {
  if (wire.filled) return 'fill'
  const hasDashOrDepth = styles >> DASH_SHIFT > 0
  return hasDashOrDepth ? 'styled' : 'plain'
}

export const quadsInShape = ({ filled, edgeCount }: Wire): number => (filled ? edgeCount / 2 : edgeCount)

export const texelsInRecord = ({ short }: Wire): number => (short ? SHORT_RECORD_WORDS : RECORD_WORDS) / 4

/** Where a pane lies in a copy of depth whose picture covers `whole`. A part covers only its own box of it. */
export const depthBox = (pane: View, whole: Vector4): Vector4 => (pane.index < 0 ? pane.source : whole)

/** Draws shape layers, fills under lines, and uploads a buffer only where it has changed. A subclass makes the calls. */
export abstract class ShapeDrawer<Texture extends Words> {
  readonly #uploaded = new Map<ShapeBuffer | Wire, Uploaded<Texture>>()
  #paint = 0

  draw(list: DrawList, { panes }: View): void {
    for (let i = 0; list.layerCount > 0 && i < panes.length; i++) {
      this.beginPane(panes[i], list, i)
      this.#drawAll(list, panes[i], true)
      this.#drawAll(list, panes[i], false)
    }
    this.#paint++
    if (this.#paint % KEEP_PAINTS === 0) this.#free(this.#paint - KEEP_PAINTS)
  }

  dispose(): void {
    this.#free(Infinity)
  }

  protected abstract createTexture(ofWire: boolean): Texture
  protected abstract beginPane(pane: View, list: DrawList, index: number): void
  protected abstract drawBuffer(buffer: ShapeBuffer, edges: Texture, records: Texture, pane: View, list: DrawList): void

  #drawAll(list: DrawList, pane: View, fills: boolean): void {
    for (let i = 0; i < list.layerCount; i++) {
      const { buffers } = list.layers[i]
      for (let n = 0; n < buffers.length; n++) {
        const buffer = buffers[n]
        if (buffer.count * buffer.wire.edgeCount === 0 || (buffer.wire.filled === true) !== fills) continue
        this.drawBuffer(buffer, this.#edgesOf(buffer.wire), this.#recordsOf(buffer), pane, list)
      }
    }
  }

  #edgesOf(wire: Wire): Texture {
    const edges = this.#entry(wire, true)
    if (edges.count === 0) edges.texture.upload(new Uint32Array(wire.edges.buffer), wire.edgeCount * 2)
    edges.count = wire.edgeCount
    return edges.texture
  }

  #recordsOf(buffer: ShapeBuffer): Texture {
    const { wire, count, revision } = buffer
    const records = this.#entry(buffer, false)
    if (records.count !== count || records.revision !== revision)
      records.texture.upload(buffer.words, count * texelsInRecord(wire))
    records.count = count
    records.revision = revision
    return records.texture
  }

  #entry(source: ShapeBuffer | Wire, ofWire: boolean): Uploaded<Texture> {
    let entry = this.#uploaded.get(source)
    if (!entry) {
      entry = { texture: this.createTexture(ofWire), lastPaint: 0, revision: -1, count: 0 }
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
