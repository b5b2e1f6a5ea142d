import { LabelBuffer } from './label-buffer.ts'
import { ShapeBuffer } from './shape-buffer.ts'
import type { Wire } from './wire.ts'

/** Shapes and labels that are shown and cleared together: a buffer for each wire in use. */
export class ShapeLayer {
  readonly buffers: ShapeBuffer[] = []
  labels = new LabelBuffer()
  readonly #byWire = new Map<Wire, ShapeBuffer>()
  #last: ShapeBuffer | null = null

  /** Copies the first `most` shapes of a layer. Later drawing does not change the copy. */
  static copyOf({ buffers, labels }: ShapeLayer, most: number): ShapeLayer {
    const layer = new ShapeLayer()
    for (const buffer of buffers) {
      const count = Math.min(buffer.count, most)
      if (count > 0) layer.bufferFor(buffer.wire).copy(buffer, count)
      most -= count
    }
    for (const label of labels.labels.slice(0, Math.min(labels.count, most))) layer.labels.labels.push({ ...label })
    layer.labels.count = layer.labels.labels.length
    return layer
  }

  get count(): number {
    let count = this.labels.count
    for (let i = 0; i < this.buffers.length; i++) count += this.buffers[i].count
    return count
  }

  bufferFor(wire: Wire): ShapeBuffer {
    const last = this.#last
    if (last !== null && last.wire === wire) return last
    const buffer = this.#byWire.get(wire) ?? this.#add(wire)
    this.#last = buffer
    return buffer
  }

  /** Empties the layer and keeps its storage. */
  clear(): void {
    for (let i = 0; i < this.buffers.length; i++) this.buffers[i].truncate(0)
    this.labels.truncate(0)
  }

  /** Removes the buffers that are empty. */
  prune(): void {
    this.keepOnly(this.buffers.filter((buffer) => buffer.count > 0))
  }

  /** Drops every shape and its storage. `held` is emptied but stays in the layer, because pens still refer to it. */
  release(held: ShapeBuffer): void {
    held.release()
    this.keepOnly([held])
    this.labels = new LabelBuffer()
  }

  /** Removes every buffer but these, which must be its own. */
  keepOnly(used: readonly ShapeBuffer[]): void {
    this.buffers.length = 0
    this.#byWire.clear()
    this.#last = null
    for (const buffer of used) {
      this.buffers.push(buffer)
      this.#byWire.set(buffer.wire, buffer)
    }
  }

  #add(wire: Wire): ShapeBuffer {
    const buffer = new ShapeBuffer(wire)
    this.buffers.push(buffer)
    this.#byWire.set(wire, buffer)
    return buffer
  }
}
