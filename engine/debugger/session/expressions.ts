// Expressions over the variables at a statement: live ones for a condition, and recorded ones at a stop.
import { didYouMean } from '../../base/suggest.ts'
import { countText, quote } from '../../base/text.ts'
import { gameValue, GameValue } from '../../expressions/game-value.ts'
import { compileExpression, type Vocabulary } from '../../expressions/interpreter.ts'
import { ABSENT, GETTER, ownField } from '../../expressions/own-fields.ts'
import { plainLeaf } from '../../expressions/plain-copy.ts'
import { noSuchField, View } from '../../expressions/view.ts'
import { isPrimitive, type Kept, type KeptObject } from '../kept-value.ts'
import type { Site, Statement } from '../recording.ts'
import { valueText } from './value-text.ts'

/** Gives a variable's value, fit for the interpreter. */
export type Variables = (name: string) => unknown

/** A private field is a variable `this.#name`. The parser knows no `#`, and takes these look-alikes of `.#` for letters. */
const PRIVATE_WORD = 'this\u2024\uff03'
const TEXT_OR_PRIVATE = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\bthis\.#/g

function noScene(): never {
  throw new Error('here an expression reads the variables at the line. Use dump for objects and entities')
}

function notRecorded(what: string): Error {
  return new Error(`${what} was not recorded at this statement. A breakpoint on its line records more`)
}

function keptValue(value: Kept, name: string): unknown {
  if (isPrimitive(value)) return plainLeaf(value)
  if (value.kind === 'object') return new KeptView(value)
  if (value.kind === 'function') return '[function]'
  const why = {
    getter: 'is a getter, and an expression runs none',
    unset: 'has no value yet',
    unreadable: 'could not be read',
  }
  throw new Error(`${quote(name)} ${why[value.kind]}`)
}

function plainOf(value: Kept): unknown {
  if (isPrimitive(value)) return plainLeaf(value)
  if (value.kind !== 'object' || (value.fields.size === 0 && value.count !== 0)) return valueText(value)
  const more = value.count! - value.fields.size
  const fields = [...value.fields].map(([key, field]) => [key, plainOf(field)] as const)
  if (more > 0) fields.push(['…', `${value.list ? '… ' : ''}${countText(more)} more`])
  return value.list ? fields.map(([, item]) => item) : Object.fromEntries(fields)
}

class KeptView extends View {
  readonly #kept: KeptObject

  constructor(kept: KeptObject) {
    super()
    this.#kept = kept
  }

  override get identity(): unknown {
    return this.#kept.live
  }

  field(key: string): unknown {
    const { list, count, fields, live } = this.#kept
    if (fields.has(key)) return keptValue(fields.get(key), key)
    if (list && (key === 'length' || key === 'size')) return count
    if (list && Number(key) >= count!) return undefined
    const now = ownField(live, key)
    if (now === GETTER) return keptValue({ kind: 'getter' }, key)
    const whole = fields.size === count
    throw whole && now === ABSENT ? noSuchField(key, [...fields.keys()]) : notRecorded(`the field ${quote(key)}`)
  }

  whole(): unknown {
    return plainOf(this.#kept)
  }

  override items(): unknown[] {
    const { list, count, fields } = this.#kept
    if (!list) return [this]
    if (fields.size < count!) throw notRecorded('all of this list')
    return [...fields].map(([key, item]) => keptValue(item, key))
  }

  override place(): unknown {
    const { list, fields } = this.#kept
    const position = fields.has('position') ? this.field('position') : null
    if (position instanceof View) return position.place()
    const [x, y, z] = (list ? ['0', '1', '2'] : ['x', 'y', 'z']).map((key) => this.field(key))
    return { x, y, z }
  }
}

const viewObject = (object: object): View => new GameValue(object, viewObject)

export const liveVariables =
  (read: (name: string) => unknown): Variables =>
  (name) =>
    gameValue(read(name), viewObject)

export const recordedVariables =
  ({ variables }: Statement): Variables =>
  (name) => {
    const variable = variables.find((each) => each.name === name)
    if (!variable) throw new Error(`${quote(name)} was not recorded, since this function does not use it`)
    return keptValue(variable.value, name)
  }

export function unknownVariable(name: string, names: readonly string[]): Error {
  const advice = didYouMean(name, names) || ` There are: ${names.slice(0, 16).join(', ') || 'none'}`
  return new Error(`there is no variable ${quote(name)} at this line.${advice}`)
}

/** With no site, as for a file that has not loaded, any name passes. */
export function compileAt(site: Site | null, expression: string): (variables: Variables) => unknown {
  const vocabulary: Vocabulary<Variables> = {
    word(word) {
      const name = word.replace(PRIVATE_WORD, 'this.#')
      if (site && !site.names.includes(name)) throw unknownVariable(name, site.names)
      return (variables) => variables(name)
    },
    checkTrait: noScene,
    count: noScene,
    first: noScene,
    all: noScene,
    object: noScene,
    objects: noScene,
  }
  const parsable = expression.replace(TEXT_OR_PRIVATE, (found) => (found === 'this.#' ? PRIVATE_WORD : found))
  return compileExpression(parsable, vocabulary)
}
