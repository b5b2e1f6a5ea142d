import jsep from 'jsep'
import { clip, errorText, quote } from '../base/text.ts'
import { didYouMean } from '../base/suggest.ts'
import type { Condition } from '../devtools/capabilities.ts'
import { dumpOf } from '../simulation/dump.ts'
import type { Game } from '../simulation/game.ts'
import type { WorldFrame } from '../simulation/world-frame.ts'
import { traitNames } from '../base/trait-names.ts'
import {
  checkTrait,
  DUMP,
  ENTITIES,
  firstTrait,
  FUNCTIONS,
  member,
  type Scope,
  TAKES_TRAIT,
  WORDS,
} from './expression-scope.ts'

export type Reader = (scope: Scope) => unknown

const MAX_EXPRESSION_LENGTH = 1000

type Operator = (a: number, b: number) => unknown
const same: Operator = (a, b) => a === b
const differs: Operator = (a, b) => a !== b
const OPERATORS: Readonly<Record<string, Operator>> = {
  '==': same,
  '===': same,
  '!=': differs,
  '!==': differs,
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

/** `pickup` and `transform.y`, with or without quotes. */
function pathIn(node: jsep.CoreExpression): string {
  if (node.type === 'Literal') return String(node.value)
  if (node.type === 'Identifier') return node.name
  if (node.type !== 'MemberExpression' || node.computed)
    throw new Error('count, first and all take the name of a trait')
  return `${pathIn(node.object as jsep.CoreExpression)}.${pathIn(node.property as jsep.CoreExpression)}`
}

function call({ callee, arguments: given }: jsep.CallExpression): Reader {
  const name = callee.type === 'Identifier' ? (callee as jsep.Identifier).name : ''
  if (!Object.hasOwn(FUNCTIONS, name)) throw new Error(`only these can be called: ${Object.keys(FUNCTIONS).join(', ')}`)
  if (given.length === 0 && name !== 'count') throw new Error(`${name} needs an argument`)
  const readers = given.map((argument): Reader => {
    if (!TAKES_TRAIT.includes(name)) return reader(argument)
    const path = pathIn(argument as jsep.CoreExpression)
    checkTrait(name === 'all' ? path.split('.')[0] : path)
    return () => path
  })
  return (scope) =>
    FUNCTIONS[name](
      scope,
      readers.map((read) => read(scope)),
    )
}

function binary({ operator, left, right }: jsep.BinaryExpression): Reader {
  const a = reader(left)
  const b = reader(right)
  if (operator === '&&') return (scope) => a(scope) && b(scope)
  if (operator === '||') return (scope) => a(scope) || b(scope)
  if (operator === '??') return (scope) => a(scope) ?? b(scope)
  if (!Object.hasOwn(OPERATORS, operator)) throw new Error(`there is no operator ${operator}`)
  const operand = (value: unknown): number => {
    const whole = typeof value === 'symbol' || (typeof value === 'object' && value !== null)
    if (whole && !operator.startsWith('=') && !operator.startsWith('!'))
      throw new Error(`${operator} takes numbers. Name one field, as in transform.x`)
    return value as number
  }
  return (scope) => OPERATORS[operator](operand(a(scope)), operand(b(scope)))
}

/** Turns the parsed tree into closures over a fixed set of words and functions. No text is ever run as code. */
function reader(expression: jsep.Expression): Reader {
  const node = expression as jsep.CoreExpression
  switch (node.type) {
    case 'Literal':
      return () => node.value
    case 'Identifier': {
      if (Object.hasOwn(WORDS, node.name)) return WORDS[node.name]
      if (node.name === 'undefined') return () => undefined
      const names = [...traitNames.values()]
      if (names.includes(node.name)) return (scope) => firstTrait(scope, node.name)
      throw new Error(
        `${quote(node.name)} is no registered trait.${didYouMean(node.name, [...Object.keys(WORDS), ...names]) || ' Put text in quotes.'}`,
      )
    }
    case 'MemberExpression': {
      const object = reader(node.object)
      const key = node.computed ? reader(node.property) : () => (node.property as jsep.Identifier).name
      return (scope) => member(scope, object(scope), String(key(scope)))
    }
    case 'UnaryExpression': {
      const value = reader(node.argument)
      if (node.operator === '!') return (scope) => !value(scope)
      if (node.operator === '-') return (scope) => -Number(value(scope))
      throw new Error(`there is no operator ${node.operator}`)
    }
    case 'BinaryExpression':
      return binary(node)
    case 'ConditionalExpression': {
      const test = reader(node.test)
      const yes = reader(node.consequent)
      const no = reader(node.alternate)
      return (scope) => (test(scope) ? yes(scope) : no(scope))
    }
    case 'CallExpression':
      return call(node)
    default:
      throw new Error('write one expression, such as tick > 60 && count(pickup) == 0')
  }
}

/** Throws on a mistake that can be seen without a world. The reader throws on the others. */
export function compile(condition: Condition): Reader {
  if (typeof condition === 'function') return ({ frame, tick }) => condition(dumpOf(frame, tick))
  if (typeof condition !== 'string')
    throw new TypeError(`a condition is an expression or a function of the dump, got ${quote(condition)}`)
  if (condition.length > MAX_EXPRESSION_LENGTH)
    throw new Error(`an expression takes up to ${MAX_EXPRESSION_LENGTH} characters`)
  const explained = <T>(work: () => T): T => {
    try {
      return work()
    } catch (cause) {
      const advice = /Unexpected "="/.test(errorText(cause)) ? '. Compare with ==' : ''
      throw new Error(`bad expression "${clip(condition, 80)}": ${errorText(cause)}${advice}`, { cause })
    }
  }
  // Editors and chat programs curl quotes.
  const read = explained(() => reader(jsep(condition.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'").replace(/\s/g, ' '))))
  return (scope) => {
    const value = explained(() => read(scope))
    if (value !== DUMP && value !== ENTITIES) return value
    const dump = dumpOf(scope.frame, scope.tick)
    return value === DUMP ? dump : dump.entities
  }
}

/** Returns a function that reads the present. Each call copies only what has changed since the last. */
export function presentReader(game: Game, read: Reader): () => unknown {
  let frame: WorldFrame | undefined
  return () => {
    frame = game.capture(frame)
    return read({ frame, tick: game.tickCount, dt: game.tickDuration })
  }
}
