import { type Channel, Lifetime } from './channel.ts'
import type { ColorInput } from './color.ts'
import type { DrawStore } from './draw-store.ts'
import type { Vec3 } from './placement.ts'
import type { Bulk, ShapeBuffer } from './shape-buffer.ts'

/**
 * The fast path for the commonest call, an untimed box in a numeric colour. `put` leaves every rare case to its caller,
 * so that V8 compiles it to one short run of code.
 */
export class BoxWriter {
  // A field that is only declared never holds undefined, so V8 knows its type and does not check it at each read.
  declare private readonly store: DrawStore
  declare private readonly channel: Channel | null
  declare private readonly alpha: number
  declare private readonly style: number
  declare private buffer: ShapeBuffer
  /** The lifetime that `buffer` is for. */
  private lifetime: Lifetime | -1 = -1

  /** `channel` is null for a pen whose boxes all need full records. */
  constructor(store: DrawStore, channel: Channel | null, alpha: number, style: number) {
    this.store = store
    this.channel = channel
    this.alpha = alpha
    this.style = style
    this.buffer = store.channels[0].boxes[Lifetime.frame]
  }

  /** False means that the box needs `prepare` first, or a full record. */
  put(center: Vec3, size: Vec3 | number, color: ColorInput): boolean {
    const { store } = this
    if (store.room === 0 || store.lifetime !== this.lifetime || typeof size === 'number') return false
    if (typeof color !== 'number' || (color & 0xffffff) !== color) return false
    try {
      if (!this.buffer.pushShort(center, size, color, this.alpha, this.style)) return false
    } catch {
      // The general path reports the bad argument.
      return false
    }
    store.room--
    return true
  }

  /** Adds boxes from `first` on, and returns the index of the first that it left to its caller. */
  putRun(bulk: Bulk, first: number): number {
    const { store } = this
    let next = first
    // A run also stops at the end of its buffer, which `prepare` then grows.
    while (next < bulk.count && this.prepare()) {
      const end = this.buffer.pushShortRun(bulk, next, Math.min(bulk.count, next + store.room), this.alpha, this.style)
      if (end === next) break
      store.room -= end - next
      next = end
    }
    return next
  }

  /** Sets `put` up after a new frame, a change of lifetime or a full buffer. Returns whether `put` can be used. */
  prepare(): boolean {
    const { store, channel } = this
    if (!channel || !store.hasRoom()) return false
    this.lifetime = store.lifetime
    this.buffer = channel.boxes[store.lifetime]
    this.buffer.reserveShort()
    return true
  }
}
