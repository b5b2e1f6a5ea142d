/** Tracks what the stacks from the top and the bottom of the canvas have covered, so that nothing overlaps. */
export class FreeSpace {
  /** The free rows that `measure` found. */
  top = 0
  bottom = 0
  /** Four numbers a claim: left, right, the edge that faces the middle, and 1 if it stacks from the top. */
  readonly #claims: number[] = []
  #length = 0
  #least = 0
  #most = 0

  begin(top: number, bottom: number): void {
    this.#length = 0
    this.#least = top
    this.#most = bottom
  }

  measure(left: number, right: number): void {
    const claims = this.#claims
    this.top = this.#least
    this.bottom = this.#most
    for (let i = 0; i < this.#length; i += 4) {
      if (claims[i] >= right || claims[i + 1] <= left) continue
      if (claims[i + 3]) this.top = Math.max(this.top, claims[i + 2])
      else this.bottom = Math.min(this.bottom, claims[i + 2])
    }
  }

  claim(left: number, right: number, edge: number, fromTop: boolean): void {
    const claims = this.#claims
    claims[this.#length++] = left
    claims[this.#length++] = right
    claims[this.#length++] = edge
    claims[this.#length++] = fromTop ? 1 : 0
  }
}
