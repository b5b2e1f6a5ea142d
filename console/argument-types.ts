import { countText, quote } from '../engine/base/text.ts'
import { type ColorInput, toRgb } from '../engine/draw/color.ts'
import { didYouMean } from '../engine/base/suggest.ts'

interface ValueTypes {
  number: number
  integer: number
  boolean: boolean
  string: string
  /** The rest of the line as one string. */
  rest: string
  vector: { x: number; y: number; z: number }
  /** 0xRRGGBB */
  color: number
}
type TypeName = keyof ValueTypes

/** Lets a source of very many words give fewer. It can also be ignored. */
export interface WordsWanted {
  /** In lower case. Words that begin otherwise are dropped. */
  readonly prefix: string
  /** Whether only the first word will be shown. */
  readonly forHint: boolean
}

export interface ArgumentOptions {
  /** `enum` takes one of `values`. */
  readonly type: TypeName | 'enum'
  readonly values?: readonly string[]
  readonly help?: string
  readonly min?: number
  readonly max?: number
  /** Left out, the argument is undefined. */
  readonly optional?: boolean
  /** Left out, the argument has this value. */
  readonly default?: unknown
  /** Words for Tab to offer. It is given the words that were typed for the arguments before. */
  readonly complete?: (typed: readonly string[], wanted?: WordsWanted) => readonly string[]
}

/** A type's name, the words of an enum, or the long form. */
export type ArgumentSpec = TypeName | readonly string[] | ArgumentOptions

export type ValueOf<Spec> = Spec extends TypeName
  ? ValueTypes[Spec]
  : Spec extends readonly (infer Word)[]
    ? Word
    : Spec extends { values: readonly (infer Word)[] }
      ? Word
      : Spec extends { type: infer Name extends TypeName }
        ? ValueTypes[Name]
        : never

export const TYPE_NAMES = ['number', 'integer', 'boolean', 'string', 'rest', 'vector', 'color', 'enum']
const BOOLEANS = new Map([
  ...['on', 'true', 'yes', '1'].map((word) => [word, true] as const),
  ...['off', 'false', 'no', '0'].map((word) => [word, false] as const),
])
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i

export function longForm(spec: ArgumentSpec): ArgumentOptions {
  if (typeof spec === 'string') return { type: spec }
  return Array.isArray(spec) ? { type: 'enum', values: spec } : (spec as ArgumentOptions)
}

const numberText = (value: number): string => (Number.isInteger(value) ? countText(value) : String(value))

/** What an argument takes, as help and errors say it. */
export function describeType({ type, values, min, max }: ArgumentOptions): string {
  const from = min === undefined ? '' : ` from ${numberText(min)}`
  const upTo = max === undefined ? '' : ` up to ${numberText(max)}`
  const range = from + upTo
  return {
    number: `a number${range}`,
    integer: `a whole number${range}`,
    boolean: 'on or off',
    string: 'a word, or text in quotes',
    rest: 'any text',
    vector: 'three numbers, as 1 2 3 or 1,2,3',
    color: 'a colour, as red, #ff8800 or 0xff8800',
    enum: `one of ${values?.join(', ')}`,
  }[type]
}

function toNumber(text: string): number | undefined {
  // Word processors turn a hyphen into one of these two.
  const plain = text.replace(/^[−–]/, '-')
  return NUMBER.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : undefined
}

function convert(options: ArgumentOptions, text: string): unknown {
  const { type, min = -Infinity, max = Infinity } = options
  switch (type) {
    case 'number':
    case 'integer': {
      const value = toNumber(text) ?? NaN
      return value >= min && value <= max && (type === 'number' || Number.isSafeInteger(value)) ? value : undefined
    }
    case 'boolean':
      return BOOLEANS.get(text.toLowerCase())
    case 'enum':
      return options.values?.find((word) => word.toLowerCase() === text.toLowerCase())
    case 'vector': {
      const parts = text
        .replace(/^[([]|[)\]]$/g, '')
        .trim()
        .split(/\s*,\s*|\s+/)
      const [x, y, z] = parts.map(toNumber)
      return parts.length === 3 && ![x, y, z].includes(undefined) ? { x, y, z } : undefined
    }
    case 'color': {
      const rgb = toRgb(text.replace(/^0x/i, '#'))
      return rgb < 0 ? undefined : rgb
    }
    default:
      return text
  }
}

/** Reads one typed value, or throws a message that names the argument, what it got and what it takes. */
export function readValue(name: string, options: ArgumentOptions, text: string): unknown {
  const value = convert(options, text)
  if (value !== undefined) return value
  let advice = didYouMean(text, options.values ?? [])
  if (['number', 'integer', 'vector'].includes(options.type) && /^(\S+ )*[+-]?\d*,\d+( |$)/.test(text.slice(0, 80))) {
    advice = ' Write a decimal point, not a decimal comma, and no thousands separator.'
  }
  throw new Error(`${name} takes ${describeType(options)}, got ${quote(text)}.${advice}`)
}

/** A value as `readValue` reads it. */
export function writeValue(type: ArgumentOptions['type'], value: unknown): string {
  if (typeof value === 'boolean' && type === 'boolean') return value ? 'on' : 'off'
  const rgb = type === 'color' ? toRgb(value as ColorInput) : -1
  if (rgb >= 0) return `#${rgb.toString(16).padStart(6, '0')}`
  if (type !== 'vector' || typeof value !== 'object' || !value) return String(value)
  const { x, y, z } = value as ValueTypes['vector']
  return `${x},${y},${z}`
}

/** The words that Tab offers for an argument. */
export function wordsFor(
  options: ArgumentOptions,
  typed: readonly string[] = [],
  wanted?: WordsWanted,
): readonly string[] {
  if (options.complete) return options.complete(typed, wanted)
  if (options.type === 'color') return ['red', 'green', 'blue', 'yellow', 'orange', 'cyan', 'magenta', 'white', 'black']
  return options.values ?? (options.type === 'boolean' ? ['on', 'off'] : [])
}
