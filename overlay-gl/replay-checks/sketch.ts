// Three sums over a set of objects: of their hashes, and of those times each half of their keys, modulo a prime.
// Where two sets differ in one object, the sums differ by d, d × a and d × b, which gives away its key (a, b).

/** The largest below 2^20. */
const PRIME = 1_048_573
/** Below this, a sum stays exact when a product is added. */
const EXACT = 2 ** 52
export const SKETCH_WORDS = 4
export const TAGS = 16

export type Sums = readonly [number, number, number]

export interface Key {
  readonly a: number
  readonly b: number
}

/** From 1 to the prime less 1. An object that is absent counts as 0. */
export const toResidue = (hash: number): number => Math.min(1 + (hash >>> 12), PRIME - 1)
export const keyText = ({ a, b }: Key): string => (a * PRIME + b).toString(36)

export class Sketch {
  readonly #sums = new Float64Array(3)

  get sums(): Sums {
    return [this.#sums[0] % PRIME, this.#sums[1] % PRIME, this.#sums[2] % PRIME]
  }

  clear(): void {
    this.#sums.fill(0)
  }

  add(a: number, b: number, hash: number): void {
    const sums = this.#sums
    sums[0] += hash
    sums[1] += a * hash
    sums[2] += b * hash
    if (sums[1] > EXACT) sums[1] %= PRIME
    if (sums[2] > EXACT) sums[2] %= PRIME
  }

  /** Three words hold the low 16 bits of each sum. The fourth holds their high 4 bits, and a tag of 4 bits. */
  write(words: Uint16Array, at: number, tag: number): void {
    let last = tag << 12
    for (let i = 0; i < 3; i++) {
      const sum = this.#sums[i] % PRIME
      words[at + i] = sum
      last |= (sum >> 16) << (4 * i)
    }
    words[at + 3] = last
  }
}

export const readTag = (words: Uint16Array, at: number): number => words[at + 3] >> 12

export function readSums(words: Uint16Array, at: number): Sums {
  const sum = (i: number): number => (words[at + i] | (((words[at + 3] >> (4 * i)) & 15) << 16)) % PRIME
  return [sum(0), sum(1), sum(2)]
}

export function subtract(from: Sums, sums: Sums): Sums {
  const less = (i: number): number => (from[i] - sums[i] + PRIME) % PRIME
  return [less(0), less(1), less(2)]
}

/** By Fermat's little theorem. */
function inverse(value: number): number {
  let result = 1
  let square = value
  for (let power = PRIME - 2; power > 0; power >>= 1) {
    if (power & 1) result = (result * square) % PRIME
    square = (square * square) % PRIME
  }
  return result
}

/** The key of the object that differs, if only one does. Otherwise it is a random key out of 10^12, or null. */
export function soleKey([amount, timesA, timesB]: Sums): Key | null {
  if (amount === 0) return null
  const factor = inverse(amount)
  return { a: (timesA * factor) % PRIME, b: (timesB * factor) % PRIME }
}
