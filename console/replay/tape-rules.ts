// What each field of a tape may hold. The writer and the reader apply the same rules.
import { isText } from '../../engine/base/storage.ts'
import { isFields } from '../../engine/base/stored-map.ts'
import { isWhole } from '../../engine/game-subject/replay-format.ts'
import { MAX_FIELDS, MAX_NAMES, MAX_SETTINGS } from './tape-limits.ts'
import type { Happening, Tape, TapeEvent } from './tape.ts'

type Rule = (value: unknown) => boolean
type Rules = Readonly<Record<string, Rule>>

const DAY_MS = 86_400_000
/** The range of a `Date`. */
const MAX_DATE_MS = 8.64e15
const MAX_WINDOW_PIXELS = 65_536

const between = (least: number, most: number): Rule => {
  return (value) => typeof value === 'number' && value >= least && value <= most
}
const isCount: Rule = (value) => isWhole(value, 2 ** 31)
const isBoolean: Rule = (value) => typeof value === 'boolean'
const isValue: Rule = (value) => Number.isFinite(value) || isText(value) || isBoolean(value)

function isRecordOf(value: unknown, rule: Rule, mostKeys: number): boolean {
  if (!isFields(value) || Object.hasOwn(value, '__proto__')) return false
  const values = Object.values(value)
  return values.length <= mostKeys && values.every(rule)
}

const brokenRule = (value: object, rules: Rules): string | undefined =>
  Object.keys(rules).find((key) => !rules[key](Reflect.get(value, key)))

const SIZE: Rules = {
  width: between(0, MAX_WINDOW_PIXELS),
  height: between(0, MAX_WINDOW_PIXELS),
  pixelRatio: between(0.01, 100),
}

const HAPPENINGS: Record<Happening['kind'], Rules> = {
  input: { input: (input) => isRecordOf(input, isValue, MAX_FIELDS) && isText(Reflect.get(input as object, 'type')) },
  size: SIZE,
  load: { name: isText, asked: isCount, nth: isCount },
  clock: { paused: isBoolean, speed: between(0, 100) },
  tick: {},
  line: { line: isText },
  note: { source: isText, text: isText },
}

function isEvent(event: TapeEvent, before: TapeEvent | undefined, frames: number): boolean {
  if (!isFields(event) || !Object.hasOwn(HAPPENINGS, event.kind)) return false
  const { frame, turn } = event
  if (!isWhole(frame, frames) || !isCount(turn)) return false
  if (before && (frame < before.frame || (frame === before.frame && turn < before.turn))) return false
  const rules = HAPPENINGS[event.kind]
  // Beside its own fields, it has only a kind, a frame and a turn.
  return Object.keys(event).length === Object.keys(rules).length + 3 && !brokenRule(event, rules)
}

const HEAD: Rules = {
  path: isText,
  seed: (seed) => typeof seed === 'number' && isWhole(Math.abs(seed), Number.MAX_SAFE_INTEGER),
  dateMs: between(-MAX_DATE_MS, MAX_DATE_MS),
  startMs: between(0, MAX_DATE_MS),
  late: isBoolean,
  size: (size) => isFields(size) && !brokenRule(size, SIZE),
  setting: (setting) => isRecordOf(setting, isText, MAX_SETTINGS),
}

/** The name of the first field of the head that breaks its rule. */
export const damagedHeadPart = (head: object): string | undefined => brokenRule(head, HEAD)

export function damagedBodyPart({ frames, events, checks }: Tape): string | undefined {
  const frame = frames.findIndex((length) => !between(0, 30 * DAY_MS)(length))
  if (frame >= 0) return `frames[${frame}]`
  const event = events.findIndex((each, i) => !isEvent(each, events[i - 1], frames.length))
  if (event >= 0) return `events[${event}]`
  return checks.words instanceof Uint16Array && isRecordOf(checks.names, isText, MAX_NAMES) ? undefined : 'checks'
}
