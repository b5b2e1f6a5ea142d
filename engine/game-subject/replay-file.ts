import { isText } from '../base/storage.ts'
import { countText, quote } from '../base/text.ts'
import { MAX_KEYS } from '../simulation/input.ts'
import type { WorldEdit, JournalEntry } from '../simulation/journal.ts'
import { MAX_STEP_TICKS, MAX_TICK_RATE } from '../time/game-clock.ts'

const REPLAY_VERSION = 1
export const MAX_REPLAY_LENGTH = 20_000_000
const FORMAT = 'wirehud-replay'

export interface ReplayFile {
  readonly scene: string
  readonly seed: number
  readonly tickRate: number
  readonly ticks: number
  /** In the order they happened. */
  readonly events: readonly JournalEntry[]
  /** The dump's hash at every 60th tick and at the last, after that tick's edits. */
  readonly hashes: Readonly<Record<string, string>>
  /** For each `trait.field`, a check of 12 bits at every tick, as `packChecks` writes them. */
  readonly fields: Readonly<Record<string, string>>
}

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'

/** Two digits a check. One that comes again n more times is followed by `(n)`. */
export function packChecks(checks: readonly number[]): string {
  let text = ''
  for (let i = 0, end = 0; i < checks.length; i = end) {
    while (end < checks.length && checks[end] === checks[i]) end++
    text += DIGITS[checks[i] >> 6] + DIGITS[checks[i] & 63] + (end - i > 1 ? `(${end - i - 1})` : '')
  }
  return text
}

/** Returns a function that gives one check after another, or null unless the text holds exactly `count`. */
export function checkReader(text: string, count: number): (() => number) | null {
  const runs = [...text.matchAll(/([\w-])([\w-])(?:\((\d{1,6})\))?/gy)]
  const total = (size: (run: RegExpExecArray) => number): number => runs.reduce((sum, run) => sum + size(run), 0)
  if (total((run) => run[0].length) !== text.length || total((run) => 1 + Number(run[3] ?? 0)) !== count) return null
  let next = 0
  let left = 0
  let check = 0
  return () => {
    if (left > 0) {
      left--
      return check
    }
    const [, high, low, more = 0] = runs[next]
    next++
    left = Number(more)
    check = DIGITS.indexOf(high) * 64 + DIGITS.indexOf(low)
    return check
  }
}

export const writeReplay = (file: ReplayFile): string =>
  JSON.stringify({ format: FORMAT, version: REPLAY_VERSION, ...file })

const isWhole = (value: unknown, most: number): boolean =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most
const isTexts = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.values(value).every(isText)

function isEdit(edit: WorldEdit): boolean {
  if (edit?.kind === 'close') return true
  if (!isWhole(edit?.id, 2 ** 31)) return false
  if (edit.kind === 'set') return isText(edit.trait) && isText(edit.field) && 'value' in edit
  if (edit.kind === 'route')
    return edit.points === null || (Array.isArray(edit.points) && edit.points.every(Number.isFinite))
  return edit.kind === 'delete' || (edit.kind === 'add' && isText(edit.trait))
}

function damagedPart({ scene, seed, tickRate, ticks, events, hashes, fields }: ReplayFile): string | undefined {
  const isEvent = (event: JournalEntry, i: number): boolean =>
    isWhole(event?.tick, ticks) &&
    event.tick >= (events[i - 1]?.tick ?? 0) &&
    ('keys' in event
      ? Array.isArray(event.keys) && event.keys.length <= MAX_KEYS && event.keys.every(isText)
      : isEdit(event.edit))
  const sound = {
    scene: () => isText(scene),
    seed: () => typeof seed === 'number' && isWhole(Math.abs(seed), 2 ** 32 - 1),
    tickRate: () => typeof tickRate === 'number' && tickRate > 0 && tickRate <= MAX_TICK_RATE,
    ticks: () => isWhole(ticks, MAX_STEP_TICKS),
    events: () => Array.isArray(events) && events.every(isEvent),
    hashes: () => isTexts(hashes) && isText(hashes[ticks]),
    fields: () =>
      isTexts(fields) &&
      Object.keys(fields).length <= 4096 &&
      Object.values(fields).every((text) => checkReader(text, ticks + 1)),
  }
  return Object.entries(sound).find(([, check]) => !check())?.[0]
}

/** Throws, saying what is wrong with the file, unless all of it can be played. */
export function readReplay(text: string): ReplayFile {
  if (!isText(text)) throw new TypeError(`a replay is the text of its file, got ${quote(text)}`)
  if (text.length > MAX_REPLAY_LENGTH)
    throw new Error(`a replay takes up to ${countText(MAX_REPLAY_LENGTH)} characters`)
  const foreign = 'this is no wirehud replay. "replay save" writes one'
  let file: ReplayFile & { format?: unknown; version: number }
  try {
    // `trim` also takes off a byte order mark.
    file = JSON.parse(text.trim())
  } catch (cause) {
    throw new Error(
      text.includes(FORMAT) ? 'the replay is cut short or damaged: it is not whole JSON. Copy it again' : foreign,
      { cause },
    )
  }
  if (file?.format !== FORMAT) throw new Error(foreign)
  if (file.version > REPLAY_VERSION)
    throw new Error(
      `the replay has version ${file.version}, and this wirehud reads up to ${REPLAY_VERSION}. Update wirehud`,
    )
  const part = file.version === REPLAY_VERSION ? damagedPart(file) : 'version'
  if (part) throw new Error(`the replay is damaged: its "${part}" cannot be read. Save it again`)
  return file
}
