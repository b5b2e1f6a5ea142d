import { clip, errorText, quote } from '../diagnostics/describe.ts'
import { type Channel, Lifetime } from './channel.ts'
import { type ColorInput, toRgb } from './color.ts'
import { type DrawStore, MAX_CHANNELS } from './draw-store.ts'
import type { Placement, Vec3 } from './placement.ts'
import { MAX_WIDTH_PX, packStyle } from './shape-buffer.ts'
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
}

export const MAX_LABEL_LENGTH = 256
const BAD_COLOR = 0xff00ff

/** A pen's settings, and the one way into the store. Misuse is reported on screen, since pens run in the game's loop. */
export class Stroke {
  readonly store: DrawStore
  readonly options: PenOptions
  /** The style word of a line, and of a dot. */
  readonly lineStyle: number
  readonly dotStyle: number
  readonly #channel: Channel
  readonly #alpha: number
  readonly #timed: boolean
  readonly #seconds: number

  constructor(store: DrawStore, options: PenOptions) {
    this.store = store
    this.options = options
    const width = this.#option('width', 2, MAX_WIDTH_PX)
    this.lineStyle = packStyle(width)
    this.dotStyle = packStyle(Math.min(width + 5, MAX_WIDTH_PX))
    this.#alpha = width > 0 ? Math.round(this.#option('opacity', 1, 1) * 255) : 0
    this.#seconds = this.#option('seconds', -1, Infinity)
    this.#timed = this.#seconds >= 0
    const channel = store.channel(String(options.channel ?? 'default'))
    if (!channel) store.problem = `draw.pen: over ${MAX_CHANNELS} channels, so ${quote(options.channel)} uses "default"`
    this.#channel = channel ?? store.channels[0]
  }

  get lifetime(): Lifetime {
    return this.#timed ? Lifetime.timed : this.store.lifetime
  }

  put(wire: Wire, at: Placement, color: ColorInput, style: number): void {
    const lifetime = this.lifetime
    if (!this.store.admit(lifetime, at.finite)) return
    const buffer = this.#channel.layers[lifetime].bufferFor(wire)
    buffer.push(at, this.rgb(color), this.#alpha, style)
    if (lifetime === Lifetime.timed) this.#channel.endAt(buffer, this.store.time + this.#seconds)
  }

  /** The short way for the commonest call, an untimed box in a numeric colour. False means that `put` has to do it. */
  putBox(center: Vec3, size: Vec3, color: ColorInput): boolean {
    const { store } = this
    if (store.room === 0 || this.#timed || typeof color !== 'number' || (color & 0xffffff) !== color) return false
    if (!this.#channel.boxes[store.lifetime].pushShort(center, size, color, this.#alpha, this.lineStyle)) return false
    store.room--
    return true
  }

  label(at: Placement, text: string | number, color: ColorInput, onScreen: boolean): void {
    const lifetime = this.lifetime
    const clipped = clip(String(text), MAX_LABEL_LENGTH)
    if (!this.store.admit(lifetime, at.finite)) return
    const { labels } = this.#channel.layers[lifetime]
    labels.push(at, clipped, this.rgb(color), this.#alpha, onScreen)
    if (lifetime === Lifetime.timed) this.#channel.endAt(labels, this.store.time + this.#seconds)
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

  #option(name: 'width' | 'opacity' | 'seconds', fallback: number, most: number): number {
    const value = this.options[name]
    if (value === undefined) return fallback
    if (typeof value === 'number' && value >= 0 && value <= most) return value
    const range = most === Infinity ? 'from 0 up' : `from 0 to ${most}`
    this.store.problem = `draw.pen: ${name} takes a number ${range}, got ${quote(value)}`
    return fallback
  }
}
