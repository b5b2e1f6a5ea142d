import type { Check, PartFormat, Storage, StoredPart } from './storage.ts'

type Fields<Value = unknown> = Record<string, Value>

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const same = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b)
const own = (fields: Fields, key: string): unknown => (Object.hasOwn(fields, key) ? fields[key] : undefined)

/** The fields of `a` that `b` lacks, or holds with another value. */
const differing = (a: Fields, b: Fields): Fields =>
  Object.fromEntries(Object.entries(a).filter(([key, value]) => !same(value, own(b, key))))

/** Passing undefined deletes the field. */
function put(fields: Fields, key: string, value: unknown): void {
  if (value === undefined) delete fields[key]
  // An assignment would take the key "__proto__" for the prototype.
  else Object.defineProperty(fields, key, { value, enumerable: true, configurable: true })
}

/** Makes the change from `before` to `after`, field by field. What has since become a third value stays. */
function redo(now: unknown, before: unknown, after: unknown): unknown {
  if (!isFields(now) || !isFields(after)) return same(now, before) ? after : now
  const was = isFields(before) ? before : {}
  for (const key of Object.keys({ ...was, ...after }))
    put(now, key, redo(own(now, key), own(was, key), own(after, key)))
  return now
}

/** A map whose changes are stored. */
export class StoredMap<Value> {
  readonly entries: Map<string, Value>
  readonly #storage: Storage
  readonly #format: PartFormat<Fields<Value>>

  constructor(storage: Storage, part: StoredPart, checkValue: Check<Value>) {
    this.#storage = storage
    this.#format = {
      part,
      empty: {},
      check: (data): data is Fields<Value> => isFields(data) && Object.values(data).every(checkValue),
      note: (before, after) => [differing(before, after), differing(after, before)],
      redo: (data, note) => (Array.isArray(note) ? (redo(data, note[0], { ...note[1] }) as Fields<Value>) : data),
    }
    this.entries = new Map(Object.entries(storage.read(this.#format) ?? {}))
  }

  /** Passing undefined deletes the key. `batched` is for a value that may change on every frame. */
  set(key: string, value: Value | undefined, batched = false): void {
    if (value === undefined) this.entries.delete(key)
    else this.entries.set(key, value)
    this.#store(key, () => value, batched)
  }

  /** Writes some fields of a value, and keeps those that another tab has stored. */
  assign(key: string, fields: Value & object): void {
    this.entries.set(key, { ...this.entries.get(key), ...fields })
    this.#store(key, (stored) => ({ ...(stored as object), ...fields }), false)
  }

  #store(key: string, next: (stored: unknown) => Value | undefined, batched: boolean): void {
    const change = (data: Fields<Value>): Fields<Value> => {
      put(data, key, next(own(data, key)))
      return data
    }
    this.#storage.update(this.#format, change, batched ? key : undefined)
  }
}
