import { errorText, quote } from '../engine/base/text.ts'
import { type ArgumentOptions, describeType, readValue, type ValueOf, writeValue } from './argument-types.ts'
import { checkName } from './verb.ts'

const VARIABLE_TYPES = ['number', 'integer', 'boolean', 'string', 'enum', 'vector', 'color'] as const
export type VariableType = (typeof VARIABLE_TYPES)[number]
export type VariableValue<Type, Word> = Type extends 'enum' ? Word : ValueOf<Type>

export interface VariableDefinition<Type extends VariableType = VariableType, Word extends string = string> {
  readonly name: string
  readonly type: Type
  readonly default: NoInfer<VariableValue<Type, Word> | (Type extends 'color' ? string : never)>
  /** The words of an enum. */
  readonly values?: readonly Word[]
  /** A number with both of these gets a slider. */
  readonly min?: number
  readonly max?: number
  /** What its widget moves by. */
  readonly step?: number
  readonly help?: string
  /** Lets a link set it, with `?set=name:value`. */
  readonly url?: boolean
  /** Keeps its value over a reload. */
  readonly persist?: boolean
  /** Called on each change, and at the declaration if it does not start at its default. */
  onChange?(value: VariableValue<Type, Word>): void
}

/** A setting that the console, the `variables` panel and the game share. */
export interface Variable<Value> {
  /** A number that the game sets is kept in range. */
  value: Value
  reset(): void
  /** The undo of the declaration. */
  dispose(): void
}

export interface VariableEvents {
  /** `text` is undefined after a reset. */
  changed(text: string | undefined): void
  /** Reports a bad value or an `onChange` that threw. Neither is thrown into the game's loop. */
  problem(text: string): void
}

/** A declaration that was checked, with its current value. */
export class DeclaredVariable {
  readonly definition: VariableDefinition
  readonly name: string
  readonly options: ArgumentOptions
  readonly default: unknown
  #value: unknown
  readonly #events: VariableEvents

  constructor(definition: VariableDefinition, events: VariableEvents) {
    const { name, type, values, min, max } = definition ?? {}
    checkName('a variable', name)
    if (!VARIABLE_TYPES.includes(type))
      throw new Error(`variable "${name}" has type ${quote(type)}. Use one of ${VARIABLE_TYPES.join(', ')}`)
    if (type === 'enum' && !values?.length) throw new Error(`variable "${name}" is an enum, and needs a list of values`)
    if (definition.default === undefined) throw new Error(`variable "${name}" needs a default`)
    this.definition = definition
    this.name = name
    this.options = { type, values, min, max }
    this.#events = events
    this.default = readValue(`the default of ${name}`, this.options, this.write(definition.default))
    this.#value = this.default
  }

  get value(): unknown {
    return this.#value
  }

  get text(): string {
    return this.write(this.#value)
  }

  get isDefault(): boolean {
    return this.text === this.write(this.default)
  }

  get summary(): string {
    return `${describeType(this.options)}; the default is ${this.write(this.default) || '""'}`
  }

  write(value: unknown): string {
    return writeValue(this.options.type, value)
  }

  /** Takes a value from a link or from storage, which is not stored again. Throws if it does not fit. */
  start(text: string): void {
    this.#take(readValue(this.name, this.options, text))
  }

  /** Takes a value from the game, a verb or a widget. */
  set(value: unknown): void {
    const { type, min = -Infinity, max = Infinity } = this.options
    const numeric = typeof value === 'number' && (type === 'number' || type === 'integer')
    const fitted = numeric ? Math.min(max, Math.max(min, type === 'integer' ? Math.round(value) : value)) : value
    try {
      const changed = this.#take(readValue(this.name, this.options, this.write(fitted)))
      if (changed) this.#events.changed(this.text)
    } catch (error) {
      this.#events.problem(errorText(error))
    }
  }

  reset(): void {
    this.#take(readValue(this.name, this.options, this.write(this.default)))
    this.#events.changed(undefined)
  }

  #take(value: unknown): boolean {
    if (this.write(value) === this.text) return false
    this.#value = value
    try {
      this.definition.onChange?.(value as never)
    } catch (error) {
      this.#events.problem(`onChange of ${this.name} threw: ${errorText(error)}`)
    }
    return true
  }
}
