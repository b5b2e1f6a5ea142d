export interface Key {
  readonly key: string
  /** Its `key` while Shift is down. */
  readonly shifted: string
  readonly keyCode: number
  readonly location: number
}

const keys = new Map<string, Key>()

function add(code: string, keyCode: number, key = code, shifted = key, location = 0): void {
  keys.set(code, { key, shifted, keyCode, location })
}

for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')
  add(`Key${letter}`, letter.charCodeAt(0), letter.toLowerCase(), letter)
for (let digit = 0; digit < 10; digit++) {
  add(`Digit${digit}`, 48 + digit, String(digit), ')!@#$%^&*('[digit])
  add(`Numpad${digit}`, 96 + digit, String(digit), String(digit), 3)
}
for (let number = 1; number <= 24; number++) add(`F${number}`, 111 + number)
for (const [name, keyCode] of Object.entries({ Shift: 16, Control: 17, Alt: 18, Meta: 91 })) {
  add(`${name}Left`, keyCode, name, name, 1)
  add(`${name}Right`, name === 'Meta' ? 92 : keyCode, name, name, 2)
}

const NAMED = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  PrintScreen: 44,
  Insert: 45,
  Delete: 46,
  ContextMenu: 93,
  NumLock: 144,
  ScrollLock: 145,
}
for (const [code, keyCode] of Object.entries(NAMED)) add(code, keyCode)

const SYMBOLS: [code: string, keyCode: number, characters: string][] = [
  ['Space', 32, '  '],
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, '\'"'],
  ['IntlBackslash', 226, '\\|'],
]
for (const [code, keyCode, characters] of SYMBOLS) add(code, keyCode, characters[0], characters[1])

const NUMPAD: [name: string, keyCode: number, key: string][] = [
  ['Enter', 13, 'Enter'],
  ['Multiply', 106, '*'],
  ['Add', 107, '+'],
  ['Subtract', 109, '-'],
  ['Decimal', 110, '.'],
  ['Divide', 111, '/'],
]
for (const [name, keyCode, key] of NUMPAD) add(`Numpad${name}`, keyCode, key, key, 3)

/** The keys of a US keyboard, by `KeyboardEvent.code`. */
export const US_KEYS: ReadonlyMap<string, Key> = keys
