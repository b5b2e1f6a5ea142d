/** The last `capacity` samples of one figure. */
export class SampleRing {
  readonly #values: Float64Array
  #next = 0
  length = 0

  constructor(capacity: number) {
    this.#values = new Float64Array(capacity)
  }

  push(value: number): void {
    this.#values[this.#next] = value
    this.#next = (this.#next + 1) % this.#values.length
    if (this.length < this.#values.length) this.length++
  }

  clear(): void {
    this.length = 0
  }

  /** Index 0 is the oldest sample kept. */
  at(index: number): number {
    const capacity = this.#values.length
    return this.#values[(this.#next - this.length + index + capacity) % capacity]
  }

  /** Of the newest `count` samples. NaN while there are none. */
  mean(count: number): number {
    const from = Math.max(0, this.length - count)
    let sum = 0
    for (let i = from; i < this.length; i++) sum += this.at(i)
    return sum / (this.length - from)
  }

  /** Of the newest `count` samples. NaN while there are none. */
  worst(count: number): number {
    let worst = this.length > 0 ? -Infinity : NaN
    for (let i = Math.max(0, this.length - count); i < this.length; i++) worst = Math.max(worst, this.at(i))
    return worst
  }
}
