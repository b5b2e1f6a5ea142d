import { quote } from '../engine/base/text.ts'
import { didYouMean } from '../engine/base/suggest.ts'

/** The parts of a KeyboardEvent that name a key. */
export interface KeyPress {
  readonly key: string
  readonly code: string
  readonly ctrlKey: boolean
  readonly altKey: boolean
  readonly shiftKey: boolean
  readonly metaKey: boolean
}

const MODIFIERS = ['ctrl', 'alt', 'shift', 'meta'] as const
const numbered = (stem: string, from: number, count: number): string[] =>
  Array.from({ length: count }, (_, i) => stem + String(from + i))

export const KEY_NAMES = [
  ...numbered('f', 1, 24),
  ...numbered('numpad', 0, 10),
  ...'space tab enter escape backspace delete insert home end pageup pagedown up down left right pause'.split(' '),
]

const OTHER_SPELLINGS = new Map(
  Object.entries({
    ' ': 'space',
    esc: 'escape',
    return: 'enter',
    del: 'delete',
    control: 'ctrl',
    option: 'alt',
    cmd: 'meta',
    command: 'meta',
    backquote: '`',
    minus: '-',
    equal: '=',
    plus: '+',
    comma: ',',
    period: '.',
    slash: '/',
    backslash: '\\',
    semicolon: ';',
    quote: "'",
    bracketleft: '[',
    bracketright: ']',
  }),
)

/** One spelling for a typed name, a `KeyboardEvent.key` and a `.code`. */
export function plainKey(name: string): string {
  const word = name.toLowerCase().replace(/^(key|digit)(?=.$)|^arrow/, '')
  return OTHER_SPELLINGS.get(word) ?? word
}

/** Reads `Shift+Ctrl+G` as `ctrl+shift+g`, or throws. */
export function readChord(text: string): string {
  const words = text.split(/\+(?=.)/).map(plainKey)
  const key = words.pop()!
  const stray = words.find((word) => !(MODIFIERS as readonly string[]).includes(word))
  if (stray !== undefined) throw new Error(`${quote(stray)} is no modifier. Use ${MODIFIERS.join(', ')}.`)
  if (key.length !== 1 && !KEY_NAMES.includes(key)) {
    const advice = didYouMean(key, KEY_NAMES) || ' Use a character, or a name such as f5, space, up or numpad1.'
    throw new Error(`${quote(key)} is no key.${advice}`)
  }
  return [...MODIFIERS.filter((modifier) => words.includes(modifier)), key].join('+')
}

/** The chords that a key press can match, the likeliest first: by the key's label, then by its physical position. */
export function chordsOf(press: KeyPress): string[] {
  const held = MODIFIERS.filter((modifier) => press[`${modifier}Key`])
  const label = plainKey(press.key ?? '')
  const place = plainKey(press.code ?? '')
  if (place.startsWith('numpad')) return [[...held, place].join('+')]
  const chords = [[...held, label]]
  // On AZERTY the key labelled A is in Q's position, and must not match both.
  if (!/^[a-z]$/.test(label)) chords.push([...held, place])
  // A symbol such as ? needs Shift to be typed at all.
  if (/^[^\p{L}]$/u.test(label)) chords.push([...held.filter((modifier) => modifier !== 'shift'), label])
  return chords.map((chord) => chord.join('+'))
}
