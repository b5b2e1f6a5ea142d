import fc from 'fast-check'
import { expect, test } from 'vitest'
import { encodeGlyphs } from '../../.ci/encode-glyphs.mjs'
import { decodeGlyphs } from '../../overlay-gl/paint/font/baked-font.ts'
import * as model from '../../overlay-gl/paint/font/glyph-model.ts'

test('any glyphs come back from the coder as they went in', () => {
  const runs = fc.array(fc.tuple(fc.nat(model.TOP_LEVEL), fc.nat(300)), { minLength: 1, maxLength: 60 })
  fc.assert(
    fc.property(runs, (list) => {
      const texels = list.flatMap(([value, count]) => Array.from({ length: count + 1 }, () => value))
      const levels = Uint8Array.from({ length: 3 * model.GLYPH_TEXELS }, (_, i) => texels[i % texels.length])
      expect(decodeGlyphs('aéà', encodeGlyphs(model, 'aéà', levels.slice())).join()).toBe(levels.join())
    }),
    { numRuns: 40 },
  )
})
