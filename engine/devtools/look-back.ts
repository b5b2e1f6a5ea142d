// What the timeline of a three.js scene has beyond that of a game on the engine. Its frames are drawn ones, and not ticks.
import type { Timeline } from './capabilities.ts'
import { subjectIfAny } from './current.ts'
import type { Change } from './reports.ts'

export const NOT_KEPT = 'Materials, vertices and GPU simulations are not kept, and show as they are now.'

/** A change to an object, whose `id` is three's. For an exposed value, `row` and `name` are ''. */
export type SceneChange = Change & { readonly row: string; readonly name: string }

/** The reply of `rewind` and `back`. */
export interface WentBack {
  readonly text: string
  readonly data: { tick: number; hash: string; differs: string[] } | { reloads: true; frame: number }
}

export interface LookBack extends Timeline {
  /** What the shown frame took. NaN where that was not measured. */
  readonly shownCost: { readonly frameMs: number; readonly cpuMs: number }
  /** Why less than ten seconds are kept, or ''. */
  readonly shortened: string
  /** Resolves once the canvas shows the scrubbed frame. If it cannot, this ends the scrub and rejects. */
  painted(): Promise<void>
  /** Moves the game itself to a recorded frame. */
  rewindTo(frame: number): Promise<WentBack>
  goBack(frames: number): Promise<WentBack>
}

/** Undefined unless the subject is a three.js scene. */
export function lookBack(): LookBack | undefined {
  const timeline = subjectIfAny()?.timeline
  return timeline && 'rewindTo' in timeline ? (timeline as LookBack) : undefined
}
