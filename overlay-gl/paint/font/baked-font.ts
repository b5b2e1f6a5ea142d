import { CHARACTERS, GLYPHS } from './atlas.ts'
import { packingOf } from './glyph-order.ts'
import { decodeGlyphs, GLYPH_HEIGHT, GLYPH_WIDTH, TOP_LEVEL } from './glyph-text.ts'

export const ATLAS_COLUMNS = 16
export const ATLAS_WIDTH = ATLAS_COLUMNS * GLYPH_WIDTH
export const ATLAS_ROWS = Math.ceil(CHARACTERS.length / ATLAS_COLUMNS)
export const ATLAS_HEIGHT = ATLAS_ROWS * GLYPH_HEIGHT
/** CSS pixels of distance between a texel of 0 and one of 255. The outline lies halfway. */
export const DISTANCE_RANGE_PX = 1.5
const BYTE_OF_LEVEL = Uint8Array.from({ length: TOP_LEVEL + 1 }, (_, level) => Math.round((level * 255) / TOP_LEVEL))

const { order, stops } = packingOf(CHARACTERS)
/** For each glyph, how many have to be unpacked to get it. Glyph 0 is none. */
const NEEDS = [0, ...Array.from(CHARACTERS, (character) => stops.find((stop) => stop > order.indexOf(character))!)]
let needed = 0

/**
 * The glyph of a UTF-16 unit, counted from 1, or 0 if none was baked. Unpacking the whole font would take a few frames'
 * time, so this also notes how much of it is in use.
 */
export function bakedGlyph(code: number): number {
  const glyph = code > 32 && code < 127 ? code - 32 : CHARACTERS.indexOf(String.fromCharCode(code)) + 1
  if (NEEDS[glyph] > needed) needed = NEEDS[glyph]
  return glyph
}

/** How many glyphs `decodeAtlas` would unpack now. When this grows, a texture of the atlas is out of date. */
export const glyphsNeeded = (): number => needed

/** The atlas as one byte a texel, with every glyph that `bakedGlyph` has given. Others may be blank. */
export function decodeAtlas(): Uint8Array {
  const levels = decodeGlyphs(GLYPHS, needed)
  const texels = new Uint8Array(ATLAS_WIDTH * ATLAS_HEIGHT)
  for (let n = 0; n < needed; n++) copyGlyph(levels, n, texels, CHARACTERS.indexOf(order[n]))
  return texels
}

function copyGlyph(levels: Uint8Array, packed: number, texels: Uint8Array, glyph: number): void {
  const left = (glyph % ATLAS_COLUMNS) * GLYPH_WIDTH
  const top = Math.floor(glyph / ATLAS_COLUMNS) * GLYPH_HEIGHT
  for (let y = 0; y < GLYPH_HEIGHT; y++) {
    const from = (packed * GLYPH_HEIGHT + y) * GLYPH_WIDTH
    const to = (top + y) * ATLAS_WIDTH + left
    for (let x = 0; x < GLYPH_WIDTH; x++) texels[to + x] = BYTE_OF_LEVEL[levels[from + x]]
  }
}
