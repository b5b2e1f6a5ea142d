// The pieces that an object's cards are made of.
import type { Color } from 'three'
import type { Card, Field, LinearColor } from '../../devtools/subject.ts'
import { bindCell, type Binding, type Cell, cellOf } from './edit-ledger.ts'

/** A field, and how to write it. One that is read-only has no `bind`. */
export interface Prop {
  readonly field: Field
  readonly bind?: (() => Binding) | undefined
}

/** A card of a three.js object, before it has its node's id. */
export interface Part extends Omit<Card, 'id' | 'kind' | 'fields'> {
  readonly key: string
  readonly props: readonly Prop[]
}

export interface PropOptions extends Partial<Omit<Field, 'type' | 'value' | 'options'>> {
  /** three's constants that it can hold, by name. */
  readonly constants?: Readonly<Record<string, unknown>>
  /** Called after each write, to tell three. */
  readonly changed?: () => void
}

type Fields = Record<string, unknown>

export const FRACTION = { min: 0, max: 1, step: 0.01 }
export const POSITIVE = { min: 0, step: 0.1 }
export const DETAIL = { secondary: true, folded: true }

const AXES = ['x', 'y', 'z', 'w']

/** A line of information. */
export const fact = (name: string, value: string | number, group?: string): Prop => ({
  field: { name, type: typeof value as 'string', value, group, readOnly: 'it is only shown' },
})

/** The value of a property, or undefined where a getter would have to run. */
export const ownValue = (holder: object, key: string): unknown => Object.getOwnPropertyDescriptor(holder, key)?.value

export function notifying(cell: Cell, changed: (() => void) | undefined): Cell {
  return {
    ...cell,
    write(value) {
      cell.write(value)
      changed?.()
    },
  }
}

/** 0xRRGGBB would show a colour that is brighter than white as another one. */
export function colorValue(color: Color): number | LinearColor {
  const { r, g, b } = color
  return [r, g, b].every((channel) => channel >= 0 && channel <= 1) ? color.getHex() : { r, g, b }
}

export function writeColor(color: Color, value: number | LinearColor): void {
  if (typeof value === 'number') color.setHex(value)
  else Object.assign(color, value)
}

function bindColor(color: Color): Binding {
  return {
    holder: color,
    key: '',
    cells: () => ['r', 'g', 'b'].map((channel) => cellOf(color, channel)),
    write: (value: number | LinearColor) => writeColor(color, value),
  }
}

/** Writes a vector or a list in place, since the game may hold it. */
function bindNumbers(holder: object, keys: readonly string[]): Binding {
  return {
    holder,
    key: '',
    cells: () => keys.map((key) => cellOf(holder, key)),
    write(value: Fields) {
      for (const key of keys) cellOf(holder, key).write(value[key])
    },
  }
}

export function listProp(list: ArrayLike<number>, field: Partial<Field> & { name: string }): Prop {
  const value = Array.from(list)
  return { field: { ...field, type: 'numbers', value }, bind: () => bindNumbers(list, Object.keys(value)) }
}

function choiceProp(cell: Cell, constants: Readonly<Fields>, field: Partial<Field> & { name: string }): Prop {
  const options = Object.keys(constants)
  const held = cell.read()
  const value = options.find((option) => constants[option] === held) ?? String(held)
  return {
    field: { ...field, type: 'string', value, options },
    bind: () => ({ ...bindCell(cell), write: (option: string) => cell.write(constants[option]) }),
  }
}

function propFor(holder: object, key: string, { constants, changed, ...rest }: PropOptions): Prop | null {
  const field = { name: key, ...rest }
  const cell = notifying(cellOf(holder, key), changed)
  const value = cell.read()
  if (value === undefined || value === null) return null
  if (constants) return choiceProp(cell, constants, field)
  const type = typeof value
  if (type === 'number' || type === 'boolean' || type === 'string')
    return { field: { ...field, type, value }, bind: () => bindCell(cell) }
  if (type !== 'object') return null
  const held = value as Fields
  if (held.isColor) {
    const color = value as Color
    return {
      field: { ...field, type: 'color', value: colorValue(color), min: 0, max: 0xffffff },
      bind: () => bindColor(color),
    }
  }
  if (held.isMatrix3 || held.isMatrix4) return listProp(held.elements as number[], field)
  const size = [held.isVector2, held.isVector3, held.isVector4 ?? held.isQuaternion].indexOf(true) + 2
  if (size < 2) return null
  const axes = AXES.slice(0, size)
  const numbers = Object.fromEntries(axes.map((axis) => [axis, held[axis]]))
  return {
    field: { ...field, type: size === 3 ? 'vector' : 'numbers', value: numbers },
    bind: () => bindNumbers(held, axes),
  }
}

/** A property that holds a number, a boolean, text, a colour, a vector or a matrix. Null for anything else. */
export function propOf(holder: object, key: string, options: PropOptions = {}): Prop | null {
  const prop = propFor(holder, key, options)
  return prop && options.readOnly ? { field: prop.field } : prop
}

/** Those of the listed properties that the holder has. */
export function propsOf(
  holder: object,
  table: Readonly<Record<string, PropOptions>>,
  shared: PropOptions = {},
): Prop[] {
  return Object.entries(table).flatMap(([key, options]) =>
    key in holder ? (propOf(holder, key, { ...shared, ...options }) ?? []) : [],
  )
}
