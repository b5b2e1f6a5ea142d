/** Works through a list a share at a time, and carries on from there at the next call. */
export class Turns {
  readonly #share: number
  #next = 0
  #credit = 0

  constructor(share: number) {
    this.#share = share
  }

  /** Makes the next call visit every item. */
  takeAll(): void {
    this.#credit = Infinity
  }

  /** `visit` returns what an item has cost. An item that costs more than a share is paid for by the calls that follow. */
  take<T>(items: readonly T[], visit: (item: T) => number): void {
    this.#credit += this.#share
    for (let n = 0; n < items.length && this.#credit > 0; n++) {
      this.#next = (this.#next + 1) % items.length
      this.#credit -= visit(items[this.#next])
    }
    this.#credit = Math.min(this.#credit, 0)
  }
}
