import type { Texture } from 'three'

// A quad is four 32-bit words, at these offsets.
const WORDS = 4
/** x in the low 16 bits and y in the high 16, both signed. */
const POSITION = 0
/** The width in the low 16 bits and the height in the high 16. */
const SIZE = 1
/** 0xAARRGGBB. */
const COLOR = 2
/** 0 for a plain rectangle. Otherwise a baked glyph, a slot of the glyph sheet or an image. */
const GLYPH = 3

/** For other files. This one uses `WORDS`, since V8 may load an exported constant on each use. */
export const QUAD_WORDS = WORDS

const pack = (low: number, high: number): number => (low & 0xffff) | (high << 16)

/** A quad whose glyph is this plus n stands for image n. */
export const FIRST_IMAGE = 0x1000000
/**
 * A quad whose glyph is this plus n shows slot n of the glyph sheet, which holds the characters that were not baked.
 */
export const FIRST_SLOT = 0x800000
/** Added to a slot's glyph word when the character has its own colours, as an emoji does. */
export const IN_COLOR = 0x400000

export interface Image {
  readonly texture: Texture
  readonly cube: boolean
  readonly shows: 'color' | 'depth' | 'packed'
}

/** Rectangles and glyphs in device pixels from the top left, drawn in order. */
export class QuadBatch {
  count = 0
  words = new Uint32Array(1024 * WORDS)
  readonly images: Image[] = []

  push(x: number, y: number, width: number, height: number, rgb: number, alpha: number, glyph: number): void {
    const i = this.count * WORDS
    if (i === this.words.length) this.#grow()
    const { words } = this
    words[i + POSITION] = (x & 0xffff) | (y << 16)
    words[i + SIZE] = width | (height << 16)
    words[i + COLOR] = rgb | (alpha << 24)
    words[i + GLYPH] = glyph
    this.count++
  }

  xAt(index: number): number {
    return (this.words[index * WORDS + POSITION] << 16) >> 16
  }

  yAt(index: number): number {
    return this.words[index * WORDS + POSITION] >> 16
  }

  widthAt(index: number): number {
    return this.words[index * WORDS + SIZE] & 0xffff
  }

  heightAt(index: number): number {
    return this.words[index * WORDS + SIZE] >>> 16
  }

  glyphAt(index: number): number {
    return this.words[index * WORDS + GLYPH]
  }

  /** Copies the quads from `index` on. Returns null if one is a slot or an image, which the next paint may renumber. */
  copyIfLasting(index: number): Uint32Array | null {
    const words = this.words.slice(index * WORDS, this.count * WORDS)
    return words.some((word, i) => i % WORDS === GLYPH && word >= FIRST_SLOT) ? null : words
  }

  append(words: Uint32Array): void {
    while (this.words.length < this.count * WORDS + words.length) this.#grow()
    this.words.set(words, this.count * WORDS)
    this.count += words.length / WORDS
  }

  /** Sets the height of a quad that was pushed before its content was known. */
  setHeight(index: number, height: number): void {
    const i = index * WORDS + SIZE
    this.words[i] = pack(this.words[i], height)
  }

  /** Moves the quads from `index` on down by `dy`. */
  shift(index: number, dy: number): void {
    for (let i = index * WORDS; i < this.count * WORDS; i += WORDS) this.words[i + POSITION] += dy << 16
  }

  /**
   * Clips the quads from `index` on to the range of y from `top` to `bottom`. A glyph or image is kept whole or
   * dropped.
   */
  clip(index: number, top: number, bottom: number): void {
    const { words } = this
    let kept = index
    for (let i = index; i < this.count; i++) {
      const y = this.yAt(i)
      const height = this.heightAt(i)
      const from = Math.max(y, top)
      const shown = Math.min(y + height, bottom) - from
      if (shown <= 0 || (shown < height && this.glyphAt(i) !== 0)) continue
      words.copyWithin(kept * WORDS, i * WORDS, (i + 1) * WORDS)
      words[kept * WORDS + POSITION] = pack(this.xAt(kept), from)
      this.setHeight(kept, shown)
      kept++
    }
    this.count = kept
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
