// Lists a statement's variables, and the fields under one. What lies beyond the recording is read now, and marked so.
import { quote } from '../../base/text.ts'
import { ABSENT, ownField } from '../../expressions/own-fields.ts'
import { noSuchField } from '../../expressions/view.ts'
import { isKeptObject, isPrimitive, keep, type Kept, type KeptObject } from '../kept-value.ts'
import type { Local, Locals } from '../line-debugger.ts'
import type { Statement } from '../recording.ts'
import { unknownVariable } from './expressions.ts'
import { valueText } from './value-text.ts'

const MAX_LISTED = 100
const LIVE_LIMITS = { depth: 2, fields: MAX_LISTED, values: 2000 }

interface Field {
  readonly value: Kept
  readonly now: boolean
}

function localOf(name: string, scope: Local['scope'], { value, now }: Field): Local {
  const text = valueText(value)
  const itself = isPrimitive(value) && typeof value !== 'symbol'
  return { name, value: itself ? value : text, text, scope, expandable: isKeptObject(value) && value.count !== 0, now }
}

function fieldsOf(object: KeptObject, now: boolean): { fields: Map<string, Field>; count: number } {
  const fields = new Map([...object.fields].map(([key, value]) => [key, { value, now }]))
  const live = fields.size === object.count ? object : keep(object.live, LIVE_LIMITS)
  if (!isKeptObject(live)) return { fields, count: object.count ?? 0 }
  const count = object.count ?? live.count!
  for (const [key, value] of live.fields)
    if (!fields.has(key) && fields.size < Math.min(count, MAX_LISTED)) fields.set(key, { value, now: true })
  return { fields, count }
}

function fieldOf({ value, now }: Field, key: string): Field {
  if (!isKeptObject(value)) throw new Error(`${valueText(value)} has no field ${quote(key)}`)
  const { fields, count } = fieldsOf(value, now)
  if (fields.has(key)) return fields.get(key)!
  const unlisted = count > fields.size ? ownField(value.live, key) : ABSENT
  if (unlisted === ABSENT) throw noSuchField(key, [...fields.keys()])
  return { value: keep(unlisted, LIVE_LIMITS), now: true }
}

/** A path that ends at something with no fields gives that value alone. */
export function localsAt({ variables }: Statement, path: readonly string[]): Locals {
  if (path.length === 0)
    return { locals: variables.map(({ name, scope, value }) => localOf(name, scope, { value, now: false })), more: 0 }

  const isPrivate = path[0] === 'this' && path[1]?.startsWith('#')
  const [name, ...keys] = isPrivate ? [`this.${path[1]}`, ...path.slice(2)] : path
  const variable = variables.find((each) => each.name === name)
  if (!variable)
    throw unknownVariable(
      name,
      variables.map((each) => each.name),
    )
  const found = keys.reduce(fieldOf, { value: variable.value, now: false })
  if (!isKeptObject(found.value))
    return { locals: [localOf(path.at(-1)!, keys.length > 0 ? 'field' : variable.scope, found)], more: 0 }
  const { fields, count } = fieldsOf(found.value, found.now)
  return { locals: [...fields].map(([key, field]) => localOf(key, 'field', field)), more: count - fields.size }
}
