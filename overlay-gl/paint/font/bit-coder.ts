// A binary entropy coder (rANS). A bit costs less the better it was predicted.
import { type Predictor, SCALE, SCALE_BITS } from './predictor.ts'

/** The state stays between this and 256 times this, which JavaScript engines hold as a small integer. */
const LOW_STATE = 1 << 22

export interface BitCoder {
  /** A writer stores `bit`, and a reader ignores it. Both return the stored bit. The rest is for the predictor. */
  code(contexts: Int32Array, question: number, bit: boolean): boolean
}

export class BitWriter implements BitCoder {
  readonly #predictor: Predictor
  readonly #ranges: { start: number; size: number }[] = []

  constructor(predictor: Predictor) {
    this.#predictor = predictor
  }

  code(contexts: Int32Array, question: number, bit: boolean): boolean {
    const chance = this.#predictor.chance(contexts, question)
    this.#ranges.push(bit ? { start: 0, size: chance } : { start: chance, size: SCALE - chance })
    this.#predictor.learn(contexts, question, bit)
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
  readonly #predictor: Predictor
  readonly #bytes: string
  #next = 0
  #state = 0

  constructor(predictor: Predictor, text: string) {
    this.#predictor = predictor
    this.#bytes = atob(text)
  }

  code(contexts: Int32Array, question: number): boolean {
    let state = this.#state
    while (state < LOW_STATE) {
      if (this.#next === this.#bytes.length) throw new Error('the coded bits end too soon')
      state = (state << 8) | this.#bytes.charCodeAt(this.#next++)
    }
    const chance = this.#predictor.chance(contexts, question)
    const slot = state & (SCALE - 1)
    const bit = slot < chance
    this.#state = bit ? chance * (state >> SCALE_BITS) + slot : (SCALE - chance) * (state >> SCALE_BITS) + slot - chance
    this.#predictor.learn(contexts, question, bit)
    return bit
  }
}
