import { clip, countText } from '../../base/text.ts'
import { isPrimitive, type Kept, type KeptObject, type Primitive } from '../kept-value.ts'

const MAX_CHARACTERS = 120
const MARKS = { getter: '(getter)', unset: '(no value yet)', unreadable: '(unreadable)' }

/** Inside an object, a number is rounded, so that a vector fits on its line. */
function primitiveText(value: Primitive, inside: boolean): string {
  if (typeof value === 'string') return JSON.stringify(clip(value, inside ? 24 : MAX_CHARACTERS))
  if (typeof value === 'bigint') return `${value}n`
  if (typeof value !== 'number') return String(value)
  if (Object.is(value, -0)) return '-0'
  return String(inside && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value)
}

function objectText({ type, list, count, fields }: KeptObject, inside: boolean): string {
  const name = list ? `${type}(${countText(count!)})` : type
  if (inside) return name === 'Object' ? '{…}' : name
  const shown = [...fields].slice(0, 8).map(([key, field]) => `${list ? '' : `${key}: `}${valueText(field, true)}`)
  if (shown.length !== count) shown.push('…')
  const body = list ? `[${shown.join(', ')}]` : `{${shown.join(', ')}}`
  return clip(name === 'Object' ? body : `${name} ${body}`, MAX_CHARACTERS)
}

/** A recorded value on one short line. */
export function valueText(value: Kept, inside = false): string {
  if (isPrimitive(value)) return primitiveText(value, inside)
  if (value.kind === 'object') return objectText(value, inside)
  return value.kind === 'function' ? `function ${value.name}`.trim() : MARKS[value.kind]
}
