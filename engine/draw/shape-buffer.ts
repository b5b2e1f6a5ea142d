import type { Placement, Vec3 } from './placement.ts'
import type { Wire } from './wire.ts'

export const RECORD_WORDS = 16
export const SHORT_RECORD_WORDS = 8
/** Within this many units of the origin, one float holds a position to a ten-thousandth. */
const SHORT_REACH = 2048
export const MAX_WIDTH_PX = 4095

export const MAX_DASH_PX = 255
export const DEPTH_MODES = ['top', 'hide', 'dim'] as const
export const DASH_SHIFT = 16
export const DEPTH_SHIFT = 24

/** A record's style word: the width in sixteenths of a CSS pixel in 16 bits, the dash in 8, then the depth mode. */
export function packStyle(widthPx: number, dashPx = 0, depthMode = 0): number {
  return Math.max(1, Math.round(widthPx * 16)) | (Math.ceil(dashPx) << DASH_SHIFT) | (depthMode << DEPTH_SHIFT)
}

/**
 * The shapes that share one wire, as the GPU reads them. A record is four texels of four 32-bit words:
 *
 *   position x, y, z rounded to floats   | colour as 0xAARRGGBB
 *   what that rounding lost, x, y, z     | style word
 *   scale x, y, z                        | stretch
 *   rotation x, y, z                     | w
 *
 * One float is 8 mm coarse at 100 km. The second restores the position once the camera's is subtracted.
 *
 * The commonest shape, an unturned and untimed box near the origin, has a short record, which halves its upload:
 *
 *   position x, y, z                     | colour
 *   scale x, y, z                        | style word
 */
export class ShapeBuffer {
  readonly wire: Wire
  count = 0
  /** Changes whenever records are removed or rewritten. With `count`, it tells the pass whether its copy is current. */
  revision = 0
  /** Every style word since it was last empty, joined by OR. Plain lines have a cheaper shader. */
  styles = 0
  floats = new Float32Array(RECORD_WORDS)
  words = new Uint32Array(this.floats.buffer)
  /** One view for floats and words alike makes a short record an eighth quicker. */
  #bytes = new DataView(this.floats.buffer)
  #shortCapacity = RECORD_WORDS / SHORT_RECORD_WORDS

  constructor(wire: Wire) {
    this.wire = wire
  }

  push(at: Placement, rgb: number, alpha: number, style: number): void {
    const i = this.count * RECORD_WORDS
    if (i === this.floats.length) this.#grow()
    const { floats, words } = this
    floats[i] = at.x
    floats[i + 1] = at.y
    floats[i + 2] = at.z
    words[i + 3] = rgb | (alpha << 24)
    floats[i + 4] = at.x - Math.fround(at.x)
    floats[i + 5] = at.y - Math.fround(at.y)
    floats[i + 6] = at.z - Math.fround(at.z)
    words[i + 7] = style
    this.styles |= style
    floats[i + 8] = at.scaleX
    floats[i + 9] = at.scaleY
    floats[i + 10] = at.scaleZ
    floats[i + 11] = at.stretch
    floats[i + 12] = at.qx
    floats[i + 13] = at.qy
    floats[i + 14] = at.qz
    floats[i + 15] = at.qw
    this.count++
  }

  /** Makes room for one more short record. */
  reserveShort(): void {
    if (this.count === this.#shortCapacity) this.#grow()
  }

  /** Pushes a short record, straight from the caller's vectors. False if they need a full one, or no room is reserved. */
  pushShort(center: Vec3, size: Vec3, rgb: number, alpha: number, style: number): boolean {
    const { x, y, z } = center
    const { x: width, y: height, z: depth } = size
    if (!(x * x + y * y + z * z < SHORT_REACH ** 2 && width * width + height * height + depth * depth < 1e76))
      return false
    if (this.count === this.#shortCapacity) return false
    // The mask changes no count. It spares the compiled code an overflow check on each offset.
    const at = (this.count & 0xffffff) << 5
    const bytes = this.#bytes
    bytes.setFloat32(at, x, true)
    bytes.setFloat32(at + 4, y, true)
    bytes.setFloat32(at + 8, z, true)
    bytes.setInt32(at + 12, rgb | (alpha << 24), true)
    bytes.setFloat32(at + 16, width, true)
    bytes.setFloat32(at + 20, height, true)
    bytes.setFloat32(at + 24, depth, true)
    bytes.setInt32(at + 28, style, true)
    this.count++
    return true
  }

  /** Becomes the first `count` records of another buffer, to be shown and not added to. */
  copy({ words, styles }: ShapeBuffer, count: number): void {
    this.#store(words.slice(0, count * (this.wire.short ? SHORT_RECORD_WORDS : RECORD_WORDS)))
    this.styles = styles
    this.count = count
  }

  truncate(count: number): void {
    if (count === this.count) return
    this.count = count
    if (count === 0) this.styles = 0
    this.revision++
  }

  /** Empties it and gives up its storage. */
  release(): void {
    this.truncate(0)
    this.#store(new Uint32Array(RECORD_WORDS))
  }

  move(from: number, to: number): void {
    this.words.copyWithin(to * RECORD_WORDS, from * RECORD_WORDS, (from + 1) * RECORD_WORDS)
  }

  same(a: number, b: number): boolean {
    for (let i = 0; i < RECORD_WORDS; i++) {
      if (this.words[a * RECORD_WORDS + i] !== this.words[b * RECORD_WORDS + i]) return false
    }
    return true
  }

  #grow(): void {
    const words = new Uint32Array(this.words.length * 2)
    words.set(this.words)
    this.#store(words)
  }

  #store(words: Uint32Array<ArrayBuffer>): void {
    this.words = words
    this.#bytes = new DataView(words.buffer)
    this.#shortCapacity = words.length >> 3
    this.floats = new Float32Array(words.buffer)
  }
}
