// The form in which atlas.ts holds the glyphs: one column of texels, GLYPH_WIDTH wide, as letters that gzip well.
// A distance field is mostly even slopes, so each texel is predicted from its neighbours and only the errors are kept.
//   A to Z   1 to 26 texels in a row are as predicted
//   b to y   one texel is 1 to 24 levels above its prediction, wrapping round past TOP_LEVEL

export const GLYPH_WIDTH = 21
export const GLYPH_HEIGHT = 48
/** A texel's level is a whole number from 0 up to this. */
export const TOP_LEVEL = 24

const LEVELS = TOP_LEVEL + 1
const LONGEST_RUN = 26
/** The character codes that a run's length and an error are added to. */
const RUN_BASE = 64
const ERROR_BASE = 97

/** Continues the slope of the texels to the left and above. The first row has none, and is predicted blank. */
function predict(levels: Uint8Array, at: number): number {
  if (at <= GLYPH_WIDTH) return 0
  const level = levels[at - 1] + levels[at - GLYPH_WIDTH] - levels[at - GLYPH_WIDTH - 1]
  return Math.max(0, Math.min(level, TOP_LEVEL))
}

/** `levels` holds the texels of each glyph in turn. Only `npm run font` calls this. */
export function encodeGlyphs(levels: Uint8Array): string {
  const errors = Array.from(levels, (level, at) => (level - predict(levels, at) + LEVELS) % LEVELS)
  const letters = errors.map((error) => String.fromCharCode(ERROR_BASE + error)).join('')
  const runs = new RegExp(`a{1,${LONGEST_RUN}}`, 'g')
  return letters.replace(runs, (run) => String.fromCharCode(RUN_BASE + run.length))
}

/** The levels of `count` glyphs in turn. */
export function decodeGlyphs(text: string, count: number): Uint8Array {
  const levels = new Uint8Array(count * GLYPH_WIDTH * GLYPH_HEIGHT)
  let at = 0
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i)
    const isRun = code < ERROR_BASE
    const error = isRun ? 0 : code - ERROR_BASE
    const end = at + (isRun ? code - RUN_BASE : 1)
    for (; at < end; at++) levels[at] = (predict(levels, at) + error) % LEVELS
  }
  return levels
}
