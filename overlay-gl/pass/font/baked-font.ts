import { CHARACTERS, GLYPHS } from './atlas.ts'

export const GLYPH_WIDTH = 21
export const GLYPH_HEIGHT = 48
export const ATLAS_COLUMNS = 16
export const ATLAS_ROWS = Math.ceil(GLYPHS.length / ATLAS_COLUMNS)
/** CSS pixels of distance between a texel of 0 and one of 255. The outline lies halfway. */
export const DISTANCE_RANGE_PX = 1.5

/** The atlas as one byte a texel. */
export function decodeAtlas(): Uint8Array {
  const width = ATLAS_COLUMNS * GLYPH_WIDTH
  const texels = new Uint8Array(width * ATLAS_ROWS * GLYPH_HEIGHT)
  GLYPHS.forEach((packed, glyph) => {
    const cell = packed.replace(/\d+/g, (run) => 'a'.repeat(Number(run)))
    const corner = Math.floor(glyph / ATLAS_COLUMNS) * GLYPH_HEIGHT * width + (glyph % ATLAS_COLUMNS) * GLYPH_WIDTH
    for (let i = 0; i < cell.length; i++) {
      texels[corner + Math.floor(i / GLYPH_WIDTH) * width + (i % GLYPH_WIDTH)] = Math.round(
        ((cell.charCodeAt(i) - 97) * 255) / 24,
      )
    }
  })
  return texels
}

/** The glyph of a UTF-16 unit, counted from 1, or 0 if none was baked. */
export function bakedGlyph(code: number): number {
  return code > 32 && code < 127 ? code - 32 : CHARACTERS.indexOf(String.fromCharCode(code)) + 1
}
