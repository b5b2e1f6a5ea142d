import { canonical, detach, type Detached } from './detach.ts'

export interface Difference<Before, After = Before> {
  /** The top-level keys that differ, sorted. Two values without keys differ in `value`. */
  changed: string[]
  before: Detached<Before>
  after: Detached<After>
}

const hasKeys = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

export function difference<Before, After>(earlier: Before, later: After): Difference<Before, After> {
  const before = detach(earlier)
  const after = detach(later)
  if (!hasKeys(before) || !hasKeys(after) || Array.isArray(before) !== Array.isArray(after))
    return { changed: canonical(before) === canonical(after) ? [] : ['value'], before, after }
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort()
  return { changed: keys.filter((key) => canonical(before[key]) !== canonical(after[key])), before, after }
}
