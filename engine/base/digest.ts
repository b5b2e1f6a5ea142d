import { canonical } from './detach.ts'

const double = new Float64Array(1)
const words = new Int32Array(double.buffer)

/** 64 bits, mixed with integer arithmetic alone so that every engine agrees. It is not a cryptographic hash. */
export class Digest {
  low = 0x243f6a88
  high = 0x13198a2e

  word(word: number): void {
    const low = Math.imul(this.low ^ word, 0x85ebca6b)
    const high = Math.imul(this.high + word, 0xc2b2ae35)
    this.low = low ^ (low >>> 15)
    this.high = (high ^ (high >>> 13)) + this.low
    this.high |= 0
  }

  text(text: string): void {
    this.word(text.length)
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i))
  }

  column(column: ArrayLike<unknown>): this {
    for (let i = 0; i < column.length; i++) {
      const value = column[i]
      // NaN has many patterns of bits, and adding 0 turns -0 into 0.
      if (typeof value !== 'number' || Number.isNaN(value)) this.text(canonical(value))
      else {
        double[0] = value + 0
        this.word(words[0])
        this.word(words[1])
      }
    }
    this.word(column.length)
    return this
  }

  get hex(): string {
    return [this.high, this.low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('')
  }
}
