// The form in which atlas.ts holds the glyphs, without loss: one column of texels, GLYPH_WIDTH wide, entropy coded.
// Each glyph names an earlier one as its model, such as "e" for "é", or the blank glyph that comes before the first.
// A texel is predicted from the model where its neighbours match the model's, and elsewhere from the slope of its
// neighbours. Then one bit for each level, nearest to the prediction first, says whether the texel has that level.
// A row that repeats the one above, as most blank ones do, takes a single bit.
import { type BitCoder, BitReader, BitWriter } from './bit-coder.ts'

export const GLYPH_WIDTH = 21
export const GLYPH_HEIGHT = 48
/** A texel's level is a whole number from 0 up to this. */
export const TOP_LEVEL = 24

const TEXELS = GLYPH_WIDTH * GLYPH_HEIGHT
/** Two neighbourhoods match if their levels differ by no more than this in all. */
const MATCH = 2
/** The kinds of neighbourhood that `codeTexel` tells apart, for each of the two predictions. */
const KINDS = 5 * 5 * 3 * 3 * 3 * 3
/** Each of the first guesses at a level has its own context, and the rest share one. */
const GUESSES = 8
const MODEL_CONTEXT = 2 * KINDS * GUESSES
/** Two contexts for each row of a glyph. */
const ROW_CONTEXTS = MODEL_CONTEXT + 1
const CONTEXTS = ROW_CONTEXTS + 2 * GLYPH_HEIGHT

const clampLevel = (level: number): number => Math.max(0, Math.min(level, TOP_LEVEL))
/** Appends a difference to `kind` as one more digit, which tells sizes apart up to `reach`. */
const digit = (kind: number, difference: number, reach: number): number =>
  kind * (2 * reach + 1) + reach + Math.max(-reach, Math.min(difference, reach))

/** Continues the slope of the texels to the left and above. */
const slopeAt = (levels: Uint8Array, at: number): number =>
  clampLevel(levels[at - 1] + levels[at - GLYPH_WIDTH] - levels[at - GLYPH_WIDTH - 1])

function codeLevel(coder: BitCoder, kind: number, predicted: number, level: number): number {
  const edge = predicted === 0 ? -1 : Number(predicted === TOP_LEVEL)
  const context = digit(kind, edge, 1) * GUESSES
  for (let n = 0; ; n++) {
    const guess = n & 1 ? predicted + ((n + 1) >> 1) : predicted - (n >> 1)
    if (guess < 0 || guess > TOP_LEVEL) continue
    if (coder.code(context + Math.min(n, GUESSES - 1), guess === level)) return guess
  }
}

/** `twin` is the same texel of the model. */
function codeTexel(coder: BitCoder, levels: Uint8Array, at: number, twin: number): number {
  const left = levels[at - 1]
  const up = levels[at - GLYPH_WIDTH]
  const upLeft = levels[at - GLYPH_WIDTH - 1]
  const upRight = levels[at - GLYPH_WIDTH + 1]
  const slope = clampLevel(left + up - upLeft)
  const offLeft = left - levels[twin - 1]
  const offUp = up - levels[twin - GLYPH_WIDTH]
  const offUpLeft = upLeft - levels[twin - GLYPH_WIDTH - 1]
  const offUpRight = upRight - levels[twin - GLYPH_WIDTH + 1]
  const matches = Math.abs(offLeft) + Math.abs(offUp) + Math.abs(offUpLeft) + Math.abs(offUpRight) <= MATCH

  let kind = matches ? 1 : 0
  if (matches) {
    kind = digit(kind, slope - levels[twin], 2)
    kind = digit(kind, offLeft, 2)
    kind = digit(kind, offUp, 1)
  } else {
    kind = digit(kind, clampLevel(2 * left - levels[at - 2]) - slope, 2)
    kind = digit(kind, clampLevel(2 * up - levels[at - 2 * GLYPH_WIDTH]) - slope, 2)
    kind = digit(kind, upRight - up, 1)
  }
  kind = digit(kind, left - upLeft, 1)
  kind = digit(kind, up - upLeft, 1)
  return codeLevel(coder, kind, matches ? levels[twin] : slope, levels[at])
}

function codeRow(coder: BitCoder, levels: Uint8Array, row: number, back: number): void {
  for (let at = row; at < row + GLYPH_WIDTH; at++) levels[at] = codeTexel(coder, levels, at, at - back)
}

function repeatsAbove(levels: Uint8Array, row: number): boolean {
  let x = 0
  while (x < GLYPH_WIDTH && levels[row + x] === levels[row + x - GLYPH_WIDTH]) x++
  return x === GLYPH_WIDTH
}

/** Writes or reads one glyph: how many glyphs back its model is, and then its texels. */
function codeGlyph(coder: BitCoder, levels: Uint8Array, start: number, back: number): void {
  let coded = 0
  for (let bit = 1; bit * TEXELS <= start; bit *= 2) if (coder.code(MODEL_CONTEXT, (back & bit) !== 0)) coded += bit
  let repeats = true
  for (let y = 0; y < GLYPH_HEIGHT; y++) {
    const row = start + y * GLYPH_WIDTH
    repeats = coder.code(ROW_CONTEXTS + 2 * y + Number(repeats), repeatsAbove(levels, row))
    if (repeats) levels.copyWithin(row, row - GLYPH_WIDTH, row)
    else codeRow(coder, levels, row, coded * TEXELS)
  }
}

/** The blank glyph, and a row and a texel before it, so that each texel of a model has neighbours. */
const FIRST = TEXELS + GLYPH_WIDTH + 1

/** How many glyphs back the one is whose slopes bend most like this one's. */
function findModel(levels: Uint8Array, start: number): number {
  const bend = (at: number): number => levels[at] - slopeAt(levels, at)
  const costs = Array.from({ length: Math.floor(start / TEXELS) }, (_, i) => {
    let cost = 0
    for (let at = start; at < start + TEXELS; at++) cost += Math.abs(bend(at) - bend(at - (i + 1) * TEXELS))
    return cost
  })
  return costs.indexOf(Math.min(...costs)) + 1
}

/** `glyphs` holds the texels of each glyph in turn. Only `npm run font` calls this. */
export function encodeGlyphs(glyphs: Uint8Array): string {
  const levels = new Uint8Array(FIRST + glyphs.length)
  levels.set(glyphs, FIRST)
  const writer = new BitWriter(CONTEXTS)
  for (let start = FIRST; start < levels.length; start += TEXELS)
    codeGlyph(writer, levels, start, findModel(levels, start))
  return writer.finish()
}

/** The levels of `count` glyphs in turn. */
export function decodeGlyphs(text: string, count: number): Uint8Array {
  const levels = new Uint8Array(FIRST + count * TEXELS)
  const reader = new BitReader(CONTEXTS, text)
  for (let start = FIRST; start < levels.length; start += TEXELS) codeGlyph(reader, levels, start, 0)
  return levels.subarray(FIRST)
}
