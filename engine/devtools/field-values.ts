// The values that a field takes, and how they are written as JSX.
import { detach, toJson } from '../base/detach.ts'
import { didYouMean } from '../base/suggest.ts'
import { quote } from '../base/text.ts'
import type { Vec3 } from '../draw/placement.ts'
import { isRecord, typeOf } from './fields.ts'
import type { Field, LinearColor } from './subject.ts'

const MAX_TEXT = 4096
const LAYERS = 32
/** The end of a constant's name, which can be left out: `double` is `DoubleSide`. */
const FAMILY = /(Side|Blending|Depth|Filter|Wrapping|ColorSpace)$/

/** Whether `value` has the type of `model`, all the way down. */
function fits(model: unknown, value: unknown): boolean {
  if (typeof model !== 'object' || model === null) {
    const sized =
      typeof value === 'number' ? Number.isFinite(value) : typeof value !== 'string' || value.length <= MAX_TEXT
    return typeof value === typeof model && (model !== null || value === null) && sized
  }
  if (typeof value !== 'object' || !value || Array.isArray(model) !== Array.isArray(value)) return false
  if (Array.isArray(model))
    return (
      (value as unknown[]).length <= MAX_TEXT &&
      (value as unknown[]).every((item) => fits(model.length > 0 ? model[0] : item, item))
    )
  return (
    isRecord(model) && Object.entries(model).every(([key, part]) => fits(part, (value as Record<string, unknown>)[key]))
  )
}

/** A colour can be written in either of its forms, whichever it has now. */
const colorModel = (value: unknown): unknown => (typeof value === 'object' ? { r: 0, g: 0, b: 0 } : 0)

function expected(type: Field['type'], current: unknown): string {
  if (type === 'color') return '0xRRGGBB, or a linear { r, g, b }'
  if (type === 'numbers') return `${Object.keys(current as object).length} finite numbers`
  if (Array.isArray(current)) return 'a list like it'
  if (typeof current === 'number') return 'a finite number'
  return type === 'other' ? `a value like ${toJson(detach(current)).slice(0, 60)}` : `a ${type}`
}

function checkedOption(name: string, options: readonly string[], value: unknown): string {
  const word = typeof value === 'string' ? value.toLowerCase() : null
  const found = options.find((option) =>
    [option, option.replace(FAMILY, '')].some((form) => form.toLowerCase() === word),
  )
  if (found) return found
  throw new TypeError(
    `${name} takes one of ${options.join(', ')}, got ${quote(value)}.${didYouMean(word ?? '', options)}`,
  )
}

function checkedLayers(name: string, value: unknown): number[] {
  const isLayer = (layer: number): boolean => Number.isInteger(layer) && layer >= 0 && layer < LAYERS
  if (Array.isArray(value) && value.every(isLayer)) return [...new Set<number>(value)].sort((a, b) => a - b)
  throw new TypeError(`${name} takes a list of layers from 0 to ${LAYERS - 1}, got ${quote(value)}`)
}

/** The value as it would be written: of the field's own type, and in its range. */
export function checked(field: Field, value: unknown): unknown {
  const { name, type, value: held, min = -Infinity, max = Infinity, options, readOnly } = field
  if (type === 'function') throw new Error(`${name} holds a function, which cannot be set`)
  if (readOnly) throw new Error(`${name} cannot be set: ${readOnly}`)
  if (options) return checkedOption(name, options, value)
  if (type === 'layers') return checkedLayers(name, value)
  const current = type === 'color' ? colorModel(value) : held
  const resized = type === 'numbers' && Array.isArray(held) && held.length !== (value as unknown[] | null)?.length
  if (resized || !fits(current, value)) {
    const got = typeof value === 'object' && value ? toJson(detach(value)) : value
    throw new TypeError(`${name} takes ${expected(type, current)}, got ${quote(got)}`)
  }
  if (typeof value === 'number') return Math.max(min, Math.min(field.whole ? Math.round(value) : value, max))
  if (typeof value !== 'object' || !value || Array.isArray(value)) return detach(value)
  return Object.fromEntries(
    Object.keys(current as object).map((key) => [key, detach((value as Record<string, unknown>)[key])]),
  )
}

/** A JSON string, or a comma before a number. */
const STRING_OR_COMMA = /"(?:[^"\\]|\\.)*"|,(?=[-\d])/g

/** Of the layers in a list, as three's `Layers` holds it. */
export const maskOf = (layers: readonly number[]): number => layers.reduce((mask, layer) => mask | (1 << layer), 0)

export function literal(value: unknown, { type, options }: Field): string {
  if (options) return `THREE.${String(value)}`
  if (type === 'layers') return String(maskOf(value as number[]))
  if (type === 'color' && typeof value === 'number') return `0x${value.toString(16).padStart(6, '0')}`
  const { r, g, b, x, y, z } = (value ?? {}) as LinearColor & Vec3
  let plain = value
  if (type === 'color') plain = [r, g, b]
  else if (type === 'numbers') plain = Object.values(value as object)
  else if (type === 'vector' && typeOf(value) === 'vector') plain = [x, y, z]
  return toJson(plain).replace(STRING_OR_COMMA, (match) => (match === ',' ? ', ' : match))
}
