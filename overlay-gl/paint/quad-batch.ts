import type { Texture } from 'three'

const WORDS = 4
/** A quad whose glyph is this plus n stands for image n. */
export const FIRST_IMAGE = 0x1000000
/** This plus n is slot n of the sheet of characters that were not baked. */
export const FIRST_SLOT = 0x800000
/** Added to that for a character with colours of its own. */
export const IN_COLOR = 0x400000

export interface Image {
  readonly texture: Texture
  readonly cube: boolean
  readonly shows: 'color' | 'depth' | 'packed'
}

/**
 * Rectangles and glyphs in device pixels from the top left, drawn in order. A quad is four 32-bit words:
 *
 *   x and y, signed 16 bits each | width and height, 16 bits each | colour as 0xAARRGGBB | glyph, or 0 for a rectangle
 */
export class QuadBatch {
  count = 0
  words = new Uint32Array(1024 * WORDS)
  readonly images: Image[] = []

  push(x: number, y: number, width: number, height: number, rgb: number, alpha: number, glyph: number): void {
    const i = this.count * WORDS
    if (i === this.words.length) this.#grow()
    const { words } = this
    words[i] = (x & 0xffff) | (y << 16)
    words[i + 1] = width | (height << 16)
    words[i + 2] = rgb | (alpha << 24)
    words[i + 3] = glyph
    this.count++
  }

  /** The words of the quads from `index` on. Null if one is a slot or an image, which later paints number anew. */
  copyIfLasting(index: number): Uint32Array | null {
    const words = this.words.slice(index * WORDS, this.count * WORDS)
    return words.some((word, i) => i % WORDS === 3 && word >= FIRST_SLOT) ? null : words
  }

  append(words: Uint32Array): void {
    while (this.words.length < this.count * WORDS + words.length) this.#grow()
    this.words.set(words, this.count * WORDS)
    this.count += words.length / WORDS
  }

  /** Sets the height of a quad that was pushed before its content was known. */
  setHeight(index: number, height: number): void {
    const i = index * WORDS + 1
    this.words[i] = (this.words[i] & 0xffff) | (height << 16)
  }

  /** Moves the quads from `index` on down by `dy`. */
  shift(index: number, dy: number): void {
    for (let i = index * WORDS; i < this.count * WORDS; i += WORDS) this.words[i] += dy << 16
  }

  /** Cuts the quads from `index` on to the rows from `top` to `bottom`. A glyph or image is kept whole or not at all. */
  clip(index: number, top: number, bottom: number): void {
    const { words } = this
    let kept = index * WORDS
    for (let i = kept; i < this.count * WORDS; i += WORDS) {
      const y = words[i] >> 16
      const height = words[i + 1] >>> 16
      const from = Math.max(y, top)
      const shown = Math.min(y + height, bottom) - from
      if (shown <= 0 || (shown < height && words[i + 3] !== 0)) continue
      words.copyWithin(kept, i, i + WORDS)
      words[kept] = (words[kept] & 0xffff) | (from << 16)
      this.setHeight(kept / WORDS, shown)
      kept += WORDS
    }
    this.count = kept / WORDS
  }

  /** Moves the first `count` quads to the end, so that they are drawn over the rest. */
  moveToEnd(count: number): void {
    if (count === 0 || count === this.count) return
    while (this.words.length < (this.count + count) * WORDS) this.#grow()
    this.words.copyWithin(this.count * WORDS, 0, count * WORDS)
    this.words.copyWithin(0, count * WORDS, (this.count + count) * WORDS)
  }

  #grow(): void {
    const words = new Uint32Array(this.words.length * 2)
    words.set(this.words)
    this.words = words
  }
}
