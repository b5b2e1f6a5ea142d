import { quote } from '../engine/base/text.ts'
import {
  type ArgumentOptions,
  type ArgumentSpec,
  describeType,
  longForm,
  readValue,
  TYPE_NAMES,
  type ValueOf,
} from './argument-types.ts'
import type { Token } from './parser.ts'

export type ArgumentSpecs = Readonly<Record<string, ArgumentSpec>>

type ArgumentValues<Specs> = {
  -readonly [Name in keyof Specs]: ValueOf<Specs[Name]> | (Specs[Name] extends { optional: true } ? undefined : never)
}

export interface Reply {
  ok: boolean
  text: string
  data: unknown
}

export interface VerbDefinition<Specs extends ArgumentSpecs = ArgumentSpecs> {
  /** One word, or several for a subcommand: `replay save`. */
  readonly name: string
  readonly help?: string
  /** In the order they are typed. */
  readonly args?: Specs
  /** Returns the reply's text, `{ text, data }`, other data, nothing, or a promise of one. To fail, it throws. */
  run(args: ArgumentValues<Specs>): unknown
}

export interface Argument extends ArgumentOptions {
  readonly name: string
  readonly required: boolean
}

const NAME = /^[\p{L}_][\p{L}\p{N}_.-]{0,63}$/u

export const isName = (name: unknown): boolean => typeof name === 'string' && NAME.test(name)

export function checkName(kind: string, name: unknown): asserts name is string {
  if (isName(name)) return
  throw new Error(`${quote(name)} cannot name ${kind}. Use a letter, then up to 63 letters, digits, "_", "." or "-".`)
}

/** A definition that was checked, with its arguments in their long form. */
export class Verb {
  readonly name: string
  readonly help: string
  readonly args: readonly Argument[]
  readonly run: (args: Record<string, unknown>) => unknown

  constructor(definition: VerbDefinition) {
    const { name, help = '', args = {} } = definition
    for (const word of typeof name === 'string' ? name.split(' ') : [name]) checkName('a verb', word)
    if (typeof definition.run !== 'function') throw new Error(`verb "${name}" needs a run function`)
    this.name = name
    this.help = help
    this.run = (values) => definition.run(values as ArgumentValues<ArgumentSpecs>)
    this.args = Object.entries(args).map(([key, spec]) => {
      const options = longForm(spec)
      const required = !options?.optional && options?.default === undefined
      // A spread with further keys gives each object a hidden class of its own, which thousands of variables pay for.
      return Object.assign({}, options, { name: key, required })
    })
    this.args.forEach((arg, i) => {
      const problem = this.#problemWith(arg, this.args[i - 1])
      if (problem) throw new Error(`argument "${arg.name}" of verb "${name}" ${problem}`)
    })
  }

  get usage(): string {
    return [this.name, ...this.args.map(argumentUsage)].join(' ')
  }

  /** Reads the words after the verb's name. `source` is the text they came from. */
  readArguments(tokens: readonly Token[], source: string): Record<string, unknown> {
    const values: Record<string, unknown> = {}
    let next = 0
    for (const arg of this.args) {
      const taken = tokens.slice(next, next + tokensFor(arg, tokens, next))
      next += taken.length
      if (taken.length > 0) {
        const text = taken.length === 1 ? taken[0].text : source.slice(taken[0].start, taken[taken.length - 1].end)
        values[arg.name] = readValue(arg.name, arg, text)
      } else if (arg.required)
        throw new Error(`${arg.name} is missing. It takes ${describeType(arg)}. Usage: ${this.usage}`)
      else values[arg.name] = arg.default
    }
    if (next < tokens.length)
      throw new Error(`${quote(tokens[next].text)} is one argument too many. Usage: ${this.usage}`)
    return values
  }

  #problemWith(arg: Argument, before: Argument | undefined): string {
    if (!TYPE_NAMES.includes(arg.type)) return `has type ${quote(arg.type)}. Use one of ${TYPE_NAMES.join(', ')}`
    if (arg.type === 'enum' && !arg.values?.length) return 'is an enum, and needs a list of values'
    if (before?.type === 'rest') return 'follows a rest argument, which must come last'
    return arg.required && before?.required === false ? 'follows an optional one, so it must be optional too' : ''
  }
}

/** How many words, from `tokens[from]` on, make up this argument. */
export function tokensFor(arg: Argument, tokens: readonly Token[], from: number): number {
  if (arg.type === 'rest') return Infinity
  return arg.type === 'vector' && !/[,\s].+[,\s]/.test(tokens[from]?.text ?? '') ? 3 : 1
}

export function argumentUsage({ name, type, values, required }: Argument): string {
  const words = type === 'boolean' && name === 'state' ? ['on', 'off'] : values
  const text = words && words.join('|').length <= 24 ? words.join('|') : `${name}${type === 'rest' ? '…' : ''}`
  return required ? `<${text}>` : `[${text}]`
}
