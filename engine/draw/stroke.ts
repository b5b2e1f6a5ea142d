import type { Matrix4, Object3D } from 'three'
import { clip, errorText, quote } from '../base/text.ts'
import { BoxWriter } from './box-writer.ts'
import { type Channel, Lifetime } from './channel.ts'
import { type ColorInput, toRgb } from './color.ts'
import { type DrawStore, MAX_CHANNELS } from './draw-store.ts'
import type { Placement } from './placement.ts'
import { DEPTH_MODES, MAX_DASH_PX, MAX_WIDTH_PX, packStyle } from './shape-buffer.ts'
import { Transform } from './transform.ts'
import type { Wire } from './wire.ts'

export interface PenOptions {
  /** A name for `channel <name> on|off`. */
  channel?: string
  /** Line width in CSS pixels. The default is 2. */
  width?: number
  /** From 0 to 1. */
  opacity?: number
  /** Keeps each shape for this much simulated time, and for at least one frame. */
  seconds?: number
  /** The length of a dash and of a gap, in CSS pixels. The default is 0, a solid line. */
  dash?: number
  /** What happens to the parts that the scene covers. The default is `top`: they show. Labels always show. */
  depth?: (typeof DEPTH_MODES)[number]
  /** Draws in the space of this object, or through this matrix, as it stands at each call. Null is the world. */
  transform?: Object3D | Matrix4 | null
}

const MAX_LABEL_LENGTH = 256
/** Of the pen's opacity. */
const FILL_SHARE = 0.3
const BAD_COLOR = 0xff00ff

/** A pen's settings, and the one way into the store. Misuse is reported on screen, since pens run in the game's loop. */
export class Stroke {
  readonly store: DrawStore
  readonly options: PenOptions
  /** The style word of a line, and of a dot. */
  readonly lineStyle: number
  readonly dotStyle: number
  /** Negative for a pen without `seconds`. */
  readonly seconds: number
  readonly boxes: BoxWriter
  readonly #channel: Channel
  readonly #alpha: number
  readonly #timed: boolean
  readonly #depth: boolean
  readonly #transform: Transform | null

  constructor(store: DrawStore, options: PenOptions) {
    this.store = store
    this.options = options
    const width = this.#option('width', 2, MAX_WIDTH_PX)
    const dash = this.#option('dash', 0, MAX_DASH_PX)
    const depth = DEPTH_MODES.indexOf(options.depth ?? 'top')
    if (depth < 0) store.problem = `draw.pen: depth takes top, hide or dim, got ${quote(options.depth)}`
    this.#depth = depth > 0
    this.lineStyle = packStyle(width, dash, Math.max(depth, 0))
    this.dotStyle = packStyle(Math.min(width + 5, MAX_WIDTH_PX), 0, Math.max(depth, 0))
    this.#transform = Transform.of(options.transform)
    if (options.transform && !this.#transform)
      store.problem = `draw.pen: transform takes an Object3D or a Matrix4, got ${quote(options.transform)}`
    this.#alpha = width > 0 ? Math.round(this.#option('opacity', 1, 1) * 255) : 0
    this.seconds = this.#option('seconds', -1, Infinity)
    this.#timed = this.seconds >= 0
    const channel = store.channel(String(options.channel ?? 'default'))
    if (!channel) store.problem = `draw.pen: over ${MAX_CHANNELS} channels, so ${quote(options.channel)} uses "default"`
    this.#channel = channel ?? store.channels[0]
    const plain = !this.#timed && !this.#depth && dash === 0 && !this.#transform
    this.boxes = new BoxWriter(store, plain ? this.#channel : null, this.#alpha, this.lineStyle)
  }

  get lifetime(): Lifetime {
    return this.#timed ? Lifetime.timed : this.store.lifetime
  }

  /** The pen's transform as it stands now, or null. */
  get matrix(): Matrix4 | null {
    return this.#transform?.read() ?? null
  }

  /** Adds a shape that is placed in the pen's space. */
  put(wire: Wire, at: Placement, color: ColorInput, style: number): void {
    if (this.#transform) this.#transform.put(this, wire, at, color, style)
    else this.putInWorld(wire, at, color, style)
  }

  putInWorld(wire: Wire, at: Placement, color: ColorInput, style: number): void {
    const lifetime = this.lifetime
    if (!this.store.admit(lifetime, at.finite)) return
    const buffer = this.#channel.layers[lifetime].bufferFor(wire)
    buffer.push(at, this.rgb(color), wire.filled ? Math.round(this.#alpha * FILL_SHARE) : this.#alpha, style)
    if (this.#depth) this.store.depthWanted = true
    if (lifetime === Lifetime.timed) this.#channel.endAt(buffer, this.store.time + this.seconds)
  }

  label(at: Placement, text: string | number, color: ColorInput, onScreen: boolean): void {
    const lifetime = this.lifetime
    if (!onScreen) this.#transform?.move(at)
    const clipped = clip(String(text), MAX_LABEL_LENGTH)
    if (!this.store.admit(lifetime, at.finite)) return
    const { labels } = this.#channel.layers[lifetime]
    labels.push(at, clipped, this.rgb(color), this.#alpha, onScreen)
    if (lifetime === Lifetime.timed) this.#channel.endAt(labels, this.store.time + this.seconds)
  }

  rgb(color: ColorInput): number {
    const rgb = toRgb(color)
    if (rgb >= 0) return rgb
    this.store.problem = `draw: ${quote(color)} is no colour, so it is magenta. Pass 0xRRGGBB, CSS or a THREE.Color`
    return BAD_COLOR
  }

  /** Reports a call that threw, which in practice means a missing argument. */
  fail(call: string, error: unknown): void {
    this.store.problem = `draw.${call} drew nothing. Check its arguments: ${errorText(error)}`
  }

  #option(name: 'width' | 'opacity' | 'seconds' | 'dash', fallback: number, most: number): number {
    const value = this.options[name]
    if (value === undefined) return fallback
    if (typeof value === 'number' && value >= 0 && value <= most) return value
    const range = most === Infinity ? 'from 0 up' : `from 0 to ${most}`
    this.store.problem = `draw.pen: ${name} takes a number ${range}, got ${quote(value)}`
    return fallback
  }
}
