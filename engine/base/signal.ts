/** An event with no data. It lets a part tell others of a change without knowing who they are. */
export class Signal {
  #listeners: readonly (() => void)[] = []

  readonly emit = (): void => {
    const listeners = this.#listeners
    for (let i = 0; i < listeners.length; i++) listeners[i]()
  }

  /** Returns the undo. */
  listen(listener: () => void): () => void {
    this.#listeners = [...this.#listeners, listener]
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== listener)
    }
  }
}
