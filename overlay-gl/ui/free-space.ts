// A claim is four numbers, at these offsets.
const CLAIM_LENGTH = 4
const LEFT = 0
const RIGHT = 1
/** The y of the edge that faces the middle of the canvas. */
const EDGE = 2
/** 1 if it stacks from the top, and 0 if from the bottom. */
const FROM_TOP = 3

/** Tracks what the stacks from the top and the bottom of the canvas have covered, so that nothing overlaps. */
export class FreeSpace {
  /** The free range of y that `measure` found. */
  top = 0
  bottom = 0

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
    for (let i = 0; i < this.#length; i += CLAIM_LENGTH) {
      if (claims[i + LEFT] >= right || claims[i + RIGHT] <= left) continue
      if (claims[i + FROM_TOP]) this.top = Math.max(this.top, claims[i + EDGE])
      else this.bottom = Math.min(this.bottom, claims[i + EDGE])
    }
  }

  claim(left: number, right: number, edge: number, fromTop: boolean): void {
    const claims = this.#claims
    const i = this.#length
    claims[i + LEFT] = left
    claims[i + RIGHT] = right
    claims[i + EDGE] = edge
    claims[i + FROM_TOP] = fromTop ? 1 : 0
    this.#length += CLAIM_LENGTH
  }
}
