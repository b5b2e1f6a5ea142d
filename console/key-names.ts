/** The parts of a KeyboardEvent that name a key. */
export interface KeyPress {
  readonly key: string
  readonly code: string
  readonly ctrlKey: boolean
  readonly altKey: boolean
  readonly shiftKey: boolean
  readonly metaKey: boolean
}

export const MODIFIERS = ['ctrl', 'alt', 'shift', 'meta'] as const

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
