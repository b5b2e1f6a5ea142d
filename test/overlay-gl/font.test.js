import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CHARACTERS } from '../../overlay-gl/paint/font/atlas.ts'
import {
  ATLAS_COLUMNS,
  ATLAS_WIDTH,
  bakedGlyph,
  decodeAtlas,
  glyphsNeeded,
} from '../../overlay-gl/paint/font/baked-font.ts'
import {
  decodeGlyphs,
  encodeGlyphs,
  GLYPH_HEIGHT,
  GLYPH_WIDTH,
  TOP_LEVEL,
} from '../../overlay-gl/paint/font/glyph-text.ts'

test('any glyphs come back from their text as they went in', () => {
  const runs = fc.array(fc.tuple(fc.nat(TOP_LEVEL), fc.nat(300)), { minLength: 1, maxLength: 60 })
  fc.assert(
    fc.property(runs, (list) => {
      const texels = list.flatMap(([value, count]) => Array.from({ length: count + 1 }, () => value))
      const levels = Uint8Array.from({ length: 3 * GLYPH_WIDTH * GLYPH_HEIGHT }, (_, i) => texels[i % texels.length])
      expect(decodeGlyphs(encodeGlyphs(levels), 3).join()).toBe(levels.join())
    }),
    { numRuns: 40 },
  )
})

// The goldens show only some of the glyphs. A bake that is meant to change the font changes this hash too.
test('the atlas has the texels that were baked, and each glyph has its own from its first use', () => {
  const cellOf = (texels, glyph) =>
    Array.from({ length: GLYPH_HEIGHT }, (_, y) => {
      const top = Math.floor((glyph - 1) / ATLAS_COLUMNS) * GLYPH_HEIGHT
      const start = (top + y) * ATLAS_WIDTH + ((glyph - 1) % ATLAS_COLUMNS) * GLYPH_WIDTH
      return texels.subarray(start, start + GLYPH_WIDTH).join()
    })
  const atlases = new Map()
  const uses = Array.from(`16.7fps${CHARACTERS}`, (character) => {
    const glyph = bakedGlyph(character.charCodeAt(0))
    if (!atlases.has(glyphsNeeded())) atlases.set(glyphsNeeded(), decodeAtlas())
    return { glyph, atlas: atlases.get(glyphsNeeded()) }
  })
  expect([...atlases.keys()]).toEqual([38, 113, CHARACTERS.length])
  const whole = atlases.get(CHARACTERS.length)
  for (const { glyph, atlas } of uses) expect(cellOf(atlas, glyph)).toEqual(cellOf(whole, glyph))

  const hash = createHash('sha256').update(whole).digest('hex')
  expect(hash).toBe('7a2a91cddd42c870c29a70e6940533617727b39f2f3c00b76bd7af2f96b93ac6')
})
