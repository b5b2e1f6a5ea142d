import type { Placement, Vec3 } from './placement.ts'
import type { Wire } from './wire.ts'

// The offsets below are not exported: V8 folds a module's private constants into the code, but may load exported ones.

// A full record is four texels of four 32-bit words. These offsets are in words.
export const RECORD_WORDS = 16
/** x, y and z, rounded to 32-bit floats. */
const POSITION = 0
/** 0xAARRGGBB. */
const COLOR = 3
/** What rounding x, y and z lost. A float is only good to 8 mm at 100 km, so the shader adds this back. */
const POSITION_ERROR = 4
/** See `packStyle`. */
const STYLE = 7
/** x, y and z. */
const SCALE = 8
const STRETCH = 11
/** A quaternion's x, y, z and w. */
const ROTATION = 12

// The commonest shape, an unrotated and untimed box near the origin, has a short record of two texels, which halves
// its upload. These offsets are in bytes.
export const SHORT_RECORD_WORDS = 8
const SHORT_RECORD_BYTES = 32
const SHORT_X = 0
const SHORT_Y = 4
const SHORT_Z = 8
const SHORT_COLOR = 12
const SHORT_WIDTH = 16
const SHORT_HEIGHT = 20
const SHORT_DEPTH = 24
const SHORT_STYLE = 28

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

/** The checked arguments of a bulk call. Where an array is null, all shapes share the value beside it. */
export interface Bulk {
  readonly count: number
  readonly positions: ArrayLike<number>
  readonly sizes: ArrayLike<number> | null
  readonly size: Vec3
  readonly colors: ArrayLike<number> | null
  readonly rgb: number
}

/** Whether a short record can hold a box. It cannot if a number is NaN. */
function fitsShort(x: number, y: number, z: number, width: number, height: number, depth: number): boolean {
  return x * x + y * y + z * z < SHORT_REACH ** 2 && width * width + height * height + depth * depth < 1e76
}

function writeShort(
  bytes: DataView,
  index: number,
  x: number,
  y: number,
  z: number,
  width: number,
  height: number,
  depth: number,
  argb: number,
  style: number,
): void {
  // The mask never changes the index. It lets V8 drop the overflow check on each offset.
  const at = (index & 0xffffff) * SHORT_RECORD_BYTES
  bytes.setFloat32(at + SHORT_X, x, true)
  bytes.setFloat32(at + SHORT_Y, y, true)
  bytes.setFloat32(at + SHORT_Z, z, true)
  bytes.setInt32(at + SHORT_COLOR, argb, true)
  bytes.setFloat32(at + SHORT_WIDTH, width, true)
  bytes.setFloat32(at + SHORT_HEIGHT, height, true)
  bytes.setFloat32(at + SHORT_DEPTH, depth, true)
  bytes.setInt32(at + SHORT_STYLE, style, true)
}

/** The shapes that share one wire, packed into records that the GPU reads as they are. */
export class ShapeBuffer {
  readonly wire: Wire
  count = 0
  /** Changes when records are removed or rewritten. With `count`, it tells the backend whether to upload again. */
  revision = 0
  /** The bitwise OR of every style word pushed since the buffer was empty. Plain lines get a cheaper shader. */
  styles = 0
  floats = new Float32Array(RECORD_WORDS)
  words = new Uint32Array(this.floats.buffer)
  /** Writing a short record through one view, instead of `floats` and `words`, is an eighth faster. */
  #bytes = new DataView(this.floats.buffer)
  #shortCapacity = RECORD_WORDS / SHORT_RECORD_WORDS

  constructor(wire: Wire) {
    this.wire = wire
  }

  push(at: Placement, rgb: number, alpha: number, style: number): void {
    const i = this.count * RECORD_WORDS
    if (i === this.floats.length) this.#grow()
    const { floats, words } = this
    floats[i + POSITION] = at.x
    floats[i + POSITION + 1] = at.y
    floats[i + POSITION + 2] = at.z
    words[i + COLOR] = rgb | (alpha << 24)
    floats[i + POSITION_ERROR] = at.x - Math.fround(at.x)
    floats[i + POSITION_ERROR + 1] = at.y - Math.fround(at.y)
    floats[i + POSITION_ERROR + 2] = at.z - Math.fround(at.z)
    words[i + STYLE] = style
    floats[i + SCALE] = at.scaleX
    floats[i + SCALE + 1] = at.scaleY
    floats[i + SCALE + 2] = at.scaleZ
    floats[i + STRETCH] = at.stretch
    floats[i + ROTATION] = at.qx
    floats[i + ROTATION + 1] = at.qy
    floats[i + ROTATION + 2] = at.qz
    floats[i + ROTATION + 3] = at.qw
    this.styles |= style
    this.count++
  }

  /** Overwrites a full record's rounded position with x, y and z. The caller increments `revision`. */
  setPosition(index: number, position: Float32Array): void {
    const { floats } = this
    const i = index * RECORD_WORDS + POSITION
    floats[i] = position[0]
    floats[i + 1] = position[1]
    floats[i + 2] = position[2]
  }

  /** Overwrites a full record's rotation with x, y, z and w. The caller increments `revision`. */
  setRotation(index: number, rotation: Float32Array): void {
    const { floats } = this
    const i = index * RECORD_WORDS + ROTATION
    floats[i] = rotation[0]
    floats[i + 1] = rotation[1]
    floats[i + 2] = rotation[2]
    floats[i + 3] = rotation[3]
  }

  /** The squared distance from a full record's position to `point`. */
  distanceSquared(index: number, point: Vec3): number {
    const { floats } = this
    const i = index * RECORD_WORDS + POSITION
    return (floats[i] - point.x) ** 2 + (floats[i + 1] - point.y) ** 2 + (floats[i + 2] - point.z) ** 2
  }

  /** Whether the scene may hide any of its shapes, so that drawing them needs the scene's depth. */
  get needsDepth(): boolean {
    return this.styles >> DEPTH_SHIFT !== 0
  }

  /** Makes room for one more short record. */
  reserveShort(): void {
    if (this.count === this.#shortCapacity) this.#grow()
  }

  /** Pushes a short record. Returns false if the box needs a full record, or if no room was reserved. */
  pushShort(center: Vec3, size: Vec3, rgb: number, alpha: number, style: number): boolean {
    const { x, y, z } = center
    const { x: width, y: height, z: depth } = size
    if (!fitsShort(x, y, z, width, height, depth) || this.count === this.#shortCapacity) return false
    writeShort(this.#bytes, this.count, x, y, z, width, height, depth, rgb | (alpha << 24), style)
    this.count++
    return true
  }

  /** Pushes boxes from `first` until `end`, a full buffer or a box that needs a full record. Returns where it stopped. */
  pushShortRun(
    { positions, sizes, size, colors, rgb }: Bulk,
    first: number,
    end: number,
    alpha: number,
    style: number,
  ): number {
    const bytes = this.#bytes
    const last = Math.min(end, first + this.#shortCapacity - this.count)
    const { x: sharedWidth, y: sharedHeight, z: sharedDepth } = size
    const offset = this.count - first
    let n = first
    for (; n < last; n++) {
      const i = n * 3
      const x = positions[i]
      const y = positions[i + 1]
      const z = positions[i + 2]
      const width = sizes ? sizes[i] : sharedWidth
      const height = sizes ? sizes[i + 1] : sharedHeight
      const depth = sizes ? sizes[i + 2] : sharedDepth
      const color = colors ? colors[n] : rgb
      if (!fitsShort(x, y, z, width, height, depth) || (color & 0xffffff) !== color) break
      writeShort(bytes, offset + n, x, y, z, width, height, depth, color | (alpha << 24), style)
    }
    this.count += n - first
    return n
  }

  /** Replaces its contents with the first `count` records of another buffer. Do not push to the copy. */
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
    this.#shortCapacity = words.length / SHORT_RECORD_WORDS
    this.floats = new Float32Array(words.buffer)
  }
}
