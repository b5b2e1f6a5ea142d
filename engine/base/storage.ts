import { errorText } from './text.ts'

/** Each part is one key, `<prefix>.<part>`, which holds `{ "version": 1, "data": … }`. */
const STORAGE_VERSION = 1
export const STORED_PARTS = ['history', 'binds', 'aliases', 'panels', 'variables', 'presets'] as const
export type StoredPart = (typeof STORED_PARTS)[number]

export interface KeyValueStore {
  getItem(key: string): string | null
  setItem(key: string, value: string): void
  removeItem(key: string): void
}

type Check<T> = (data: unknown) => data is T

export const isText = (value: unknown): value is string => typeof value === 'string'

/** Saves data across reloads. It never throws, and never overwrites a value that it could not read. */
export class Storage {
  readonly #open: (() => KeyValueStore) | null
  readonly #prefix: string
  readonly #warn: (text: string) => void
  readonly #problems = new Map<StoredPart, string>()

  /**
   * With no `open`, nothing is read or saved. `warn` is called with all current problems, or '' once there are none.
   */
  constructor(open: (() => KeyValueStore) | null, prefix: string, warn: (text: string) => void) {
    this.#open = open
    this.#prefix = prefix
    this.#warn = warn
  }

  /** Null where nothing is stored, and undefined where it cannot be read. */
  read<T>(part: StoredPart, check: Check<T>): T | null | undefined {
    let text: string | null | undefined
    try {
      text = this.#open?.().getItem(`${this.#prefix}.${part}`)
    } catch {
      return this.#report(
        part,
        'storage is blocked, so nothing outlives a reload. Allow it, or pass { storage: false }',
      )
    }
    if (text === null || text === undefined) return null
    let why = 'cannot be read'
    try {
      const { version, data } = JSON.parse(text) as { version: number; data: unknown }
      if (version === STORAGE_VERSION && check(data)) return data
      if (version > STORAGE_VERSION) why = 'came from a newer wirehud'
    } catch {
      // It is not JSON, which is reported like any other shape.
    }
    return this.#report(part, `the stored ${part} ${why}. They are left as they are until you type: forget ${part}`)
  }

  /** Reads the stored value again before changing it, so that two tabs do not overwrite each other's changes. */
  update<T>(part: StoredPart, check: Check<T>, change: (stored: T | null) => T): void {
    const stored = this.read(part, check)
    if (stored === undefined || !this.#open) return
    const text = JSON.stringify({ version: STORAGE_VERSION, data: change(stored) })
    this.#write(part, (store, key) => store.setItem(key, text))
  }

  forget(part: StoredPart): void {
    this.#write(part, (store, key) => store.removeItem(key))
  }

  #write(part: StoredPart, write: (store: KeyValueStore, key: string) => void): void {
    try {
      if (this.#open) write(this.#open(), `${this.#prefix}.${part}`)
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

/** A map whose changes are stored. */
export class StoredMap<Value> {
  readonly entries: Map<string, Value>
  readonly #storage: Storage
  readonly #part: StoredPart
  readonly #check: Check<Record<string, Value>>

  constructor(storage: Storage, part: StoredPart, checkValue: Check<Value>) {
    this.#storage = storage
    this.#part = part
    this.#check = (data): data is Record<string, Value> =>
      typeof data === 'object' && data !== null && !Array.isArray(data) && Object.values(data).every(checkValue)
    this.entries = new Map(Object.entries(storage.read(part, this.#check) ?? {}))
  }

  /** Passing undefined deletes the key. */
  set(key: string, value: Value | undefined): void {
    const change = (map: Map<string, Value>): Map<string, Value> => {
      if (value === undefined) map.delete(key)
      else map.set(key, value)
      return map
    }
    change(this.entries)
    this.#storage.update(this.#part, this.#check, (stored) =>
      Object.fromEntries(change(new Map(Object.entries(stored ?? {})))),
    )
  }
}
