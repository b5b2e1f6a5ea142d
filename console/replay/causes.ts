// Guesses why a replay came to differ, from what was noted in the recording and in the replay.
import { clip, countText, oneLine } from '../../engine/base/text.ts'
import type { Tape, TapeEvent, WindowSize } from './tape.ts'

type Of<Kind> = Extract<TapeEvent, { kind: Kind }>

/** Both tapes, with only the events that came before the end of the first frame that differs. */
interface Evidence {
  readonly recorded: Tape
  readonly played: Tape
  /** Events with at least this `frame` came shortly before the difference. */
  readonly recent: number
  /** All of the recording's, also the later ones. */
  readonly loads: readonly Of<'load'>[]
}

/** Words that follow "the likely cause is", or undefined. */
type Suspect = (evidence: Evidence) => string | undefined

/** A note is repeated twice a second at most, so the latest may be older than what it stands for. */
const RECENT_MS = 1500

const shown = (text: string): string => oneLine(clip(text, 120))
/** An event comes after `frame` whole frames, so it is in the next. */
const at = ({ frame }: TapeEvent): string => `frame ${countText(frame + 1)}`
const eventsOf = <Kind extends TapeEvent['kind']>({ events }: Tape, kind: Kind): Of<Kind>[] =>
  events.filter((event): event is Of<Kind> => event.kind === kind)

/** For each source of notes: what happened, and the fix. */
const NOTES: Readonly<Record<string, (text: string) => [string, string]>> = {
  edit: (text) => [`an edit (${text})`, 'record again without editing the scene'],
  load: (text) => [`a load (${text})`, 'serve the same files, and let the game finish loading before play starts'],
  input: (text) => [`input that was not repeated (${text})`, 'play it on the same page, or record again without it'],
  line: (text) => [`a command that was not repeated (${text})`, 'play it in a build that has the same verbs'],
  size: (text) => [`the window's size (${text})`, 'play it with "wirehud replay", which sets the size'],
  socket: (text) => [`a message from ${text}`, 'record against a mock that answers from a timer in the page'],
  worker: (text) => [`a message from ${text}`, 'do that work on the main thread while you record'],
  crypto: (text) => [`a call of ${text}`, 'use Math.random, which a replay seeds'],
  database: (text) => [`a read from ${text}`, 'record with saved games switched off'],
  script: (text) => [`the script ${text}, which arrived`, 'import it before play starts'],
  media: (text) => [text, "time the game's logic by performance.now"],
  css: (text) => [`the end of ${text}`, 'wait with setTimeout instead'],
}
/** Most games have these and repeat all the same: three reads the audio clock in every frame, for one. */
const OFTEN_HARMLESS = ['script', 'media', 'css']

/** The latest note of the sources that `counts` takes, from frame `from` on. */
function noted({ recorded, played }: Evidence, from: number, counts: (source: string) => boolean): string | undefined {
  const notes = [...eventsOf(played, 'note'), ...eventsOf(recorded, 'note')]
    .filter(({ source, frame }) => counts(source) && frame >= from)
    // Every page loads scripts as it starts.
    .filter(({ source, frame }) => source !== 'script' || frame > 0)
  const note = notes.sort((a, b) => a.frame - b.frame).at(-1)
  if (!note) return undefined
  const text = shown(note.text)
  const [what, fix] = Object.hasOwn(NOTES, note.source)
    ? NOTES[note.source](text)
    : [`${shown(note.source)} (${text})`, 'record again without it']
  return `${what} in ${at(note)}${recorded.events.includes(note) ? '' : ' of the replay'}: ${fix}`
}

/** The first load that ended in another frame. One that only one run has is taken only if `counts` takes its name. */
function movedLoad({ recorded, played, loads }: Evidence, counts: (name: string) => boolean): string | undefined {
  const idOf = ({ name, asked, nth }: Of<'load'>): string => `${asked} ${nth} ${name}`
  const inRecording = new Map(loads.map((load) => [idOf(load), load]))
  const inReplay = new Map(eventsOf(played, 'load').map((load) => [idOf(load), load]))
  const load = [...eventsOf(recorded, 'load'), ...inReplay.values()]
    .filter((each) => counts(each.name) || (inRecording.has(idOf(each)) && inReplay.has(idOf(each))))
    .sort((a, b) => a.frame - b.frame)
    .find((each) => inRecording.get(idOf(each))?.frame !== inReplay.get(idOf(each))?.frame)
  if (!load) return undefined
  const then = inRecording.get(idOf(load))
  const now = inReplay.get(idOf(load))
  const first = then ? `ended in ${at(then)} of the recording` : 'never ended in the recording'
  const second = now ? `ended in ${at(now)} of the replay` : 'had not ended in the replay'
  return `the load of ${shown(load.name)}, which ${first} and ${second}: ${NOTES.load('')[1]}`
}

function password({ recorded }: Evidence, from: number): string | undefined {
  const typed = eventsOf(recorded, 'input').findLast(({ input, frame }) => input.type === 'secret' && frame >= from)
  return typed && `typing in a password field in ${at(typed)}, which is never recorded: sign in before you record`
}

const otherSize: Suspect = ({ recorded, played }) => {
  const textOf = ({ width, height, pixelRatio }: WindowSize): string =>
    `${width}×${height}${pixelRatio === 1 ? '' : ` at a pixel ratio of ${Number(pixelRatio.toFixed(3))}`}`
  const latest = (tape: Tape): string => textOf(eventsOf(tape, 'size').at(-1) ?? tape.size)
  const pairs = [
    [latest(recorded), latest(played)],
    [textOf(recorded.size), textOf(played.size)],
  ]
  const [then, now] = pairs.find(([a, b]) => a !== b) ?? []
  return then && `the window's size, ${then} in the recording and ${now} in the replay: ${NOTES.size('')[1]}`
}

function otherSetting(key: string, word: (then: string, now: string) => string): Suspect {
  return ({ recorded, played }) => {
    const then = recorded.setting[key]
    const now = played.setting[key]
    return then !== undefined && now !== undefined && then !== now ? word(shown(then), shown(now)) : undefined
  }
}

/** Whether notes of this source often make a replay differ. */
export const isStrong = (source: string): boolean => !OFTEN_HARMLESS.includes(source)
/** A stage such as `text()` may have been the overlay's own. */
const isFile = (name: string): boolean => !name.endsWith('()')
const isEdit = (source: string): boolean => source === 'edit'

/** The likeliest first. */
const SUSPECTS: readonly Suspect[] = [
  (evidence) => movedLoad(evidence, isFile),
  (evidence) => noted(evidence, evidence.recent, isEdit),
  (evidence) => noted(evidence, evidence.recent, isStrong),
  (evidence) => password(evidence, evidence.recent),
  otherSize,
  otherSetting('query', () => "another query in the URL, which the file does not keep: play it with the recording's"),
  otherSetting('localStorage', () => 'other contents of localStorage: clear it before you record and before you play'),
  (evidence) => noted(evidence, 0, isStrong),
  (evidence) => password(evidence, 0),
  ({ recorded, played }) =>
    recorded.late || played.late
      ? "that wirehud started after the game's first lines had run: import 'wirehud/auto' first, and record again"
      : undefined,
  otherSetting('browser', (then, now) => `the browser, ${then} in the recording and ${now} here: play it in ${then}`),
]

/** These are named beside a change to the code, which is as likely. */
const WEAK_SUSPECTS: readonly Suspect[] = [
  (evidence) => movedLoad(evidence, () => true),
  (evidence) => noted(evidence, evidence.recent, (source) => source === 'script'),
  (evidence) => noted(evidence, evidence.recent, (source) => !isStrong(source)),
  otherSetting(
    'timeZone',
    (then, now) => `the time zone, ${then} in the recording and ${now} here: play it in ${then}`,
  ),
  otherSetting('language', (then, now) => `the language, ${then} in the recording and ${now} here: play it in ${then}`),
]

function firstFound(suspects: readonly Suspect[], evidence: Evidence): string | undefined {
  return suspects.map((suspect) => suspect(evidence)).find(Boolean)
}

/**
 * One sentence with the likeliest reason why `frame` differs, and its fix. `played` is what the replay has recorded of
 * itself, and may go on past that frame.
 */
export function likelyCause(recorded: Tape, played: Tape, frame: number): string {
  const before = (tape: Tape): Tape => ({ ...tape, events: tape.events.filter((event) => event.frame < frame) })
  let recent = Math.min(frame, recorded.frames.length)
  for (let ms = 0; recent > 0 && ms < RECENT_MS; recent--) ms += recorded.frames[recent - 1]
  const evidence = { recorded: before(recorded), played: before(played), recent, loads: eventsOf(recorded, 'load') }
  const cause = firstFound(SUSPECTS, evidence)
  if (cause) return `the likely cause is ${cause}`
  const changed = "the likely cause is a change to the game's code or files since the recording"
  const other = firstFound(WEAK_SUSPECTS, evidence)
  return other ? `${changed}, or else ${other}` : `${changed}: record again if that change is meant`
}
