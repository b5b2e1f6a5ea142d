import type { SourcePlace } from '../debugger/plugin-link.ts'
import { largestPart } from '../profiling/frame-summary.ts'
import type { HitchScript, ScriptOrigin } from '../profiling/hitch-scripts.ts'
import type { Hitch } from '../profiling/hitches.ts'
import { systemPlace } from './entity-places.ts'
import { type Places, placeText } from './places.ts'

/** It has the two places only with the Vite plugin. */
export interface PlacedScript extends HitchScript {
  /** Where the function is written. */
  readonly place?: SourcePlace | null
  /** For a frame or a timer, the game's line that first scheduled it. */
  readonly scheduledAt?: SourcePlace | null
}

export function placedScripts(
  places: Places,
  scripts: readonly (HitchScript & { origin: ScriptOrigin })[],
): PlacedScript[] {
  return scripts.map(({ origin, ...script }) => ({
    ...script,
    place: origin.start && places.isGameCode(origin.start.url) ? places.get(origin.start) : places.ofCode(origin.code),
    scheduledAt: places.ofTrace(origin),
  }))
}

/** The most exact that is known of where a script is. */
export function whereText({ place, scheduledAt, file }: PlacedScript): string {
  if (place) return placeText(place)
  return scheduledAt ? `scheduled at ${placeText(scheduledAt)}` : file
}

/** Where the largest part of a hitch is written, if that is one of the game's systems. */
export function largestPlace(places: Places, hitch: Hitch): SourcePlace | null {
  const { name } = largestPart(hitch)
  const isSystem = hitch.scopes.some((scope) => scope.name === name && scope.kind === 'tick')
  return isSystem ? systemPlace(places, name) : null
}
