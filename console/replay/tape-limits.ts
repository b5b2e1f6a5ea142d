import { countText } from '../../engine/base/text.ts'

/** The most that the recording of a page holds. Each key is worded to follow its number in a message. */
export const TAPE_LIMITS = {
  /** The file goes to a fresh page through `sessionStorage`, which takes about five million. */
  characters: 4_500_000,
  frames: 250_000,
  events: 500_000,
  /** A value is one field of one event. */
  values: 8_000_000,
  'fields and kinds of event': 4096,
  'bytes when unpacked': 24_000_000,
} as const

/** Of one input record. */
export const MAX_FIELDS = 128
/** In the table that names missing objects. */
export const MAX_NAMES = 4096
export const MAX_SETTINGS = 64

export class TapeTooLarge extends Error {}

export function checkLimit(unit: keyof typeof TAPE_LIMITS, count: number): void {
  if (count <= TAPE_LIMITS[unit]) return
  throw new TapeTooLarge(
    `the replay is too large: it has over ${countText(TAPE_LIMITS[unit])} ${unit}. Record a shorter one`,
  )
}
