import { TIME_SLACK_SECONDS } from '../time/checks.ts'

export interface Sweepable {
  readonly count: number
  truncate(count: number): void
  move(from: number, to: number): void
  same(a: number, b: number): boolean
}

/** When each entry of one buffer ends, in simulated seconds. */
export class Deadlines {
  readonly #buffer: Sweepable
  readonly ends: number[] = []
  /** Entries below this index have been shown for at least one frame. */
  #shown = 0

  constructor(buffer: Sweepable) {
    this.#buffer = buffer
  }

  /** Sets the end of the entry that was just pushed. */
  add(endSeconds: number): void {
    this.ends[this.#buffer.count - 1] = endSeconds
  }

  /** Call before each frame is painted. Removes what has ended and was shown, and returns how many that was. */
  sweep(nowSeconds: number): number {
    const buffer = this.#buffer
    const ends = this.ends
    const before = buffer.count
    const count = this.#repeatsLastFrame() ? this.#shown : before
    let kept = 0
    for (let i = 0; i < count; i++) {
      if (i < this.#shown && ends[i] <= nowSeconds + TIME_SLACK_SECONDS) continue
      if (kept !== i) {
        buffer.move(i, kept)
        ends[kept] = ends[i]
      }
      kept++
    }
    buffer.truncate(kept)
    this.#shown = kept
    return before - kept
  }

  /**
   * While paused, the game draws the same timed shapes on every frame and none expires. This detects the repeats, so
   * they do not pile up.
   */
  #repeatsLastFrame(): boolean {
    const added = this.#buffer.count - this.#shown
    if (added > this.#shown) return false
    for (let i = this.#shown; i < this.#buffer.count; i++) {
      if (this.ends[i] !== this.ends[i - added] || !this.#buffer.same(i, i - added)) return false
    }
    return true
  }
}
