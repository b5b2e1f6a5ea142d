type Undo = () => void

/**
 * Pairs things that come and go, such as overlays, with code that waits for them. It does not matter which side comes
 * first: each `use` runs at once for what is there, and later for what arrives. Its undo runs when either side leaves.
 */
export class Rendezvous<T> {
  readonly #offered = new Set<T>()
  /** For each user, the undo of its use of each offered thing. */
  readonly #users = new Set<{ use: (thing: T) => Undo; undos: Map<T, Undo> }>()

  /** What is on offer, oldest first. */
  get all(): T[] {
    return [...this.#offered]
  }

  offer(thing: T): Undo {
    this.#offered.add(thing)
    // A use may add another user, which then finds the thing by itself.
    for (const { use, undos } of Array.from(this.#users)) undos.set(thing, use(thing))
    return () => {
      this.#offered.delete(thing)
      for (const { undos } of this.#users) {
        const undo = undos.get(thing)
        undos.delete(thing)
        undo?.()
      }
    }
  }

  use(use: (thing: T) => Undo): Undo {
    const user = { use, undos: new Map(this.all.map((thing) => [thing, use(thing)])) }
    this.#users.add(user)
    return () => {
      if (!this.#users.delete(user)) return
      for (const undo of user.undos.values()) undo()
    }
  }
}
