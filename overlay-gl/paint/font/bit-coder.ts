// An adaptive binary entropy coder (rANS). Each bit is coded in a context, and costs less the more often that context
// has had the same bit before. The writer and the reader count alike, so the counts are not stored.

/** A probability is a whole number of 4096ths. */
const SCALE_BITS = 12
const SCALE = 1 << SCALE_BITS
/** The state stays between this and 256 times this, which JavaScript engines hold as a small integer. */
const LOW_STATE = 1 << 22

export interface BitCoder {
  /** A writer stores `bit`, and a reader ignores it. Both return the stored bit. */
  code(context: number, bit: boolean): boolean
}

/** How often each context has had a false bit, and a true one. */
class Counts {
  readonly #counts: Uint32Array

  constructor(contexts: number) {
    this.#counts = new Uint32Array(2 * contexts)
  }

  /** The probability of a true bit, which is never 0 or 1. */
  chance(context: number): number {
    const no = this.#counts[2 * context] + 0.4
    const yes = this.#counts[2 * context + 1] + 0.4
    return 1 + Math.floor(((SCALE - 2) * yes) / (no + yes))
  }

  add(context: number, bit: boolean): void {
    this.#counts[2 * context + (bit ? 1 : 0)]++
  }
}

export class BitWriter implements BitCoder {
  readonly #counts: Counts
  readonly #ranges: { start: number; size: number }[] = []

  constructor(contexts: number) {
    this.#counts = new Counts(contexts)
  }

  code(context: number, bit: boolean): boolean {
    const chance = this.#counts.chance(context)
    this.#ranges.push(bit ? { start: 0, size: chance } : { start: chance, size: SCALE - chance })
    this.#counts.add(context, bit)
    return bit
  }

  /** All the bits, as base64. rANS is a stack, so they go in from the last to the first. */
  finish(): string {
    const bytes: string[] = []
    let state = LOW_STATE
    for (const { start, size } of this.#ranges.toReversed()) {
      for (; state >= (LOW_STATE / SCALE) * 256 * size; state >>= 8) bytes.push(String.fromCharCode(state & 255))
      state = Math.floor(state / size) * SCALE + start + (state % size)
    }
    for (; state > 0; state >>= 8) bytes.push(String.fromCharCode(state & 255))
    return btoa(bytes.reverse().join(''))
  }
}

export class BitReader implements BitCoder {
  readonly #counts: Counts
  readonly #bytes: string
  #next = 0
  #state = 0

  constructor(contexts: number, text: string) {
    this.#counts = new Counts(contexts)
    this.#bytes = atob(text)
  }

  code(context: number): boolean {
    let state = this.#state
    while (state < LOW_STATE) {
      if (this.#next === this.#bytes.length) throw new Error('the coded bits end too soon')
      state = (state << 8) | this.#bytes.charCodeAt(this.#next++)
    }
    const chance = this.#counts.chance(context)
    const slot = state & (SCALE - 1)
    const bit = slot < chance
    this.#state = bit ? chance * (state >> SCALE_BITS) + slot : (SCALE - chance) * (state >> SCALE_BITS) + slot - chance
    this.#counts.add(context, bit)
    return bit
  }
}
