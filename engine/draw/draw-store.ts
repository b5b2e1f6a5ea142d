import { countText, plural } from '../base/text.ts'
import { Channel, Lifetime, LIFETIME_COUNT } from './channel.ts'
import { Trails } from './trails.ts'
import type { Viewpoint } from '../bounds/viewpoint.ts'

export const MAX_SHAPES = 262_144
export const MAX_CHANNELS = 256
/** A drop stays on screen this long in simulated time, so that one bad frame can be read. */
const DROP_REPORT_SECONDS = 3

/** The accumulator behind every pen: channels, lifetimes, the cap, and the count of what was dropped. */
export class DrawStore {
  readonly channels: Channel[] = [new Channel('default')]
  /** The lifetime of a shape that is drawn now by a pen without `seconds`. */
  lifetime: Lifetime = Lifetime.frame
  /** Simulated seconds, which timed shapes count. */
  time = 0
  /** How many more shapes `admit` accepts on its fast path. It is 0 when no overlay is attached, and between frames. */
  room = 0
  active = false
  /** Set by each shape that the scene may hide. The overlay clears it. */
  depthWanted = false
  /** The view that shapes were last drawn through. The overlay sets it. */
  viewpoint: (() => Viewpoint | null) | null = null
  trails = new Trails()
  /** The latest misuse of a pen, for the overlay to show. */
  problem = ''
  /** What was dropped lately, or '' if nothing was. */
  dropReport = ''

  /** The last frame's shapes stay until the next frame draws, so an idle canvas can be repainted with them. */
  #stale = false
  #roomWhenStale = 0
  readonly #overCap = new Uint32Array(LIFETIME_COUNT)
  readonly #notFinite = new Uint32Array(LIFETIME_COUNT)
  #reportEnds = 0

  /** Shapes that still fit, also between frames. */
  get #free(): number {
    return this.#stale ? this.#roomWhenStale : this.room
  }

  get full(): boolean {
    return this.#free === 0
  }

  get empty(): boolean {
    return this.#free === MAX_SHAPES
  }

  /** The channel of this name, made on first use. Null past the limit. */
  channel(name: string): Channel | null {
    const known = this.channels.find((channel) => channel.name.toLowerCase() === name.toLowerCase())
    if (known || this.channels.length >= MAX_CHANNELS) return known ?? null
    this.channels.push(new Channel(name))
    return this.channels[this.channels.length - 1]
  }

  activate(): void {
    this.active = true
    this.room = MAX_SHAPES
  }

  /** Frees all storage. Pens keep their channels, and work again under the next overlay. */
  deactivate(): void {
    this.viewpoint = null
    this.active = false
    this.#stale = false
    this.room = 0
    this.time = 0
    this.lifetime = Lifetime.frame
    this.problem = ''
    this.dropReport = ''
    this.trails.clear()
    this.#overCap.fill(0)
    this.#notFinite.fill(0)
    for (const channel of this.channels) {
      channel.release()
      channel.on = true
    }
  }

  /** Claims room for one shape, or counts it as dropped. */
  admit(lifetime: Lifetime, finite: boolean): boolean {
    if (this.room > 0 && finite) {
      this.room--
      return true
    }
    return this.#admitSlowly(lifetime, finite)
  }

  /** Whether there is room for a shape. If a frame has ended, this begins the next one, as drawing any shape does. */
  hasRoom(): boolean {
    if (this.lifetime !== Lifetime.scratch) this.#dropStale()
    return this.room > 0
  }

  /** Whether a shape of `count` parts fits whole. If not, it is counted as one that was dropped. */
  fits(lifetime: Lifetime, count: number, finite: boolean): boolean {
    if (!this.admit(lifetime, finite)) return false
    this.#addRoom(1)
    if (this.#free >= count) return true
    this.#overCap[lifetime]++
    return false
  }

  /** Counts shapes that were not offered one by one because the store is full. */
  dropOverCap(lifetime: Lifetime, count: number): void {
    this.#overCap[lifetime] += count
  }

  /** Clears the shapes of `lifetime` and sends new ones there, until `close`. */
  open(lifetime: Lifetime): void {
    this.#clear(lifetime)
    this.lifetime = lifetime
  }

  close(): void {
    this.lifetime = Lifetime.frame
  }

  /** Call when the game has drawn a frame, before it is painted over. */
  beginFrame(): void {
    this.#dropStale()
    for (let i = 0; !this.empty && i < this.channels.length; i++) this.room += this.channels[i].sweep(this.time)
  }

  /** Removes every timed shape, for example after a rewind. */
  dropTimed(): void {
    // Two sweeps, because a shape that has not been shown yet survives the first.
    for (const channel of this.channels) this.#addRoom(channel.sweep(Infinity) + channel.sweep(Infinity))
  }

  /** Brings `dropReport` up to date. */
  reportDrops(): void {
    let overCap = 0
    let notFinite = 0
    for (let i = 0; i < LIFETIME_COUNT; i++) {
      overCap += this.#overCap[i]
      notFinite += this.#notFinite[i]
    }
    if (overCap + notFinite === 0) {
      if (this.time >= this.#reportEnds) this.dropReport = ''
      return
    }
    const parts = [
      overCap > 0 && `${plural(overCap, 'shape')} dropped: over the cap of ${countText(MAX_SHAPES)}`,
      notFinite > 0 && `${plural(notFinite, 'shape')} dropped: not finite`,
    ]
    this.dropReport = parts.filter(Boolean).join('; ')
    this.#reportEnds = this.time + DROP_REPORT_SECONDS
  }

  /** Call after the frame was painted, or would have been. */
  endFrame(): void {
    this.#overCap[Lifetime.timed] = 0
    this.#notFinite[Lifetime.timed] = 0
    this.#stale = true
    this.#roomWhenStale = this.room
    this.room = 0
  }

  #admitSlowly(lifetime: Lifetime, finite: boolean): boolean {
    if (!this.active) return false
    if (lifetime !== Lifetime.scratch) this.#dropStale()
    if (!finite) this.#notFinite[lifetime]++
    else if (this.full) this.#overCap[lifetime]++
    else {
      this.#addRoom(-1)
      return true
    }
    return false
  }

  #dropStale(): void {
    if (!this.#stale) return
    this.#stale = false
    this.room = this.#roomWhenStale
    this.#clear(Lifetime.frame)
    this.#clear(Lifetime.scratch)
  }

  #clear(lifetime: Lifetime): void {
    for (let i = 0; !this.empty && i < this.channels.length; i++) {
      const layer = this.channels[i].layers[lifetime]
      this.#addRoom(layer.count)
      layer.clear()
    }
    this.#overCap[lifetime] = 0
    this.#notFinite[lifetime] = 0
  }

  #addRoom(count: number): void {
    if (this.#stale) this.#roomWhenStale += count
    else this.room += count
  }
}
