const KEEP_FRAMES = 120

/** A cache that frees what has not been used for a while, since a game may make new materials and meshes all the time. */
export class RecentlyUsed<Key, Value> {
  readonly #entries = new Map<Key, { value: Value; usedIn: number }>()
  readonly #free: (value: Value) => void
  #frame = 0

  constructor(free: (value: Value) => void) {
    this.#free = free
  }

  get(key: Key): Value | undefined {
    const entry = this.#entries.get(key)
    if (entry) entry.usedIn = this.#frame
    return entry?.value
  }

  /** For a key that it does not have. */
  add(key: Key, value: Value): Value {
    this.#entries.set(key, { value, usedIn: this.#frame })
    return value
  }

  frameEnded(): void {
    this.#frame++
    if (this.#frame % KEEP_FRAMES === 0) this.#freeBefore(this.#frame - KEEP_FRAMES)
  }

  clear(): void {
    this.#freeBefore(Infinity)
  }

  #freeBefore(frame: number): void {
    for (const [key, { value, usedIn }] of this.#entries) {
      if (usedIn >= frame) continue
      this.#entries.delete(key)
      this.#free(value)
    }
  }
}
