// A widget for each field of a card.
import { numbersFrom } from '../../../../console/verbs/devtools/props.ts'
import { inspect } from '../../../../engine/base/inspect.ts'
import { subjectIfAny } from '../../../../engine/devtools/current.ts'
import type { Field, LinearColor } from '../../../../engine/devtools/subject.ts'
import type { Vec3 } from '../../../../engine/draw/placement.ts'
import type { PanelUi } from '../../../ui/panels/panel-ui.ts'
import { numberText } from '../../../ui/row-cursor.ts'
import { theme } from '../../../ui/theme.ts'

const MAX_ROWS = 64
const SUMMARY = 28
/** Up to this many numbers each get a row in the open. More are folded. */
const FEW_NUMBERS = 2

/** A swatch cannot show a channel outside 0 to 1, so such a colour is edited as its three numbers. */
function linearColorRow(ui: PanelUi, name: string, color: LinearColor): LinearColor {
  const shown = { x: color.r, y: color.g, z: color.b }
  const edited = ui.vector(`${name} (HDR)`, shown, { step: 0.05 })
  ui.tooltip('Linear red, green and blue. A channel lies outside 0 to 1')
  return edited === shown ? color : { r: edited.x, g: edited.y, b: edited.z }
}

function numbersRows(ui: PanelUi, label: string, numbers: Readonly<Record<string, number>>): unknown {
  const entries = Object.entries(numbers)
  let result: unknown = numbers
  const rows = (prefix: string): void => {
    for (const [key, value] of entries) {
      const edited = ui.number(prefix + key, value)
      if (!Object.is(edited, value)) result = Object.assign(structuredClone(numbers), { [key]: edited })
    }
  }
  if (entries.length <= FEW_NUMBERS) rows(`${label} `)
  else if (!ui.tree(label, () => rows(''))) {
    const first = entries.slice(0, 4).map(([, value]) => numberText(value, -1))
    ui.value(`  ${first.join('  ')}${entries.length > first.length ? '  …' : ''}`, '')
  }
  return result
}

/** Text that is no list of numbers is passed on, for the store to refuse with its reason. */
function layersRow(ui: PanelUi, label: string, field: Field): unknown {
  const shown = (field.value as number[]).join(' ')
  const typed = ui.textField(label, shown)
  try {
    return typed === shown ? field.value : numbersFrom(field, typed)
  } catch {
    return typed
  }
}

function readOnlyValue({ type, value }: Field): string | number {
  if (typeof value === 'string' || typeof value === 'number') return value
  if (type !== 'vector') return inspect(value, SUMMARY)
  const { x, y, z } = value as Vec3
  return [x, y, z].map((part) => numberText(part, 2).padStart(6)).join(' ')
}

function readOnlyRow(ui: PanelUi, label: string, field: Field): void {
  const { readOnly } = field
  const shown = readOnlyValue(field)
  ui.value(label, shown, readOnly === subjectIfAny()?.room?.editProblem ? { color: theme.dim } : undefined)
  ui.tooltip(`${label}: ${shown}\nIt cannot be set: ${readOnly}`)
}

/** Returns the field's new value, or the one it has. */
function widgetFor(ui: PanelUi, label: string, field: Field): unknown {
  const { type, value, min, max, step, options } = field
  if (options) return ui.choice(label, value as string, options)
  if (type === 'number')
    return min! < max!
      ? ui.slider(label, value as number, min, max, { step })
      : ui.number(label, value as number, { min, max, step })
  if (type === 'boolean') return ui.toggle(label, value as boolean)
  if (type === 'string') return ui.textField(label, value as string)
  if (type === 'vector') return ui.vector(label, value as Vec3, { step })
  if (type === 'color' && typeof value === 'object') return linearColorRow(ui, label, value as LinearColor)
  if (type === 'color') return ui.color(label, value as number)
  if (type === 'numbers') return numbersRows(ui, label, value as Record<string, number>)
  if (type === 'layers') return layersRow(ui, label, field)
  ui.value(label, type === 'function' ? 'a function' : inspect(value, SUMMARY), { color: theme.dim })
  return value
}

/** Each group is folded, at the place of its first field. */
export function fieldRows(ui: PanelUi, fields: readonly Field[], write: (field: Field, value: unknown) => void): void {
  const row = (field: Field): void => {
    const { name, group } = field
    const label = group && name.startsWith(`${group}.`) ? name.slice(group.length + 1) : name
    if (field.readOnly) return readOnlyRow(ui, label, field)
    const value = widgetFor(ui, label, field)
    if (!Object.is(value, field.value)) write(field, value)
  }
  const groups = new Set<string>()
  const heads = fields.filter(({ group }) => {
    if (group === undefined) return true
    const first = !groups.has(group)
    groups.add(group)
    return first
  })
  for (const head of heads.slice(0, MAX_ROWS)) {
    const { group } = head
    if (group === undefined) row(head)
    else ui.tree(group, () => fields.filter((field) => field.group === group).forEach(row))
  }
  if (heads.length > MAX_ROWS) ui.text(`${heads.length - MAX_ROWS} more fields: use set`, theme.dim)
}
