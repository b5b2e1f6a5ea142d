// Turns an expression into closures over a game's words and a fixed set of functions. No text is ever run as code.
import jsep from 'jsep'
import { clip, errorText, quote } from '../base/text.ts'
import { hasFields, MATH_FUNCTIONS, operand } from './functions.ts'
import { member, View, wholeOf } from './view.ts'

export type Reader<Scope> = (scope: Scope) => unknown

/** What the names in an expression mean for one kind of game. A `Scope` is one moment of such a game. */
export interface Vocabulary<Scope> {
  /** Throws for a name that means nothing. */
  word(name: string): Reader<Scope>
  /** Throws unless a trait has this name. */
  checkTrait(name: string): void
  /** How many entities have the trait, or how many there are. */
  count(scope: Scope, trait: string | undefined): number
  /** The first entity that has the trait. */
  first(scope: Scope, trait: string): unknown
  /** The trait's value on each entity that has it. */
  all(scope: Scope, trait: string): unknown[]
  /** The one object with this name or row id, or undefined. */
  object(scope: Scope, name: string): unknown
  /** Every object with this name. */
  objects(scope: Scope, name: string): unknown[]
}

const MAX_EXPRESSION_LENGTH = 1000
const FUNCTION_NAMES = ['object', 'objects', 'count', 'first', 'all', ...Object.keys(MATH_FUNCTIONS)]

const ARITHMETIC: Readonly<Record<string, (a: number, b: number) => unknown>> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
}

const identityOf = (value: unknown): unknown => (value instanceof View ? value.identity : value)

function nameFrom(value: unknown): string {
  if (hasFields(value)) throw new Error('a name is a number or a text, and this has fields. Name one of them')
  return String(value)
}

/** `pickup` and `transform.y`, with or without quotes. */
function pathIn(expression: jsep.Expression): string {
  const node = expression as jsep.CoreExpression
  if (node.type === 'Literal') return String(node.value)
  if (node.type === 'Identifier') return node.name
  if (node.type !== 'MemberExpression' || node.computed)
    throw new Error('count, first and all take the name of a trait')
  return `${pathIn(node.object)}.${pathIn(node.property)}`
}

function traitCall<Scope>(name: string, path: string, vocabulary: Vocabulary<Scope>): Reader<Scope> {
  const [trait, ...keys] = name === 'all' ? path.split('.') : [path]
  vocabulary.checkTrait(trait)
  if (name === 'count') return (scope) => vocabulary.count(scope, trait)
  if (name === 'first') return (scope) => vocabulary.first(scope, trait)
  return (scope) => vocabulary.all(scope, trait).map((value) => keys.reduce(member, value))
}

function call<Scope>({ callee, arguments: given }: jsep.CallExpression, vocabulary: Vocabulary<Scope>): Reader<Scope> {
  const name = callee.type === 'Identifier' ? (callee as jsep.Identifier).name : ''
  if (!FUNCTION_NAMES.includes(name)) throw new Error(`only these can be called: ${FUNCTION_NAMES.join(', ')}`)
  if (given.length === 0 && name === 'count') return (scope) => vocabulary.count(scope, undefined)
  if (given.length === 0) throw new Error(`${name} needs an argument`)
  if (Object.hasOwn(MATH_FUNCTIONS, name)) {
    const readers = given.map((argument) => reader(argument, vocabulary))
    return (scope) => MATH_FUNCTIONS[name](readers.map((read) => read(scope)))
  }
  if (given.length > 1) throw new Error(`${name} takes one argument`)
  if (name !== 'object' && name !== 'objects') return traitCall(name, pathIn(given[0]), vocabulary)
  const read = reader(given[0], vocabulary)
  return (scope) => vocabulary[name](scope, nameFrom(read(scope)))
}

function binary<Scope>(operator: string, a: Reader<Scope>, b: Reader<Scope>): Reader<Scope> {
  if (operator === '&&') return (scope) => a(scope) && b(scope)
  if (operator === '||') return (scope) => a(scope) || b(scope)
  if (operator === '??') return (scope) => a(scope) ?? b(scope)
  if (operator === '==' || operator === '===') return (scope) => identityOf(a(scope)) === identityOf(b(scope))
  if (operator === '!=' || operator === '!==') return (scope) => identityOf(a(scope)) !== identityOf(b(scope))
  if (!Object.hasOwn(ARITHMETIC, operator)) throw new Error(`there is no operator ${operator}`)
  return (scope) => ARITHMETIC[operator](operand(operator, a(scope)), operand(operator, b(scope)))
}

function reader<Scope>(expression: jsep.Expression, vocabulary: Vocabulary<Scope>): Reader<Scope> {
  const node = expression as jsep.CoreExpression
  const inner = (part: jsep.Expression): Reader<Scope> => reader(part, vocabulary)
  switch (node.type) {
    case 'Literal':
      return () => node.value
    case 'Identifier':
      return node.name === 'undefined' ? () => undefined : vocabulary.word(node.name)
    case 'ThisExpression':
      return vocabulary.word('this')
    case 'MemberExpression': {
      const object = inner(node.object)
      const key = node.computed ? inner(node.property) : () => (node.property as jsep.Identifier).name
      return (scope) => member(object(scope), nameFrom(key(scope)))
    }
    case 'UnaryExpression': {
      const value = inner(node.argument)
      if (node.operator === '!') return (scope) => !value(scope)
      if (node.operator === '-') return (scope) => -operand('-', value(scope))
      throw new Error(`there is no operator ${node.operator}`)
    }
    case 'BinaryExpression':
      return binary(node.operator, inner(node.left), inner(node.right))
    case 'ConditionalExpression': {
      const test = inner(node.test)
      const yes = inner(node.consequent)
      const no = inner(node.alternate)
      return (scope) => (test(scope) ? yes(scope) : no(scope))
    }
    case 'CallExpression':
      return call(node, vocabulary)
    default:
      throw new Error('write one expression, such as tick > 60 && object("ship").position.y < 0')
  }
}

/** Throws on a mistake that can be seen without a game. The reader throws on the others, and gives plain data. */
export function compileExpression<Scope>(expression: string, vocabulary: Vocabulary<Scope>): Reader<Scope> {
  if (typeof expression !== 'string')
    throw new TypeError(`a condition is an expression or a function of the dump, got ${quote(expression)}`)
  if (expression.length > MAX_EXPRESSION_LENGTH)
    throw new Error(`an expression takes up to ${MAX_EXPRESSION_LENGTH} characters`)
  const explained = <T>(work: () => T): T => {
    try {
      return work()
    } catch (cause) {
      const advice = /Unexpected "="/.test(errorText(cause)) ? '. Compare with ==' : ''
      throw new Error(`bad expression "${clip(expression, 80)}": ${errorText(cause)}${advice}`, { cause })
    }
  }
  // Editors and chat programs curl quotes.
  const text = expression.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'").replace(/\s/g, ' ')
  const read = explained(() => reader(jsep(text), vocabulary))
  return (scope) => explained(() => wholeOf(read(scope)))
}
