/** Ties scheduled work to a lifetime. Work scheduled before a `dispose` never runs, even after a `revive`. */
export class ScheduleOwner {
  #generation = 0
  #disposed = false

  get generation(): number {
    return this.#generation
  }

  get disposed(): boolean {
    return this.#disposed
  }

  dispose(): void {
    if (this.#disposed) return
    this.#disposed = true
    this.#generation++
  }

  /** Starts a new life, as when an object comes back out of a pool. */
  revive(): void {
    if (!this.#disposed) throw new Error('revive() needs a disposed owner: call dispose() first')
    this.#disposed = false
    this.#generation++
  }

  /** @internal Returns a function that puts it back as it is now. */
  save(): () => void {
    const generation = this.#generation
    const disposed = this.#disposed
    return () => {
      this.#generation = generation
      this.#disposed = disposed
    }
  }
}
