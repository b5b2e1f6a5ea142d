export interface ReadinessSteps {
  /** Runs once, when the game has drawn and the first waits have settled. Returns whether it changed the picture. */
  loaded(): boolean
  painted(): Promise<void>
  waitFailed(error: unknown): void
}

/** Knows when a picture is worth taking: the game has drawn, its loads have settled, and the URL's steps are painted. */
export class Readiness {
  readonly #steps: ReadinessSteps
  readonly #waits = new Set<Promise<void>>()
  readonly #drawn: Promise<void>
  #markDrawn = (): void => {}
  #ready: Promise<void>
  #pending = false
  #loaded = false
  #disposed = false

  constructor(steps: ReadinessSteps) {
    this.#steps = steps
    this.#drawn = new Promise((resolve) => {
      this.#markDrawn = resolve
    })
    this.#ready = this.#settle()
  }

  get ready(): Promise<void> {
    return this.#ready
  }

  gameDrew(): void {
    this.#markDrawn()
  }

  readonly waitFor = (promise: PromiseLike<unknown>): void => {
    const wait: Promise<void> = Promise.resolve(promise)
      .then(undefined, (error) => this.#steps.waitFailed(error))
      .then(() => void this.#waits.delete(wait))
    this.#waits.add(wait)
    if (!this.#pending) this.#ready = this.#settle()
  }

  dispose(): void {
    this.#disposed = true
    this.#markDrawn()
  }

  async #settle(): Promise<void> {
    this.#pending = true
    await this.#drawn
    do {
      await Promise.all(this.#waits)
      // The game's own reaction to a load may come some promises later, and may add another wait.
      await this.#steps.painted()
      if (this.#waits.size > 0 || this.#loaded || this.#disposed) continue
      this.#loaded = true
      if (!this.#steps.loaded()) continue
      // Timed shapes that ended during the steps are shown for one frame, and gone in the next.
      await this.#steps.painted()
      await this.#steps.painted()
    } while (this.#waits.size > 0)
    this.#pending = false
  }
}
