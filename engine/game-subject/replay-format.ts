// What the engine's replays (versions 1 and 2) have in common with the recordings of a page (version 3).
import { jsonWeightProblem } from './json-weight.ts'

export const FORMAT = 'wirehud-replay'
export const PAGE_VERSION = 3

export const isWhole = (value: unknown, most: number): boolean =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most

export const damaged = (part: string, cause?: unknown): Error =>
  new Error(`the replay is damaged: its "${part}" cannot be read. Save it again`, { cause })

/** Throws unless the text is whole JSON in our format, and not of a newer version. No other field is checked. */
export function parseReplay(text: string, mostKeys: number): { version: unknown } {
  const foreign = 'this is no wirehud replay. "replay save" writes one'
  if (!text.includes(FORMAT)) throw new Error(foreign)
  const heavy = jsonWeightProblem(text, mostKeys)
  if (heavy) throw new Error(`the replay is damaged or too large: ${heavy}. Save it again`)
  let file: { format?: unknown; version: unknown } | null
  try {
    // `trim` also takes off a byte order mark.
    file = JSON.parse(text.trim())
  } catch (cause) {
    throw new Error('the replay is cut short or damaged: it is not whole JSON. Copy it again', { cause })
  }
  if (file?.format !== FORMAT) throw new Error(foreign)
  if (typeof file.version === 'number' && file.version > PAGE_VERSION)
    throw new Error(
      `the replay has version ${file.version}, and this wirehud reads up to ${PAGE_VERSION}. Update wirehud`,
    )
  return file
}
