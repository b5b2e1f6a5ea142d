import { didYouMean, MAX_SUGGESTED_FROM } from '../base/suggest.ts'
import { quote } from '../base/text.ts'

const MAX_LISTED_FIELDS = 16

/**
 * Something with fields, which is read only as far as an expression goes into it. Whatever belongs to the game reaches
 * the interpreter inside a view, so any other object there is plain data of our own.
 */
export abstract class View {
  /** Throws for a name that it cannot have. */
  abstract field(key: string): unknown

  /** All of it, as plain data. */
  abstract whole(): unknown

  /** What `==` compares. */
  get identity(): unknown {
    return this
  }

  /** What `min`, `max`, `sum` and `finite` go over. */
  items(): unknown[] {
    return [this]
  }

  /** What `distance` measures from: plain data with x, y and z. */
  place(): unknown {
    return this.whole()
  }
}

/** A view whose fields are worked out by one function, and the whole by another. */
export class ComputedView extends View {
  readonly field: (key: string) => unknown
  readonly whole: () => unknown

  constructor(field: (key: string) => unknown, whole: () => unknown) {
    super()
    this.field = field
    this.whole = whole
  }
}

export function noSuchField(key: string, keys: readonly string[]): Error {
  const advice = didYouMean(key, keys.slice(0, MAX_SUGGESTED_FROM))
  const listed = keys.slice(0, MAX_LISTED_FIELDS).join(', ') || 'none'
  return new Error(`there is no field ${quote(key)}.${advice || ` There are: ${listed}`}`)
}

export function notKept(what: string): Error {
  return new Error(`a recorded frame does not keep ${what}. Name the value with hud.expose to have it recorded`)
}

/** A field of something absent is absent too. A name that nothing could have is a mistake. */
export function member(value: unknown, key: string): unknown {
  if (value === undefined || value === null) return undefined
  if (value instanceof View) return value.field(key)
  if (Object.hasOwn(Object(value), key)) return (value as Record<string, unknown>)[key]
  if (Array.isArray(value) && /^\d+$/.test(key)) return undefined
  throw noSuchField(key, Object.keys(Object(value)))
}

export function wholeOf(value: unknown): unknown {
  if (value instanceof View) return value.whole()
  return Array.isArray(value) ? value.map(wholeOf) : value
}
