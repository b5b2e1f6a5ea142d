import { quote } from '../engine/base/text.ts'
import { didYouMean } from '../engine/base/suggest.ts'
import { MODIFIERS, plainKey } from './key-names.ts'

const numbered = (stem: string, from: number, count: number): string[] =>
  Array.from({ length: count }, (_, i) => stem + String(from + i))

export const KEY_NAMES = [
  ...numbered('f', 1, 24),
  ...numbered('numpad', 0, 10),
  ...'space tab enter escape backspace delete insert home end pageup pagedown up down left right pause'.split(' '),
]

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
