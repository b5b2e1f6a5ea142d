// The font is a sixth of the bundle, and gzip leaves it two thirds larger than this model under a range coder does.
// The baking script and the decoder both run it, so they cannot disagree.

export const GLYPH_WIDTH = 21
export const GLYPH_HEIGHT = 48
export const GLYPH_TEXELS = GLYPH_WIDTH * GLYPH_HEIGHT
/** A texel is a whole number up to this. */
export const TOP_LEVEL = 24
/** A chance is a whole number below 2 to this power. */
export const CHANCE_BITS = 16

/** Writes `bit`, or ignores it and reads one, given the chance of a 1. Returns the bit. */
export type CodeBit = (chance: number, bit: boolean) => boolean

const level = (value: number): number => Math.max(0, Math.min(value, TOP_LEVEL))
const edge = (value: number): number => (value === 0 ? 0 : value === TOP_LEVEL ? 2 : 1)
const sign = (by: number): number => (by > 0 ? 1 : by < 0 ? -1 : 0)
/** From 0 to 6. */
const bucket = (by: number): number => 3 + (by < 0 ? (by < -4 ? -3 : by < -1 ? -2 : -1) : by > 4 ? 3 : by > 1 ? 2 : by)

/** Learns the answers to yes-or-no questions. A question that was seldom asked in its fine context leans on its coarse one. */
class Oracle {
  readonly #chances = new Uint16Array(2 ** 18).fill(2 ** (CHANCE_BITS - 1))
  readonly #counts = new Uint8Array(2 ** 18)
  readonly #code: CodeBit

  constructor(code: CodeBit) {
    this.#code = code
  }

  ask(fine: number, coarse: number, bit: boolean): boolean {
    const trust = this.#counts[fine]
    const answer = this.#code(((this.#chances[fine] * trust + this.#chances[coarse] * 3) / (trust + 3)) | 0, bit)
    this.#learn(fine, answer)
    this.#learn(coarse, answer)
    return answer
  }

  #learn(i: number, answer: boolean): void {
    if (this.#counts[i] < 250) this.#counts[i]++
    this.#chances[i] +=
      ((2 * ((answer ? 2 ** CHANCE_BITS - 16 : 16) - this.#chances[i])) / (2 * this.#counts[i] + 1)) | 0
  }
}

/** Codes the row from `start`. `back` is how far before it the glyph's plain letter lies, or 0. */
function codeRow(oracle: Oracle, levels: Uint8Array, start: number, back: number): void {
  for (let at = start; at < start + GLYPH_WIDTH; at++) {
    const left = levels[at - 1]
    const up = levels[at - GLYPH_WIDTH]
    const upLeft = levels[at - GLYPH_WIDTH - 1]
    const copies = back > 0 && levels[at - back - 1] === left && levels[at - back - GLYPH_WIDTH] === up
    const guess = copies ? levels[at - back] : level(left + up - upLeft)
    const down = bucket(level(2 * up - levels[at - 2 * GLYPH_WIDTH]) - guess)
    const across = bucket(level(2 * left - levels[at - 2]) - guess)
    const coarse = (((copies ? 3 : 0) + edge(guess)) * 7 + down) * 3 + edge(up)
    const fine =
      128 + ((coarse * 7 + across) * 3 + sign(levels[at - GLYPH_WIDTH + 1] - up) + 1) * 3 + sign(left - upLeft) + 1

    // Is it the guess? If not, is it above? Then is it 1 away, 2 away, and so on.
    const truth = levels[at]
    let value = guess
    if (!oracle.ask(fine * 32, coarse * 32, truth === guess)) {
      const above = edge(guess) === 1 ? oracle.ask(fine * 32 + 1, coarse * 32 + 1, truth > guess) : guess === 0
      let question = 1
      do value += above ? 1 : -1
      while (edge(value) === 1 && !oracle.ask(fine * 32 + ++question, coarse * 32 + question, value === truth))
    }
    levels[at] = value
  }
}

/** Codes each glyph's texels in turn. When decoding, it fills `given`. */
export function codeGlyphs(characters: string, given: Uint8Array, code: CodeBit): void {
  const oracle = new Oracle(code)
  // A blank glyph comes first, so that every texel has neighbours.
  const levels = new Uint8Array(GLYPH_TEXELS + given.length)
  levels.set(given, GLYPH_TEXELS)
  for (let glyph = 0, repeated = false; glyph < characters.length; glyph++) {
    // An accented letter is mostly its plain letter.
    const plain = characters.indexOf(characters[glyph].normalize('NFD')[0])
    const back = plain < 0 ? 0 : Math.max(glyph - plain, 0) * GLYPH_TEXELS
    for (let row = 0; row < GLYPH_HEIGHT; row++) {
      // Most rows are that letter's, or the same as the row above, and cost one question.
      const start = (glyph + 1) * GLYPH_TEXELS + row * GLYPH_WIDTH
      const from = start - (back || GLYPH_WIDTH)
      let same = true
      for (let i = 0; same && i < GLYPH_WIDTH; i++) same = levels[start + i] === levels[from + i]
      const kind: number = (back ? 2 : 0) + Number(repeated)
      repeated = oracle.ask((128 + row * 4 + kind) * 32 + 31, kind * 32 + 31, same)
      if (repeated) levels.copyWithin(start, from, from + GLYPH_WIDTH)
      else codeRow(oracle, levels, start, back)
    }
  }
  given.set(levels.subarray(GLYPH_TEXELS))
}
