// The file that holds a recording of a page. docs/replay-file.md describes it.
import { isText } from '../../engine/base/storage.ts'
import { quote } from '../../engine/base/text.ts'
import { damaged, FORMAT, isWhole, PAGE_VERSION, parseReplay } from '../../engine/game-subject/replay-format.ts'
import { packBytes, unpackBytes } from './bytes.ts'
import { readBody, writeBody } from './tape-body.ts'
import { checkLimit, MAX_SETTINGS, TapeTooLarge } from './tape-limits.ts'
import { damagedBodyPart, damagedHeadPart } from './tape-rules.ts'
import type { Tape } from './tape.ts'

type Head = Omit<Tape, 'frames' | 'events' | 'checks'>

interface TapeFile extends Head {
  readonly version: unknown
  /** How many the body holds. */
  readonly frames: number
  readonly events: number
  readonly body: string
}

const OPENING = /^\s*\{\s*"format"\s*:\s*"wirehud-replay"\s*,\s*"version"\s*:\s*(\d+)/
/** Gzip's first bytes, in base64. */
const PACKED_BODY = /"body"\s*:\s*"H4sI/

/** Whether the text is meant as a recording of a page, and not as a replay of the engine. It may still be damaged. */
export function isTape(text: string): boolean {
  if (!isText(text)) return false
  const opening = OPENING.exec(text)
  // A formatter may have sorted the keys.
  return opening ? Number(opening[1]) >= PAGE_VERSION : text.includes(FORMAT) && PACKED_BODY.test(text)
}

function headOf({ path, seed, dateMs, startMs, late, size, setting }: Head): Head {
  const { width, height, pixelRatio } = size
  return { path, seed, dateMs, startMs, late, size: { width, height, pixelRatio }, setting }
}

/** Rejects unless `readTape` would take the text. It has read all of the tape by the time it returns its promise. */
export async function writeTape(tape: Tape): Promise<string> {
  checkLimit('frames', tape.frames.length)
  checkLimit('events', tape.events.length)
  const part = damagedHeadPart(tape) ?? damagedBodyPart(tape)
  if (part) throw new Error(`the recording's "${part}" cannot be written to a replay`)
  const head = { format: FORMAT, version: PAGE_VERSION, ...structuredClone(headOf(tape)) }
  const counts = { frames: tape.frames.length, events: tape.events.length }
  const body = await packBytes(writeBody(tape))
  const text = `${JSON.stringify({ ...head, ...counts, body }, null, 2)}\n`
  // Other line ends and wider indents must not take the file past the limit.
  checkLimit('characters', text.length + 1000)
  return text
}

function readFile(text: string): TapeFile {
  if (!isText(text)) throw new TypeError(`a replay is the text of its file, got ${quote(text)}`)
  const ofEngine = 'the replay is of a game on the engine, and not a recording of a page. Play it without --url'
  if (OPENING.test(text) && /^[12]$/.test(OPENING.exec(text)![1])) throw new Error(ofEngine)
  if (text.includes(FORMAT)) checkLimit('characters', text.length)
  const file = parseReplay(text, MAX_SETTINGS) as TapeFile
  if (file.version === 1 || file.version === 2) throw new Error(ofEngine)
  const part = file.version === PAGE_VERSION ? damagedHeadPart(file) : 'version'
  if (part) throw damaged(part)
  for (const key of ['frames', 'events'] as const) {
    if (!isWhole(file[key], Infinity)) throw damaged(key)
    checkLimit(key, file[key])
  }
  if (!isText(file.body)) throw damaged('body')
  return file
}

/** Rejects, saying what is wrong with the file, unless all of it can be played. */
export async function readTape(text: string): Promise<Tape> {
  const file = readFile(text)
  let tape: Tape
  try {
    tape = { ...headOf(file), ...readBody(await unpackBytes(file.body)) }
  } catch (cause) {
    throw cause instanceof TapeTooLarge ? cause : damaged('body', cause)
  }
  const miscounted = (['frames', 'events'] as const).find((key) => tape[key].length !== file[key])
  const part = miscounted ?? damagedBodyPart(tape)
  if (part) throw damaged(part)
  return tape
}
