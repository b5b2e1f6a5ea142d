import type { FilterPattern } from 'vite'
import { isText } from '../../engine/base/storage.ts'
import { didYouMean } from '../../engine/base/suggest.ts'
import { quote } from '../../engine/base/text.ts'
import { checkRanges, type PlainOptions } from '../plain-options.ts'

export interface PluginOptions extends PlainOptions {
  /** Instruments the game's own files for the line debugger. */
  debug?: boolean
  /** Lets the editor save source files. */
  edit?: boolean
  /** The files that `debug` instruments, as globs from Vite's root or regular expressions. By default, all of the game's. */
  include?: FilterPattern
  /** Files that `debug` leaves alone. */
  exclude?: FilterPattern
}

type Rule = readonly [takes: string, accepts: (value: unknown) => boolean]

const isBoolean = (value: unknown): boolean => typeof value === 'boolean'
const isNumber = (value: unknown): boolean => typeof value === 'number'
const isTexts = (value: unknown): boolean => [value].flat().every(isText)

const SWITCH: Rule = ['true or false', isBoolean]
const NUMBER: Rule = ['a number', isNumber]
const SWITCH_OR_STRING: Rule = ['true, false or a string', (value) => isBoolean(value) || isText(value)]
const PATTERNS: Rule = [
  'a glob, a regular expression or a list of them',
  (value) => value === null || [value].flat().every((each) => isText(each) || each instanceof RegExp),
]

const RULES: Record<keyof PluginOptions, Rule> = {
  debug: SWITCH,
  edit: SWITCH,
  include: PATTERNS,
  exclude: PATTERNS,
  overlays: ['a name or a list of names', isTexts],
  manual: SWITCH,
  toggleKey: ['a key, a list of keys or false', (value) => value === false || isTexts(value)],
  toggleTouch: ['a number or false', (value) => value === false || isNumber(value)],
  storage: SWITCH_OR_STRING,
  flags: SWITCH_OR_STRING,
  bareFlags: SWITCH,
  scale: NUMBER,
  tickRate: NUMBER,
  log: SWITCH,
  pageTime: SWITCH,
}
const PAGE_ONLY = ['camera', 'scene', 'invalidate']

export function checkPluginOptions(options: PluginOptions): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new TypeError(`wirehud() takes an object of options, such as { debug: true }, got ${quote(options)}`)
  for (const [name, value] of Object.entries(options)) {
    if (PAGE_ONLY.includes(name))
      throw new TypeError(`wirehud() cannot send ${name} to the page. In the game, call attach(renderer, { ${name} })`)
    if (!Object.hasOwn(RULES, name)) {
      const names = Object.keys(RULES)
      const hint = didYouMean(name, names) || ` It has ${names.join(', ')}`
      throw new TypeError(`wirehud() has no option ${quote(name)}.${hint}`)
    }
    const [takes, accepts] = RULES[name as keyof PluginOptions]
    if (value !== undefined && !accepts(value))
      throw new TypeError(`wirehud(): ${name} takes ${takes}, got ${quote(value)}`)
  }
  try {
    checkRanges(options)
  } catch (error) {
    throw new RangeError(`wirehud(): ${(error as Error).message}`)
  }
}
