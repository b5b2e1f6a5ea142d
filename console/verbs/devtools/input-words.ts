// Reads the arguments of the verbs `mouse` and `gamepad`.
import { didYouMean } from '../../../engine/base/suggest.ts'
import { quote } from '../../../engine/base/text.ts'
import { readValue } from '../../argument-types.ts'

/** In the order of `MouseEvent.button`. */
export const BUTTONS = ['left', 'middle', 'right', 'back', 'forward'] as const

/** In the order of the standard gamepad, by the labels of an Xbox controller. */
const PAD_BUTTONS = 'a b x y lb rb lt rt back start ls rs up down left right home'.split(' ')
const PAD_AXES = ['lx', 'ly', 'rx', 'ry']
export const GAMEPAD_WORDS = [...PAD_BUTTONS, ...PAD_AXES.map((name) => `${name}=`), 'pad=']
const MAX_WORDS = 32

function wordsOf(text: string): string[] {
  const words = text.split(/[\s,]+/, MAX_WORDS + 2).filter(Boolean)
  if (words.length > MAX_WORDS) throw new Error(`this takes up to ${MAX_WORDS} words`)
  return words
}

/** Reads `200 100 right`. The point, the button or both can be left out. */
export function readPress(text: string): { point: [x: number, y: number] | null; button: number } {
  const words = wordsOf(text)
  const isName = (word: string): boolean => /^[a-z]/i.test(word)
  const names = words.filter(isName)
  const numbers = words.filter((word) => !isName(word))
  if (names.length > 1 || (numbers.length !== 0 && numbers.length !== 2))
    throw new Error(`${quote(text)} is no place to press. Give x and y, a button, or both, as in 200 100 right`)
  const [x, y] = numbers.map((word, i) => readValue('xy'[i], { type: 'number' }, word) as number)
  const name = readValue('button', { type: 'enum', values: BUTTONS }, names[0] ?? 'left')
  return { point: numbers.length > 0 ? [x, y] : null, button: BUTTONS.indexOf(name as 'left') }
}

/** Reads `a rt=0.5 ly=-1`. What is not named is at rest. `held` has the words that name a control. */
export function readGamepad(text: string): { pad: number; buttons: number[]; axes: number[]; held: string[] } {
  const state = { pad: 0, buttons: PAD_BUTTONS.map(() => 0), axes: PAD_AXES.map(() => 0), held: [] as string[] }
  for (const word of wordsOf(text.toLowerCase())) {
    const [, name, value] = /^([^=]*)(?:=(.*))?$/.exec(word)!
    if (name === 'pad') {
      state.pad = readValue(name, { type: 'integer', min: 0, max: 3 }, value ?? '') as number
      continue
    }
    if (PAD_AXES.includes(name)) {
      if (value === undefined) throw new Error(`${name} is an axis. Give it a value from -1 to 1, as in ${name}=1`)
      state.axes[PAD_AXES.indexOf(name)] = readValue(name, { type: 'number', min: -1, max: 1 }, value) as number
    } else if (PAD_BUTTONS.includes(name)) {
      const amount = readValue(name, { type: 'number', min: 0, max: 1 }, value ?? '1') as number
      state.buttons[PAD_BUTTONS.indexOf(name)] = amount
    } else {
      const names = [...PAD_BUTTONS, ...PAD_AXES]
      throw new Error(`${quote(name)} is no button or axis.${didYouMean(name, names)} Use ${names.join(', ')}`)
    }
    state.held.push(word)
  }
  return state
}
