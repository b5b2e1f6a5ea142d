import type { SourcePlace } from '../../../engine/debugger/plugin-link.ts'
import { placeText } from '../../../engine/places/places.ts'

/** `file:line` in up to `length` characters. The folders go first, and then the start of the name. */
export function shortPlaceText(place: SourcePlace, length: number): string {
  const whole = placeText(place)
  if (whole.length <= length) return whole
  const short = whole.slice(whole.lastIndexOf('/') + 1)
  return short.length <= length ? short : `…${short.slice(1 - length)}`
}
