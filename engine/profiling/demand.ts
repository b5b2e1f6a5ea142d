/** Measuring goes on for this many frames after a request, so that the reader finds a result when it next looks. */
const LINGER_FRAMES = 60

/** Whether a measurement that costs something is wanted: by what shows it, or by a recent reader. */
export class Demand {
  #held: () => boolean = () => false
  #frames = 0

  readonly want = (): void => {
    this.#frames = LINGER_FRAMES
  }

  /** Has every frame measured for as long as `needed` is true. */
  hold(needed: () => boolean): void {
    this.#held = needed
  }

  /** Whether to measure the frame that is starting. */
  take(): boolean {
    if (this.#frames === 0) return this.#held()
    this.#frames--
    return true
  }
}
