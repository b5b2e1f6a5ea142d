import { CHARACTERS, GLYPHS } from './atlas.ts'
import { CHANCE_BITS, codeGlyphs, GLYPH_HEIGHT, GLYPH_TEXELS, GLYPH_WIDTH, TOP_LEVEL } from './glyph-model.ts'

export { GLYPH_HEIGHT, GLYPH_WIDTH }
export const ATLAS_COLUMNS = 16
export const ATLAS_ROWS = Math.ceil(CHARACTERS.length / ATLAS_COLUMNS)
/** CSS pixels of distance between a texel of 0 and one of 255. The outline lies halfway. */
export const DISTANCE_RANGE_PX = 1.5

let decoded: Uint8Array | undefined

/** The texels of each glyph in turn, out of what a binary range coder wrote. */
export function decodeGlyphs(characters: string, base64: string): Uint8Array {
  const bytes = atob(base64)
  const levels = new Uint8Array(characters.length * GLYPH_TEXELS)
  let next = 0
  // In a typed array these two are not boxed anew on each write.
  const state = Float64Array.of(1, 0)
  codeGlyphs(characters, levels, (chance) => {
    let range = state[0]
    let offset = state[1]
    for (; range < 2 ** 24; range *= 256) offset = offset * 256 + (bytes.charCodeAt(next++) || 0)
    const split = Math.floor(range / 2 ** CHANCE_BITS) * chance
    const bit = offset < split
    state[0] = bit ? split : range - split
    state[1] = bit ? offset : offset - split
    return bit
  })
  return levels
}

/** The atlas as one byte a texel. */
export function decodeAtlas(): Uint8Array {
  const width = ATLAS_COLUMNS * GLYPH_WIDTH
  const texels = new Uint8Array(width * ATLAS_ROWS * GLYPH_HEIGHT)
  const levels = (decoded ??= decodeGlyphs(CHARACTERS, GLYPHS))
  for (let glyph = 0, at = 0; glyph < CHARACTERS.length; glyph++) {
    const corner = Math.floor(glyph / ATLAS_COLUMNS) * GLYPH_HEIGHT * width + (glyph % ATLAS_COLUMNS) * GLYPH_WIDTH
    for (let y = 0; y < GLYPH_HEIGHT; y++)
      for (let x = 0; x < GLYPH_WIDTH; x++) texels[corner + y * width + x] = (levels[at++] * 255) / TOP_LEVEL + 0.5
  }
  return texels
}

/** The glyph of a UTF-16 unit, counted from 1, or 0 if none was baked. */
export function bakedGlyph(code: number): number {
  return code > 32 && code < 127 ? code - 32 : CHARACTERS.indexOf(String.fromCharCode(code)) + 1
}
