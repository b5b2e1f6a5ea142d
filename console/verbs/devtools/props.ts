import { subject } from '../../../engine/devtools/current.ts'
import { cardsAt, findField, keyOf } from '../../../engine/devtools/props.ts'
import type { Field } from '../../../engine/devtools/subject.ts'
import { quote } from '../../../engine/base/text.ts'
import { toJson } from '../../../engine/base/detach.ts'
import { readValue, writeValue } from '../../argument-types.ts'
import type { Registry } from '../../registry.ts'
import { labelAt, orSelected, ROW, ROW_OR_SELECTED, store } from './row-argument.ts'

function valueFrom({ name, type }: Field, text: string): unknown {
  if (type !== 'other' && type !== 'function') return readValue(name, { type }, text)
  try {
    return type === 'other' ? JSON.parse(text) : text
  } catch {
    throw new Error(`${name} takes JSON, got ${quote(text)}`)
  }
}

export function addPropVerbs(registry: Registry, copy: (text: string) => Promise<void>): void {
  const fieldsOf = ([row]: readonly string[]): string[] =>
    cardsAt(row).flatMap((card) => card.fields.map(({ name }) => (row.includes('/') ? name : `${keyOf(card)}.${name}`)))
  registry.add({
    name: 'set',
    help: 'Write a prop of the running game, as in set 12 spin.speed 5',
    args: { row: ROW, prop: { type: 'string', complete: fieldsOf }, value: 'rest' },
    run: ({ row, prop, value }) => {
      const state = store()
      const { card, field } = findField(row, prop)
      const data = state.setProp({ id: card.id, name: field.name, value: valueFrom(field, value) })
      return {
        text: `${keyOf(card)}.${field.name} = ${field.type === 'other' ? toJson(data) : writeValue(field.type as 'number', data)}`,
        data,
      }
    },
  })
  registry.add({
    name: 'revert',
    help: 'Drop the edits of a row, or of one card such as 12/spin',
    args: { row: ROW_OR_SELECTED },
    run: ({ row }) => {
      const id = orSelected(row)
      const state = store()
      const edited = cardsAt(id).flatMap((card) =>
        Object.keys(subject().marks.get(card.id) ?? {}).map((field) => `${keyOf(card)}.${field}`),
      )
      state.resetProps(id)
      return edited.length > 0 ? `reverted ${edited.join(', ')}` : 'nothing of it is edited'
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
  const PRESET = { type: 'rest', complete: () => store().presets } as const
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
      run: ({ name }) => {
        store()[action](name)
        return `${done} ${name}`
      },
    })
}
