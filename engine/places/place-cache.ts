import { Signal } from '../base/signal.ts'
import type { RunningPlace, SourcePlace, Sources } from '../debugger/plugin-link.ts'

export const MAX_KEPT_PLACES = 4000
export const MAX_BATCH = 200

interface Entry {
  readonly asked: RunningPlace
  /** Null until the server has answered. */
  place: SourcePlace | null
  state: 'waiting' | 'known' | 'failed'
}

function keyOf(asked: RunningPlace): string {
  if ('code' in asked) return `code ${asked.code}`
  return 'offset' in asked ? `offset ${asked.offset} ${asked.url}` : `line ${asked.line}:${asked.column} ${asked.url}`
}

/** Where running code was written. It asks the dev server for what is read, one batch at a time, and keeps the answers. */
export class PlaceCache {
  /** Emits when `get` may give other answers. */
  readonly changed = new Signal()
  readonly #sources: Pick<Sources, 'locate'>
  readonly #entries = new Map<string, Entry>()
  #asking: Promise<void> | null = null
  /** Counts the reads that found no answer yet. */
  #misses = 0

  constructor(sources: Pick<Sources, 'locate' | 'onChange'>) {
    this.#sources = sources
    sources.onChange((file) => {
      // A request that is under way may have been answered before the change.
      this.#forget(({ place }) => place === null || place.file === file)
      this.changed.emit()
    })
  }

  /** Null where the place is unknown, and until the server has answered. */
  get(asked: RunningPlace): SourcePlace | null {
    const key = keyOf(asked)
    const entry = this.#entries.get(key) ?? this.#add(key, asked)
    if (entry.state === 'waiting') this.#misses++
    return entry.place
  }

  /** What `read` returns once all that it gets is answered. It is no promise if nothing had to be asked. */
  answered<T>(read: () => T): T | Promise<T> {
    this.#forget(({ state }) => state === 'failed')
    return this.#read(read, 3)
  }

  /** A file may change while the server answers, and a second try then asks again. */
  #read<T>(read: () => T, tries: number): T | Promise<T> {
    const before = this.#misses
    const result = read()
    if (this.#misses === before || tries === 0) return result
    return this.#asking!.then(() => this.#read(read, tries - 1))
  }

  #add(key: string, asked: RunningPlace): Entry {
    const entry: Entry = { asked, place: null, state: 'waiting' }
    if (this.#entries.size >= MAX_KEPT_PLACES) this.#entries.delete(this.#entries.keys().next().value!)
    this.#entries.set(key, entry)
    this.#asking ??= Promise.resolve().then(() => this.#askAll())
    return entry
  }

  #forget(test: (entry: Entry) => boolean): void {
    for (const [key, entry] of this.#entries) if (test(entry)) this.#entries.delete(key)
  }

  #nextBatch(): Entry[] {
    return [...this.#entries.values()].filter(({ state }) => state === 'waiting').slice(0, MAX_BATCH)
  }

  async #askAll(): Promise<void> {
    for (let batch = this.#nextBatch(); batch.length > 0; batch = this.#nextBatch()) {
      const places = await this.#sources.locate(batch.map(({ asked }) => asked)).catch(() => null)
      batch.forEach((entry, i) => {
        entry.place = places?.[i] ?? null
        entry.state = places ? 'known' : 'failed'
      })
    }
    this.#asking = null
    this.changed.emit()
  }
}
