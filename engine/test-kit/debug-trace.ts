import { checkCount } from '../time/checks.ts'
import { detach, type Detached } from '../base/detach.ts'

export interface TraceEntry<Value> {
  kind: string
  value: Detached<Value>
}

/** A ring of the last events, each copied as it comes. While it is off, `record` does nothing at all. */
export class DebugTrace<Value = unknown, Redacted = Value> {
  readonly #maxEntries: number
  readonly #redactor: ((value: Value) => Redacted) | null
  readonly #callback: ((entry: TraceEntry<Redacted>) => void) | null
  #entries: TraceEntry<Redacted>[] = []
  #enabled: boolean

  /**
   * @param redactor Changes a value before it is copied.
   * @param callback Gets a copy of each entry, once that is in the ring.
   */
  constructor(
    enabled = false,
    maxEntries = 128,
    redactor: ((value: Value) => Redacted) | null = null,
    callback: ((entry: TraceEntry<Redacted>) => void) | null = null,
  ) {
    checkCount('maxEntries', maxEntries)
    this.#enabled = enabled
    this.#maxEntries = maxEntries
    this.#redactor = redactor
    this.#callback = callback
  }

  get enabled(): boolean {
    return this.#enabled
  }

  get count(): number {
    return this.#entries.length
  }

  setEnabled(enabled: boolean): void {
    this.#enabled = enabled
  }

  record(kind: string, value: Value): void {
    if (!this.#enabled) return
    if (typeof kind !== 'string' || !kind) throw new Error('kind must be a name for the event, such as "hit"')
    const entry = { kind, value: detach(this.#redactor ? this.#redactor(value) : (value as unknown as Redacted)) }
    this.#entries.push(entry)
    if (this.#entries.length > this.#maxEntries) this.#entries.shift()
    this.#callback?.(structuredClone(entry))
  }

  /** Copies, oldest first. */
  entries(): TraceEntry<Redacted>[] {
    return structuredClone(this.#entries)
  }

  clear(): void {
    this.#entries = []
  }
}
