import { realNow } from '../../time/real-time.ts'
import type { LinkStats } from '../room-link.ts'

const WINDOW_MS = 1000

/** What was added in the last second. */
class LastSecond<Item> {
  readonly #entries: { readonly at: number; readonly item: Item }[] = []

  get items(): Item[] {
    this.#forgetOld()
    return this.#entries.map(({ item }) => item)
  }

  add(item: Item): void {
    this.#forgetOld()
    this.#entries.push({ at: realNow(), item })
  }

  #forgetOld(): void {
    const oldest = realNow() - WINDOW_MS
    while (this.#entries.length > 0 && this.#entries[0].at <= oldest) this.#entries.shift()
  }
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0)

/** Measures a link. */
export class Traffic {
  readonly bytesIn = new LastSecond<number>()
  readonly bytesOut = new LastSecond<number>()
  readonly #updates = new LastSecond<ReadonlyMap<string, number>>()
  #updatedAt: number | null = null

  addUpdate(costs: ReadonlyMap<string, number>): void {
    this.#updates.add(costs)
    this.#updatedAt = realNow()
  }

  stats(): Omit<LinkStats, 'roundTripMs'> {
    const updates = this.#updates.items
    const byTrait = new Map<string, number>()
    for (const costs of updates) for (const [name, bytes] of costs) byTrait.set(name, (byTrait.get(name) ?? 0) + bytes)
    return {
      updateAgeMs: this.#updatedAt === null ? null : realNow() - this.#updatedAt,
      updatesPerSecond: updates.length,
      bytesInPerSecond: sum(this.bytesIn.items),
      bytesOutPerSecond: sum(this.bytesOut.items),
      traits: [...byTrait]
        .map(([name, bytesPerSecond]) => ({ name, bytesPerSecond }))
        .sort((a, b) => b.bytesPerSecond - a.bytesPerSecond),
    }
  }
}
