import { toJson } from '../base/detach.ts'
import { isText } from '../base/storage.ts'
import { isFields } from '../base/stored-map.ts'
import { countText, quote } from '../base/text.ts'
import { MAX_KEYS } from '../simulation/input.ts'
import type { WorldEdit, JournalEntry } from '../simulation/journal.ts'
import { MAX_STEP_TICKS, MAX_TICK_RATE } from '../time/game-clock.ts'
import { jsonWeightProblem } from './json-weight.ts'
import { checkReader } from './replay-checks.ts'
import { damaged, FORMAT, isWhole, PAGE_VERSION, parseReplay } from './replay-format.ts'

/** Version 2 adds the edits that an undo makes. A file without them is written as version 1, which older releases play. */
const REPLAY_VERSION = 2
const UNDO_EDITS = ['restore', 'remove']
/** Some 470 fields that change on each of 100,000 ticks. Reading it takes twice this in memory. */
export const MAX_REPLAY_LENGTH = 96_000_000
const MAX_FIELDS = 16_384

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

const isTexts = (value: unknown): boolean => isFields(value) && Object.values(value).every(isText)

function isEdit(edit: WorldEdit): boolean {
  if (edit?.kind === 'close') return true
  if (!isWhole(edit?.id, 2 ** 31)) return false
  if (edit.kind === 'set') return isText(edit.trait) && isText(edit.field) && 'value' in edit
  if (edit.kind === 'route')
    return edit.points === null || (Array.isArray(edit.points) && edit.points.every(Number.isFinite))
  if (edit.kind === 'add' || edit.kind === 'remove') return isText(edit.trait)
  return edit.kind === 'delete' || edit.kind === 'restore'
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
    fields: () => isTexts(fields) && Object.values(fields).every((text) => checkReader(text, ticks + 1)),
  }
  return Object.entries(sound).find(([, check]) => !check())?.[0]
}

/** Throws, saying what is wrong with the file, unless all of it can be played. */
export function readReplay(text: string): ReplayFile {
  if (!isText(text)) throw new TypeError(`a replay is the text of its file, got ${quote(text)}`)
  if (text.length > MAX_REPLAY_LENGTH)
    throw new Error(`a replay takes up to ${countText(MAX_REPLAY_LENGTH)} characters`)
  const file = parseReplay(text, MAX_FIELDS) as ReplayFile & { version: number }
  if (file.version === PAGE_VERSION)
    throw new Error(
      'the replay is a recording of a page, and not of a game on the engine. ' +
        'Play it with "wirehud replay <file> --url <url>"',
    )
  const part = [1, REPLAY_VERSION].includes(file.version) ? damagedPart(file) : 'version'
  if (part) throw damaged(part)
  return file
}

export const tooLarge = (why: string): Error =>
  new Error(`the replay would be too large to open: ${why}. Restart and play less, or register fewer traits`)
export const TOO_LONG = `it has over ${countText(MAX_REPLAY_LENGTH)} characters`

/** Throws unless `readReplay` takes the text. */
export function writeReplay(file: ReplayFile): string {
  const undoes = file.events.some((event) => 'edit' in event && UNDO_EDITS.includes(event.edit.kind))
  const text = toJson({ format: FORMAT, version: undoes ? REPLAY_VERSION : 1, ...file })
  const problem = text.length > MAX_REPLAY_LENGTH ? TOO_LONG : jsonWeightProblem(text, MAX_FIELDS)
  if (problem) throw tooLarge(problem)
  const part = damagedPart(file)
  if (part) throw new Error(`the game's "${part}" cannot be written to a replay`)
  return text
}
