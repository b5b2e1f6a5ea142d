import { splitCardId } from '../../../engine/devtools/fields.ts'
import { cardsAt, findField, keyOf, marksAt } from '../../../engine/devtools/props.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import type { Field, LinearColor } from '../../../engine/devtools/subject.ts'
import { quote } from '../../../engine/base/text.ts'
import { toJson } from '../../../engine/base/detach.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import { readValue, writeValue } from '../../argument-types.ts'
import type { Registry } from '../../registry.ts'
import { labelAt, orSelected, ROW, ROW_OR_SELECTED, store, whenAnswered } from './row-argument.ts'

/** Three numbers are a linear colour, whose channels may lie outside 0 to 1. */
const THREE_NUMBERS = /^[([]?\s*[-+.\d][^\s,]*([\s,]+[^\s,]+){2}\s*$/

function valueText({ type }: Field, value: unknown): string {
  if (type === 'other') return toJson(value)
  if (type === 'numbers' || type === 'layers') return Object.values(value as object).join() || 'none'
  if (type !== 'color' || typeof value === 'number') return writeValue(type as 'number', value)
  const { r, g, b } = value as LinearColor
  return `${r},${g},${b} (linear)`
}

/** Numbers with spaces or commas between them, in the shape of the field's value. */
export function numbersFrom({ name, type, value }: Field, text: string): unknown {
  const words = text.replace(/^[([]|[)\]]$/g, '').split(/[\s,]+/)
  const numbers = words
    .filter((word) => word && word !== 'none')
    .map((word) => readValue(name, { type: 'number' }, word))
  if (type === 'layers' || Array.isArray(value)) return numbers
  const keys = Object.keys(value as object)
  if (numbers.length !== keys.length) throw new Error(`${name} takes ${keys.length} numbers, got ${quote(text)}`)
  return Object.fromEntries(keys.map((key, i) => [key, numbers[i]]))
}

function valueFrom(field: Field, text: string): unknown {
  const { name, type, readOnly } = field
  if (readOnly) return text
  if (type === 'numbers' || type === 'layers') return numbersFrom(field, text)
  if (type === 'color' && THREE_NUMBERS.test(text)) {
    const { x, y, z } = readValue(name, { type: 'vector' }, text) as Vec3
    return { r: x, g: y, b: z }
  }
  if (type !== 'other' && type !== 'function') return readValue(name, { type }, text)
  try {
    return type === 'other' ? JSON.parse(text) : text
  } catch {
    throw new Error(`${name} takes JSON, got ${quote(text)}`)
  }
}

export function addPropVerbs(registry: Registry, copy: (text: string) => Promise<void>): void {
  const fieldsOf = ([row]: readonly string[]): string[] => {
    const cards = cardsAt(row)
    const oneCard = cards.length === 1 && row.includes('/')
    return cards.flatMap((card) =>
      card.fields.filter(({ readOnly }) => !readOnly).map(({ name }) => (oneCard ? name : `${keyOf(card)}.${name}`)),
    )
  }
  registry.add({
    name: 'set',
    help: 'Write a prop of the running game, as in set 12 spin.speed 5',
    args: { row: ROW, prop: { type: 'string', complete: fieldsOf }, value: 'rest' },
    run: ({ row, prop, value }) => {
      const state = store()
      const { card, field } = findField(row, prop)
      return whenAnswered(
        () => state.setProp({ id: card.id, name: field.name, value: valueFrom(field, value) }),
        (sent, [data = sent]) => ({ text: `${keyOf(card)}.${field.name} = ${valueText(field, data)}`, data }),
      )
    },
  })
  registry.add({
    name: 'revert',
    help: 'Drop the edits of a row, or of one card such as 12/spin',
    args: { row: ROW_OR_SELECTED },
    run: ({ row }) => {
      const id = orSelected(row)
      const state = store()
      const edited = [...new Set(marksAt(id).map(({ cardId, field }) => `${splitCardId(cardId)[1]}.${field}`))]
      return whenAnswered(
        () => state.resetProps(id),
        () => (edited.length > 0 ? `reverted ${edited.join(', ')}` : 'nothing of it is edited'),
      )
    },
  })
  registry.add({
    name: 'props',
    help: "Print a row's edits as JSX props, and copy them",
    args: { row: ROW_OR_SELECTED },
    run: async ({ row }) => {
      const data = store().copyAsProp(orSelected(row))
      if (data) await copy(data).catch(() => {})
      return { text: data || 'nothing of it is edited', data }
    },
  })
  for (const [name, done, help] of [
    ['undo', 'undid', 'Take back the last edit, preset, revert, hide, show, add or delete'],
    ['redo', 'redid', 'Make the last undone step again'],
  ] as const)
    registry.add({
      name,
      help,
      run: () =>
        whenAnswered(store()[name], (step) => {
          const { undoSteps, redoSteps } = devtools.getState()
          const data = { step, undoSteps: undoSteps.length, redoSteps: redoSteps.length }
          return { text: step === null ? `there is nothing to ${name}` : `${done} ${step}`, data }
        }),
    })
  const PRESET = { type: 'rest', complete: () => devtools.getState().presets } as const
  const selected = (): string => labelAt(orSelected(undefined))
  registry.add({
    name: 'preset',
    help: "List the presets of the selected row's component",
    run: () => ({ text: store().presets.join('\n') || `${selected()} has no presets`, data: store().presets }),
  })
  for (const [word, action, done, help] of [
    ['save', 'savePreset', 'saved', "Keep the selected row's props under a name"],
    ['apply', 'applyPreset', 'applied', 'Write a preset to the selected row'],
    ['delete', 'deletePreset', 'deleted', 'Delete a preset'],
  ] as const)
    registry.add({
      name: `preset ${word}`,
      help,
      args: { name: PRESET },
      run: ({ name }) =>
        whenAnswered(
          () => store()[action](name),
          (leftOut) => `${done} ${name}${leftOut?.length ? `, without what cannot be set: ${leftOut.join(', ')}` : ''}`,
        ),
    })
}
