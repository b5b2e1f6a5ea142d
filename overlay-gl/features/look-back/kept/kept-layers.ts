import type { Label } from '../../../../engine/draw/label-buffer.ts'
import { RECORD_WORDS, type ShapeBuffer, SHORT_RECORD_WORDS } from '../../../../engine/draw/shape-buffer.ts'
import { ShapeLayer } from '../../../../engine/draw/shape-layer.ts'
import type { Wire } from '../../../../engine/draw/wire.ts'
import type { Journal } from './journal.ts'
import { KeptArray } from './patch.ts'

/** About what an entry of a `KeptLayer` takes in memory. */
const BUFFER_BYTES = 64
const LABEL_BYTES = 200

/** A layer of shapes as one frame had it. The journal has the shapes' records. */
export interface KeptLayer {
  readonly buffers: readonly { wire: Wire; count: number; styles: number; records: KeptArray<Uint32Array> }[]
  readonly labels: readonly Label[]
  readonly count: number
  readonly bytes: number
}

/** Keeps layers of shapes from frame to frame, so that a shape which stays as it is takes no more memory. */
export class KeptLayers {
  readonly #journal: Journal
  readonly #records = new WeakMap<ShapeBuffer, KeptArray<Uint32Array>>()

  constructor(journal: Journal) {
    this.#journal = journal
  }

  /** Keeps the first `most` shapes, as part of the journal's open frame. */
  keep(layer: ShapeLayer, most: number): KeptLayer {
    const buffers = []
    let room = most
    let bytes = 0
    for (const buffer of layer.buffers) {
      const { wire, styles, words } = buffer
      const count = Math.min(buffer.count, room)
      if (count === 0) continue
      const length = count * (wire.short ? SHORT_RECORD_WORDS : RECORD_WORDS)
      let records = this.#records.get(buffer)
      if (records) this.#journal.copy(records, words, length)
      else {
        records = new KeptArray(words.slice(0, length))
        this.#records.set(buffer, records)
        bytes += records.values.byteLength
      }
      buffers.push({ wire, count, styles, records })
      room -= count
    }
    const labels = layer.labels.labels.slice(0, Math.min(layer.labels.count, room)).map((label) => ({ ...label }))
    bytes += buffers.length * BUFFER_BYTES + labels.length * LABEL_BYTES
    return { buffers, labels, count: most - room + labels.length, bytes }
  }
}

/** A layer to paint. The journal must be at the frame in which it was kept. */
export function layerOf({ buffers, labels }: KeptLayer): ShapeLayer {
  const layer = new ShapeLayer()
  for (const { wire, count, styles, records } of buffers)
    layer.bufferFor(wire).copy({ words: records.values, styles } as ShapeBuffer, count)
  for (const label of labels) layer.labels.labels.push(label)
  layer.labels.count = labels.length
  return layer
}
