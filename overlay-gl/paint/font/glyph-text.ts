// The form in which atlas.ts holds the glyphs, without loss: one column of texels, GLYPH_WIDTH wide, entropy coded.
// Each glyph names an earlier one as its model, such as "e" for "é", or the blank glyph that comes before the first.
// A texel is predicted from the model where its neighbours match the model's, and elsewhere from the slope of its
// neighbours. Then one bit for each level, nearest to the prediction first, says whether the texel has that level.
// The likelihood of each bit comes from several clues, which are different views of the neighbours.
// A row that repeats the one above, as most blank ones do, takes a single bit.
import { type BitCoder, BitReader, BitWriter } from './bit-coder.ts'
import { Predictor } from './predictor.ts'

export const GLYPH_WIDTH = 21
export const GLYPH_HEIGHT = 48
/** A texel's level is a whole number from 0 up to this. */
export const TOP_LEVEL = 24

const TEXELS = GLYPH_WIDTH * GLYPH_HEIGHT
/** Two neighbourhoods match if their levels differ by no more than this in all. */
const MATCH = 2
const CLUES = 6
/** The most kinds of neighbourhood that one clue tells apart. */
const KINDS = 25 * 13 * 13
/** A kind has a weight for each level near its base level. A level far from it is rare, and shares another's weight. */
const WEIGHTS_PER_KIND = 16
/** The first weights are for the choice of a model, and two for each row of a glyph. */
const MODEL_CONTEXT = /* @__PURE__ */ Int32Array.of(0)
const ROW_CONTEXT = /* @__PURE__ */ Int32Array.of(1)
const FIRST_CLUE = 1 + 2 * GLYPH_HEIGHT + TOP_LEVEL
const WEIGHTS = FIRST_CLUE + CLUES * KINDS * WEIGHTS_PER_KIND + TOP_LEVEL

/** The contexts of the texel that is being coded. */
const clues = /* @__PURE__ */ new Int32Array(CLUES)

function setClue(clue: number, kind: number, baseLevel: number): void {
  clues[clue] = FIRST_CLUE + (clue * KINDS + kind) * WEIGHTS_PER_KIND - baseLevel
}

const clampLevel = (level: number): number => Math.max(0, Math.min(level, TOP_LEVEL))
/** Appends a difference to `kind` as one more digit, which tells sizes apart up to `reach`. */
const digit = (kind: number, difference: number, reach: number): number =>
  kind * (2 * reach + 1) + reach + Math.max(-reach, Math.min(difference, reach))
/** Appends two differences between neighbours, which a distance field keeps within 6 levels. */
const slopes = (kind: number, first: number, second: number): number => digit(digit(kind, first, 6), second, 6)

/** Continues the slope of the texels to the left and above. */
const slopeAt = (levels: Uint8Array, at: number): number =>
  clampLevel(levels[at - 1] + levels[at - GLYPH_WIDTH] - levels[at - GLYPH_WIDTH - 1])

function codeLevel(coder: BitCoder, predicted: number, level: number): number {
  for (let n = 0; ; n++) {
    const guess = n & 1 ? predicted + ((n + 1) >> 1) : predicted - (n >> 1)
    if (guess < 0 || guess > TOP_LEVEL) continue
    if (coder.code(clues, guess, guess === level)) return guess
  }
}

/** `twin` is the same texel of the model. */
function codeTexel(coder: BitCoder, levels: Uint8Array, at: number, twin: number): number {
  const left = levels[at - 1]
  const up = levels[at - GLYPH_WIDTH]
  const upLeft = levels[at - GLYPH_WIDTH - 1]
  const upRight = levels[at - GLYPH_WIDTH + 1]
  const farLeft = levels[at - 2]
  const farUp = levels[at - 2 * GLYPH_WIDTH]
  const slope = clampLevel(left + up - upLeft)
  const offLeft = left - levels[twin - 1]
  const offUp = up - levels[twin - GLYPH_WIDTH]
  const offUpLeft = upLeft - levels[twin - GLYPH_WIDTH - 1]
  const offUpRight = upRight - levels[twin - GLYPH_WIDTH + 1]
  const mismatch = Math.abs(offLeft) + Math.abs(offUp) + Math.abs(offUpLeft) + Math.abs(offUpRight)
  const matches = mismatch <= MATCH
  const predicted = matches ? levels[twin] : slope

  let kind = matches ? 1 : 0
  if (matches) {
    kind = digit(kind, slope - levels[twin], 2)
    kind = digit(kind, offLeft, 2)
    kind = digit(kind, offUp, 1)
  } else {
    kind = digit(kind, clampLevel(2 * left - farLeft) - slope, 2)
    kind = digit(kind, clampLevel(2 * up - farUp) - slope, 2)
    kind = digit(kind, upRight - up, 1)
  }
  kind = digit(kind, left - upLeft, 1)
  kind = digit(kind, up - upLeft, 1)
  kind = digit(kind, predicted === 0 ? -1 : Number(predicted === TOP_LEVEL), 1)

  setClue(0, kind, predicted)
  setClue(1, slopes(digit(0, left - upLeft, 6), up - upLeft, upRight - up), up)
  setClue(2, slopes(left, left - farLeft, up - left), left)
  setClue(3, slopes(up, up - farUp, upRight - levels[at - 2 * GLYPH_WIDTH + 1]), up)
  setClue(4, slopes(0, upRight - up, levels[at - GLYPH_WIDTH + 2] - upRight), up)
  setClue(5, slopes(Math.min(mismatch, 6), offLeft, offUp), levels[twin])
  return codeLevel(coder, predicted, levels[at])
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
  for (let bit = 1; bit * TEXELS <= start; bit *= 2) if (coder.code(MODEL_CONTEXT, 0, (back & bit) !== 0)) coded += bit
  let repeats = true
  for (let y = 0; y < GLYPH_HEIGHT; y++) {
    const row = start + y * GLYPH_WIDTH
    repeats = coder.code(ROW_CONTEXT, 2 * y + Number(repeats), repeatsAbove(levels, row))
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
  const writer = new BitWriter(new Predictor(WEIGHTS))
  for (let start = FIRST; start < levels.length; start += TEXELS)
    codeGlyph(writer, levels, start, findModel(levels, start))
  return writer.finish()
}

/** The levels of `count` glyphs in turn. */
export function decodeGlyphs(text: string, count: number): Uint8Array {
  const levels = new Uint8Array(FIRST + count * TEXELS)
  const reader = new BitReader(new Predictor(WEIGHTS), text)
  for (let start = FIRST; start < levels.length; start += TEXELS) codeGlyph(reader, levels, start, 0)
  return levels.subarray(FIRST)
}
