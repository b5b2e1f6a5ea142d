import { nextTask, realNow } from '../../../../engine/time/real-time.ts'

const SLICE_MS = 20

/** Cuts long work into tasks, so that the game goes on drawing between them. */
export class Slices {
  readonly #signal: AbortSignal
  #endMs = realNow() + SLICE_MS

  constructor(signal: AbortSignal) {
    this.#signal = signal
  }

  /** `visit` may add to an array that is being visited. It throws once the signal is aborted. */
  async each<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
    for (const item of items) {
      visit(item)
      if (realNow() > this.#endMs) await this.rest()
    }
  }

  /** Groups of items with equal keys. An item whose key is null is left out. */
  async group<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Promise<Item[][]> {
    const groups = new Map<unknown, Item[]>()
    await this.each(items, (item) => {
      const key = keyOf(item)
      if (key !== null) append(groups, key, item)
    })
    return [...groups.values()]
  }

  async rest(): Promise<void> {
    await nextTask()
    this.#signal.throwIfAborted()
    this.#endMs = realNow() + SLICE_MS
  }
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}
