/** A name that is worked out anew on each frame must not fill the memory. */
const MAX_NAMES = 64

/**
 * The things that an expression asked for and has never found. They read as undefined, since they may come later. But
 * they may also be misspelt, so a reply names them.
 */
export class Absences {
  /** Null once it has been found. */
  readonly #names = new Map<string, (() => string) | null>()

  found(name: string): void {
    if (this.#names.has(name) || this.#names.size < MAX_NAMES) this.#names.set(name, null)
  }

  missed(name: string, explain: () => string): void {
    if (!this.#names.has(name) && this.#names.size < MAX_NAMES) this.#names.set(name, explain)
  }

  /** A sentence on each of the first few, or ''. */
  get note(): string {
    const missing = [...this.#names.values()].filter((explain) => explain !== null)
    return missing
      .slice(0, 3)
      .map((explain) => explain())
      .join(' ')
  }
}
