import { plainKey } from '../../console/key-names.ts'
import { didYouMean } from '../../engine/base/suggest.ts'
import { quote } from '../../engine/base/text.ts'
import { gameFocus } from './focus.ts'
import { usualKey } from './key-events.ts'
import { MODIFIERS } from './modifiers.ts'
import { lean } from './records.ts'
import { heldMods, scriptedInput, sendScripted } from './scripted.ts'
import { pathOf } from './target-path.ts'
import { US_KEYS } from './us-keyboard.ts'

const MAX_KEYS = 32
const SHORTCUT = MODIFIERS.Control | MODIFIERS.Alt | MODIFIERS.Meta
const BUTTON = 'button, summary, input[type=button], input[type=submit], input[type=reset]'
const PRESSED_BY = { Enter: `${BUTTON}, a[href]`, Space: `${BUTTON}, input[type=checkbox], input[type=radio]` }

const CODES = new Map([
  ...[...US_KEYS.keys()].map((code) => [plainKey(code), code] as const),
  ...['Shift', 'Control', 'Alt', 'Meta'].map((name) => [plainKey(name), `${name}Left`] as const),
])

/** `w` is `KeyW`, `up` is `ArrowUp` and `shift` is `ShiftLeft`. */
function codeOf(name: string): string {
  const code = typeof name === 'string' && CODES.get(plainKey(name))
  if (code) return code
  const advice =
    didYouMean(String(name), [...US_KEYS.keys()]) || ' Use a KeyboardEvent.code such as KeyW or Space, or a letter'
  throw new Error(`${quote(name)} is no key.${advice}`)
}

const isModifier = (code: string): boolean => /^(Shift|Control|Alt|Meta)/.test(code)

/** Returns false if the game cancelled it. */
function sendKey(type: string, code: string, mods: number): boolean {
  return sendScripted(lean(type, { target: pathOf(gameFocus()), code, mods }, { target: 'body' }))
}

function pressFocused(code: keyof typeof PRESSED_BY, mods: number): void {
  const focused = gameFocus()
  if (!focused.matches(PRESSED_BY[code])) return
  sendScripted({
    ...lean('click', { target: pathOf(focused), mods }),
    pointerId: -1,
    pointerType: '',
    offsetX: 0,
    offsetY: 0,
  })
}

/** Edits the end of the focused text field: adds a character, or with none removes one. */
function editFocused(data: string): void {
  const field = gameFocus()
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return
  if (field.readOnly || !/^(text|textarea|search|email|url|tel|password|number)$/.test(field.type)) return
  const value = data ? field.value + data : field.value.slice(0, -1)
  if (value === field.value || (data && field.maxLength >= 0 && value.length > field.maxLength)) return
  const inputType = data ? 'insertText' : 'deleteContentBackward'
  sendScripted(lean('input', { target: pathOf(field), value, inputType, data }))
}

/** Space presses a button as it comes up, unless the game has cancelled its `keydown`. */
let spaceCancelled = false

function press(code: string, mods: number): void {
  const cancelled = !sendKey('keydown', code, mods)
  if (code === 'Space') spaceCancelled = cancelled
  if (cancelled || mods & SHORTCUT) return
  if (code === 'Backspace') editFocused('')
  const key = usualKey(code, mods)
  if ((key.length > 1 && key !== 'Enter') || !sendKey('keypress', code, mods)) return
  if (key === 'Enter') pressFocused('Enter', mods)
  else editFocused(key)
}

/** Holds exactly these keys, as a US keyboard would. */
export function holdKeys(names: readonly string[]): void {
  if (names.length > MAX_KEYS) throw new Error(`up to ${MAX_KEYS} keys can be held, got ${names.length}`)
  const codes = names.map(codeOf)
  const { held, lock } = scriptedInput()
  for (const code of [...held.keys.keys()].reverse()) {
    if (codes.includes(code)) continue
    const mods = heldMods([...held.keys.keys()].filter((other) => other !== code))
    const allowed = sendKey('keyup', code, mods)
    if (code === 'Space' && allowed && !spaceCancelled) pressFocused(code, mods)
  }
  for (const code of [...codes.filter(isModifier), ...codes]) {
    if (held.keys.has(code)) continue
    // A browser keeps the Escape that ends a lock from the page.
    if (code === 'Escape' && lock.virtual) lock.unlock()
    else press(code, heldMods([...held.keys.keys(), code]))
  }
}
