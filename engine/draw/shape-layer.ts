import { LabelBuffer } from './label-buffer.ts'
import { ShapeBuffer } from './shape-buffer.ts'
import type { Wire } from './wire.ts'

/** Shapes and labels that are shown and cleared together: a buffer for each wire in use. */
export class ShapeLayer {
  readonly buffers: ShapeBuffer[] = []
  labels = new LabelBuffer()
  readonly #byWire = new Map<Wire, ShapeBuffer>()
  #last: ShapeBuffer | null = null

  /** A layer of the first `most` shapes of another, which later drawing leaves alone. */
  static copyOf({ buffers, labels }: ShapeLayer, most: number): ShapeLayer {
    const layer = new ShapeLayer()
    for (const buffer of buffers) {
      const count = Math.min(buffer.count, most)
      if (count > 0) layer.bufferFor(buffer.wire).copy(buffer, count)
      most -= count
    }
    for (const label of labels.labels.slice(0, Math.min(labels.count, most)))
      layer.labels.count = layer.labels.labels.push({ ...label })
    return layer
  }

  get count(): number {
    let count = this.labels.count
    for (let i = 0; i < this.buffers.length; i++) count += this.buffers[i].count
    return count
  }

  bufferFor(wire: Wire): ShapeBuffer {
    const last = this.#last
    return last !== null && last.wire === wire ? last : (this.#last = this.#byWire.get(wire) ?? this.#add(wire))
  }

  /** Empties the layer and keeps its storage. */
  clear(): void {
    for (let i = 0; i < this.buffers.length; i++) this.buffers[i].truncate(0)
    this.labels.truncate(0)
  }

  /** Lets go of the buffers that hold nothing. */
  prune(): void {
    this.#keep(this.buffers.filter((buffer) => buffer.count > 0))
  }

  /** Drops every shape and its storage. One buffer stays a part of the layer, since others hold it. */
  release(held: ShapeBuffer): void {
    held.release()
    this.#keep([held])
    this.labels = new LabelBuffer()
  }

  #keep(used: readonly ShapeBuffer[]): void {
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
