// The AnimationMixers that have been seen. A game hands over none, and no object points to the one that moves it.
import type { AnimationAction, AnimationMixer } from 'three'

export type Mixer = AnimationMixer & { readonly _actions: readonly AnimationAction[] }

interface Known {
  readonly seen: WeakSet<object>
  references: WeakRef<Mixer>[]
  sweepAt: number
}

const KEY = /* @__PURE__ */ Symbol.for('wirehud.mixers')
const FIRST_SWEEP = 256

/** The copies of wirehud in a page share it. */
function known(): Known {
  const page = globalThis as { [KEY]?: Known }
  page[KEY] ??= { seen: new WeakSet(), references: [], sweepAt: FIRST_SWEEP }
  return page[KEY]
}

/** A revoked proxy, such as an old draft of immer's, throws at any touch. */
function isRevoked(value: object): boolean {
  try {
    Array.isArray(value)
    return false
  } catch {
    return true
  }
}

/** Keeps `value` if it is a mixer, of any copy of three. It runs no getter, and keeps no mixer alive. */
export function noteMixer(value: unknown): void {
  if (typeof value !== 'object' || value === null || isRevoked(value) || !Object.hasOwn(value, '_nActiveActions'))
    return
  const all = known()
  if (all.seen.has(value)) return
  all.seen.add(value)
  all.references.push(new WeakRef(value as Mixer))
  if (all.references.length < all.sweepAt) return
  all.references = all.references.filter((reference) => reference.deref())
  all.sweepAt = Math.max(FIRST_SWEEP, 2 * all.references.length)
}

/** Notes what a property of the game's holds, or the holder itself. */
export function noteMixersIn(holder: unknown, keys: (holder: object) => readonly string[]): void {
  if (typeof holder !== 'object' || holder === null) return
  noteMixer(holder)
  if (isRevoked(holder)) return
  for (const key of keys(holder)) noteMixer(Object.getOwnPropertyDescriptor(holder, key)?.value)
}

export const knownMixers = (): Mixer[] => known().references.flatMap((reference) => reference.deref() ?? [])
