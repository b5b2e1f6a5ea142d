// The names from `hud.expose` and the physics counts: read now, copied for a recorded frame, or read from such a copy.
import { errorText, quote } from '../base/text.ts'
import { muted } from '../debugger/muted.ts'
import { overlayLink } from '../devtools/current.ts'
import type { Absences } from '../expressions/absences.ts'
import { gameValue, type ObjectViewer } from '../expressions/game-value.ts'
import { type CopyLimits, plainCopy } from '../expressions/plain-copy.ts'
import { ComputedView, noSuchField } from '../expressions/view.ts'
import { COUNT_NAMES, PhysicsCounts, RECORDED_COUNTS_RULE, worldsIn } from './physics-counts.ts'

type Values = Readonly<Record<string, unknown>>

const RECORDED_LIMITS: CopyLimits = { items: 64, values: 256, characters: 1000 }
const NOTHING_EXPOSED = new Map<string, () => unknown>()

/** Each of these stands for a value that could not be read. */
const failures = new WeakSet<object>()
const countRecords = new WeakSet<object>()

const exposed = (): ReadonlyMap<string, () => unknown> => overlayLink()?.gameState?.exposed ?? NOTHING_EXPOSED

export const exposedNames = (): string[] => [...exposed().keys()]

function readExposed(name: string, read: () => unknown): unknown {
  try {
    return muted(read)
  } catch (cause) {
    throw new Error(`the reader of ${quote(name)} threw: ${errorText(cause)}`, { cause })
  }
}

function orFailure(read: () => unknown): unknown {
  try {
    return read()
  } catch (error) {
    const failure = { error: errorText(error) }
    failures.add(failure)
    return failure
  }
}

function unlessFailure(value: unknown): unknown {
  if (failures.has(value as object)) throw new Error((value as { error: string }).error)
  return value
}

function recordCounts(): object | undefined {
  const worlds = worldsIn(overlayLink()?.gameState?.physics)
  if (worlds.length === 0) return undefined
  const counts = new PhysicsCounts(worlds).recorded()
  countRecords.add(counts)
  return counts
}

/** Bounded copies of the exposed values, and the counts under `physics`. What could not be read is `{ error }`. */
export function presentValues(): Record<string, unknown> {
  const entries: [string, unknown][] = []
  const counts = orFailure(recordCounts)
  if (counts) entries.push(['physics', counts])
  for (const [name, read] of exposed())
    entries.push([name, orFailure(() => plainCopy(readExposed(name, read), RECORDED_LIMITS))])
  return Object.fromEntries(entries)
}

/** The two parts of what `presentValues` gave. */
export function splitValues(values: Values): { exposed?: Values; physics?: Values } {
  const { physics, ...others } = values
  const counted = countRecords.has(physics as object)
  const names = counted ? others : values
  return {
    ...(Object.keys(names).length > 0 && { exposed: names }),
    ...(counted && { physics: physics as Values }),
  }
}

/** `recorded` is null for the present. A name that was not exposed at that moment is undefined. */
export function exposedValue(name: string, recorded: Values | null, view: ObjectViewer, absences: Absences): unknown {
  const read = exposed().get(name)
  if (recorded ? !Object.hasOwn(recorded, name) : !read) {
    absences.missed(name, () => `${quote(name)} is not exposed now.`)
    return undefined
  }
  absences.found(name)
  return gameValue(recorded ? unlessFailure(recorded[name]) : readExposed(name, read!), view)
}

/** `recorded` is null for the present. With no world it is undefined, since a game may still be loading Rapier. */
export function physicsValue(recorded: Values | null, absences: Absences): unknown {
  const worlds = recorded ? [] : worldsIn(overlayLink()?.gameState?.physics)
  const counts = unlessFailure(recorded?.physics) as Values | undefined
  if (worlds.length === 0 && !counts) {
    absences.missed('physics', () => 'There is no physics world. Call hud.physics(world).')
    return undefined
  }
  absences.found('physics')
  if (!counts) return new PhysicsCounts(worlds)
  const count = (key: string): unknown => {
    if (!COUNT_NAMES.includes(key)) throw noSuchField(key, COUNT_NAMES)
    if (Object.hasOwn(counts, key)) return counts[key]
    throw new Error(`this recorded frame did not keep physics.${key}. ${RECORDED_COUNTS_RULE}`)
  }
  return new ComputedView(count, () => ({ ...counts }))
}
