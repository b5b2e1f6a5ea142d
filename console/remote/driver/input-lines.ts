// Writes the lines of `keys`, `mouse` and `gamepad`, for the MCP server and the fixture.
import { quoteWord } from '../../parser.ts'
import type { BUTTONS } from '../../verbs/devtools/input-words.ts'

export const MOUSE_ACTIONS = ['move', 'move by', 'down', 'up', 'click', 'dblclick', 'wheel', 'unlock'] as const
export type MouseAction = (typeof MOUSE_ACTIONS)[number]
export type MouseButton = (typeof BUTTONS)[number]
/** By the names of the verb `gamepad`. True is 1. */
export type GamepadControls = Readonly<Record<string, number | boolean>>

/** The mouse after an action. */
export interface MouseReply {
  /** In CSS pixels from the top left of the window. */
  readonly x: number
  readonly y: number
  readonly down: readonly MouseButton[]
  readonly locked: boolean
  /** The element that gets its events, such as `#menu/button`. */
  readonly target: string
}

/** The words go as one, since the verb reads a lone word without its quotes. */
const withWords = (verb: string, words: readonly string[]): string =>
  words.length > 0 ? `${verb} ${quoteWord(words.join(' '))}` : verb

/** The verb splits at spaces and commas, so those two keys go by their names. */
export const keysLine = (keys: readonly string[]): string =>
  withWords(
    'keys',
    keys.map((key) => (key === ' ' ? 'Space' : key === ',' ? 'Comma' : key)),
  )

export const mouseLine = (action: MouseAction, args: readonly (number | string)[]): string =>
  ['mouse', ...[...action.split(' '), ...args].map((word) => quoteWord(String(word)))].join(' ')

export function gamepadLine(controls: GamepadControls | 'off'): string {
  if (controls === 'off') return 'gamepad off'
  return withWords(
    'gamepad',
    Object.entries(controls).map(([name, value]) => `${name}=${Number(value)}`),
  )
}
