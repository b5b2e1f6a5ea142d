import { CHARACTERS, GLYPHS } from './atlas.ts'
import { decodeGlyphs, GLYPH_HEIGHT, GLYPH_WIDTH, TOP_LEVEL } from './glyph-text.ts'

export { GLYPH_HEIGHT, GLYPH_WIDTH }
export const ATLAS_COLUMNS = 16
const ATLAS_WIDTH = ATLAS_COLUMNS * GLYPH_WIDTH
export const ATLAS_ROWS = Math.ceil(CHARACTERS.length / ATLAS_COLUMNS)
/** CSS pixels of distance between a texel of 0 and one of 255. The outline lies halfway. */
export const DISTANCE_RANGE_PX = 1.5
const BYTE_OF_LEVEL = Uint8Array.from({ length: TOP_LEVEL + 1 }, (_, level) => Math.round((level * 255) / TOP_LEVEL))

/** The atlas as one byte a texel. */
export function decodeAtlas(): Uint8Array {
  const levels = decodeGlyphs(GLYPHS, CHARACTERS.length)
  const texels = new Uint8Array(ATLAS_WIDTH * ATLAS_ROWS * GLYPH_HEIGHT)
  for (let glyph = 0; glyph < CHARACTERS.length; glyph++) copyGlyph(levels, glyph, texels)
  return texels
}

function copyGlyph(levels: Uint8Array, glyph: number, texels: Uint8Array): void {
  const left = (glyph % ATLAS_COLUMNS) * GLYPH_WIDTH
  const top = Math.floor(glyph / ATLAS_COLUMNS) * GLYPH_HEIGHT
  for (let y = 0; y < GLYPH_HEIGHT; y++) {
    const from = (glyph * GLYPH_HEIGHT + y) * GLYPH_WIDTH
    const to = (top + y) * ATLAS_WIDTH + left
    for (let x = 0; x < GLYPH_WIDTH; x++) texels[to + x] = BYTE_OF_LEVEL[levels[from + x]]
  }
}

/** The glyph of a UTF-16 unit, counted from 1, or 0 if none was baked. */
export function bakedGlyph(code: number): number {
  return code > 32 && code < 127 ? code - 32 : CHARACTERS.indexOf(String.fromCharCode(code)) + 1
}
