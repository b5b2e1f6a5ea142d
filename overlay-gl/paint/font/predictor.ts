// Predicts bits by logistic regression, and learns from each bit as it goes. The writer and the reader of a text learn
// alike, so no weight is stored. Math.exp differs between browsers, so only arithmetic and square roots are used.

/** A probability is a whole number of 4096ths. */
export const SCALE_BITS = 12
export const SCALE = 1 << SCALE_BITS

const LEARNING_RATE = 0.6
/** Keeps the first steps of a weight from being too long. */
const DAMPING = 0.15
/** Most bits are predicted better than this, and learning from them would only take time. */
const SMALL_ERROR = 0.02

/** A bit is the answer to a question, and is asked in several contexts. It has a weight at each `context + question`. */
export class Predictor {
  readonly #weights: Float32Array
  /** The sum of each weight's squared errors. A weight that has been corrected often moves less. */
  readonly #errors: Float32Array
  #predicted = 0

  constructor(weights: number) {
    this.#weights = new Float32Array(weights)
    this.#errors = new Float32Array(weights)
  }

  /** The probability of a true bit, which is never 0 or 1. */
  chance(contexts: Int32Array, question: number): number {
    let sum = 0
    for (let i = 0; i < contexts.length; i++) sum += this.#weights[contexts[i] + question]
    this.#predicted = 0.5 + (0.5 * sum) / Math.sqrt(4 + sum * sum)
    return 1 + Math.floor((SCALE - 2) * this.#predicted)
  }

  /** Takes the bit that `chance` was last asked about. */
  learn(contexts: Int32Array, question: number, bit: boolean): void {
    const error = (bit ? 1 : 0) - this.#predicted
    if (Math.abs(error) < SMALL_ERROR) return
    for (let i = 0; i < contexts.length; i++) {
      const at = contexts[i] + question
      this.#errors[at] += error * error
      this.#weights[at] += (LEARNING_RATE * error) / Math.sqrt(DAMPING + this.#errors[at])
    }
  }
}
