import { errorText } from './text.ts'

/** Each part is one key, `<prefix>.<part>`, which holds `{ "version": 1, "data": … }`. */
const STORAGE_VERSION = 1
export const STORED_PARTS = [
  'history',
  'binds',
  'aliases',
  'panels',
  'variables',
  'presets',
  'breakpoints',
  'breaks',
  'tabs',
] as const
export type StoredPart = (typeof STORED_PARTS)[number]
/** After this long, every tab has seen a note. */
const NOTE_MS = 10_000
/** A run of changes, as from a slider, is written this often. */
const BATCH_MS = 250

export interface KeyValueStore {
  getItem(key: string): string | null
  setItem(key: string, value: string): void
  removeItem(key: string): void
}

export type Check<T> = (data: unknown) => data is T

/** What one part holds. */
export interface PartFormat<T> {
  readonly part: StoredPart
  readonly empty: T
  readonly check: Check<T>
  /** Describes a change, as plain data. */
  note(before: T, after: T): unknown
  /** Makes a noted change again, if the data has lost it. It may write to `data`. */
  redo(data: T, note: unknown): T
}

/** Returns the changed data, and may write to the copy that it is given. */
type Change<T> = (data: T) => T

export const isText = (value: unknown): value is string => typeof value === 'string'

const pack = (data: unknown): string => JSON.stringify({ version: STORAGE_VERSION, data })

const orderOf = (noteKey = ''): number => parseInt(noteKey.split('#').at(-1)!) || 0

/** Text that is not JSON gives no version. */
function unpack(text: string | null): { version?: number; data?: unknown } {
  try {
    return { ...JSON.parse(text!) }
  } catch {
    return {}
  }
}

/**
 * Saves data across reloads. It never throws, and never overwrites a value that it could not read.
 *
 * Each tab has its own copy of `localStorage`, which lags behind the others and cannot be locked, so a write can undo
 * another tab's. Each write therefore also leaves a note under a key of its own, `<prefix>.<part>#<order>.<tab>`. A read
 * makes the noted changes again, and notes are deleted once they are old.
 */
export class Storage {
  readonly #open: (() => KeyValueStore) | null
  readonly #prefix: string
  readonly #warn: (text: string) => void
  readonly #delay: ((ms: number) => Promise<void>) | undefined
  readonly #problems = new Map<StoredPart, string>()
  /** Changes that wait for their batch, or for room. */
  readonly #unsaved = new Map<StoredPart, { format: PartFormat<unknown>; changes: Map<unknown, Change<never>> }>()
  readonly #expiring = new Set<StoredPart>()
  // Through the prototype, so that a recording does not take this call for the game's.
  readonly #tab = (Crypto.prototype.getRandomValues.call(crypto, new Uint32Array(1)) as Uint32Array)[0]
  #order = 0
  #batching = false

  /**
   * With no `open`, nothing is read or saved. `warn` is called with all current problems, or '' once there are none.
   * `delay` waits in real time. Give it for `localStorage`, and not for a store that no other tab shares.
   */
  constructor(
    open: (() => KeyValueStore) | null,
    prefix: string,
    warn: (text: string) => void,
    delay?: (ms: number) => Promise<void>,
  ) {
    this.#open = open
    this.#prefix = prefix
    this.#warn = warn
    this.#delay = delay
  }

  /** Undefined where it cannot be read. */
  read<T>(format: PartFormat<T>): T | undefined {
    const { part, check } = format
    let text: string | null | undefined
    try {
      text = this.#open?.().getItem(this.#keyOf(part))
    } catch {
      return this.#report(
        part,
        'storage is blocked, so nothing outlives a reload. Allow it, or pass { storage: false }',
      )
    }
    if (text === null || text === undefined) return format.empty
    const { version = 0, data } = unpack(text)
    if (version === STORAGE_VERSION && check(data)) {
      const redone = this.#redoNotes(format, data)
      return check(redone) ? redone : (unpack(text).data as T)
    }
    const why = version > STORAGE_VERSION ? 'came from a newer wirehud' : 'cannot be read'
    return this.#report(part, `the stored ${part} ${why}. They are left as they are until you type: forget ${part}`)
  }

  /**
   * Changes what is stored now. Changes with a `batchKey` that closely follow each other are written together, and only
   * the last of each key.
   */
  update<T>(format: PartFormat<T>, change: Change<T>, batchKey?: string): void {
    if (!this.#open) return
    const changes = this.#unsaved.get(format.part)?.changes ?? new Map()
    this.#unsaved.set(format.part, { format, changes: changes.set(batchKey ?? change, change) })
    if (batchKey && this.#batching) return
    this.flush()
    if (batchKey) void this.#batch()
  }

  /** Writes the changes that are waiting. */
  readonly flush = (): void => {
    for (const { format } of this.#unsaved.values()) this.#save(format)
  }

  forget(part: StoredPart): void {
    this.#unsaved.delete(part)
    this.#write(part, (store, key) => {
      for (const each of [...this.#noteKeys(part), key]) store.removeItem(each)
    })
  }

  async #batch(): Promise<void> {
    this.#batching = true
    globalThis.addEventListener?.('pagehide', this.flush)
    await this.#delay?.(BATCH_MS)
    globalThis.removeEventListener?.('pagehide', this.flush)
    this.#batching = false
    this.flush()
  }

  /** Writes a part with its noted and its unsaved changes, and then deletes the `expired` notes. */
  #save<T>(format: PartFormat<T>, expired: readonly string[] = []): void {
    const { part } = format
    const before = this.read(format)
    if (before === undefined) return
    const changes = [...(this.#unsaved.get(part)?.changes.values() ?? [])] as unknown as Change<T>[]
    this.#write(part, (store, key) => {
      const stored = store.getItem(key)
      const notes = this.#noteKeys(part)
      const after = changes.reduce<T>((data, change) => change(data), structuredClone(before))
      const text = pack(after)
      if (text !== (stored ?? pack(format.empty))) store.setItem(key, text)
      this.#unsaved.delete(part)
      // Notes do not outlive their part.
      for (const note of stored === null ? notes : expired) store.removeItem(note)
      if (!this.#delay || text === pack(before)) return
      this.#order = 1 + Math.max(this.#order, orderOf(notes.at(-1)))
      try {
        store.setItem(`${key}#${this.#order}.${this.#tab}`, pack(format.note(before, after)))
      } catch {
        // The change itself is stored, and the earlier notes could undo it.
        for (const note of notes) store.removeItem(note)
      }
      void this.#expireNotes(format)
    })
  }

  #redoNotes<T>(format: PartFormat<T>, stored: T): T {
    let data = stored
    for (const key of this.#noteKeys(format.part)) {
      const note = unpack(this.#open!().getItem(key))
      if (note.version === STORAGE_VERSION) data = format.redo(data, note.data)
    }
    void this.#expireNotes(format)
    return data
  }

  async #expireNotes<T>(format: PartFormat<T>): Promise<void> {
    const { part } = format
    const notes = this.#expiring.has(part) ? [] : this.#noteKeys(part)
    if (notes.length === 0) return
    this.#expiring.add(part)
    await this.#delay!(NOTE_MS)
    this.#save(format, notes)
    this.#expiring.delete(part)
    // This starts the wait for the notes that came since.
    this.read(format)
  }

  /** Oldest first. */
  #noteKeys(part: StoredPart): string[] {
    const prefix = `${this.#keyOf(part)}#`
    const keys = this.#open && this.#delay ? Object.keys(this.#open()).filter((key) => key.startsWith(prefix)) : []
    return keys.sort((a, b) => orderOf(a) - orderOf(b))
  }

  #keyOf(part: StoredPart): string {
    return `${this.#prefix}.${part}`
  }

  #write(part: StoredPart, write: (store: KeyValueStore, key: string) => void): void {
    try {
      if (this.#open) write(this.#open(), this.#keyOf(part))
      this.#report(part, '')
    } catch (error) {
      const full = (error as Error | undefined)?.name === 'QuotaExceededError'
      this.#report(part, `the ${part} could not be stored: ${full ? "this site's storage is full" : errorText(error)}`)
    }
  }

  #report(part: StoredPart, problem: string): undefined {
    if ((this.#problems.get(part) ?? '') === problem) return
    this.#problems.set(part, problem)
    this.#warn([...new Set(this.#problems.values())].filter(Boolean).join('\n'))
  }
}
