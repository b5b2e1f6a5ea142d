import { quote } from '../base/text.ts'
import { canonical, detach, numbersFromText, toJson } from '../base/detach.ts'
import { didYouMean } from '../base/suggest.ts'
import { subject } from './current.ts'
import { checked } from './field-values.ts'
import { recordStep } from './history.ts'
import { keyOf, write } from './props.ts'
import { labelOf, ownerRow } from './tree-rows.ts'
import { get, set } from './state.ts'
import type { Storage } from '../base/storage.ts'
import { isFields, StoredMap } from '../base/stored-map.ts'
import type { Field, Reversal, TreeNode } from './subject.ts'

/** The props of each behaviour by its name. It is stored under the JSON of `[game, component, preset]`. */
type Preset = Record<string, Record<string, unknown>>

const MAX_PRESETS = 1000
const isPreset = (value: unknown): value is Preset => isFields(value) && Object.values(value).every(isFields)

const loaded = /* @__PURE__ */ new WeakMap<Storage, StoredMap<Preset>>()

function stored(): StoredMap<Preset> {
  const { storage } = subject()
  if (!loaded.has(storage)) loaded.set(storage, new StoredMap(storage, 'presets', isPreset))
  return loaded.get(storage)!
}

const keyFor = (node: TreeNode, name: string): string => JSON.stringify([subject().name, node.name, name])

export function selectedOwner(): TreeNode | null {
  const { selectedId } = get()
  return selectedId !== null && subject().has(selectedId) ? ownerRow(selectedId).node : null
}

function selected(): TreeNode {
  const node = selectedOwner()
  if (!node) throw new Error('nothing is selected. A preset belongs to the selected entity: select one first')
  return node
}

let names: readonly string[] = []

/** The presets of the selected node's component. The same array until it changes. */
export function presetNames(): readonly string[] {
  const node = selectedOwner()
  const prefix = node && keyFor(node, '').slice(0, -3)
  const keys = prefix ? [...stored().entries.keys()].filter((key) => key.startsWith(prefix)) : []
  const found = keys.map((key) => key.slice(prefix!.length + 1, -2)).sort()
  if (found.join('\n') !== names.join('\n')) names = found
  return names
}

function presetNamed(node: TreeNode, name: string): Preset {
  const preset = stored().entries.get(keyFor(node, name))
  if (!preset) throw new Error(`${node.name} has no preset ${quote(name)}.${didYouMean(String(name), presetNames())}`)
  return preset
}

const asJson = (value: unknown): unknown => JSON.parse(toJson(detach(value) ?? null))

/** What a stored value writes to a field. Throws if it does not fit. */
function fitted(field: Field, kept: unknown): unknown {
  const value = numbersFromText(field.value, structuredClone(kept))
  return typeof value === 'number' && !Number.isFinite(value) && typeof field.value === 'number'
    ? value
    : checked(field, value)
}

/** Whether a preset's value leaves a field as it is. Null for a number is a NaN or an infinity that JSON has lost. */
const leaves = (field: Field, kept: unknown): boolean =>
  (kept === null && typeof field.value === 'number') || canonical(kept) === canonical(field.value)

function keptValue(field: Field): unknown {
  const kept = asJson(field.value)
  // Only what can be applied is saved. A value that cannot be set at all, such as a Map, is left out.
  try {
    fitted(field, kept)
    return kept
  } catch {
    return undefined
  }
}

function noteApplied(nodeId: string, name: string | undefined): Reversal {
  const { [nodeId]: before, ...others } = get().appliedPresets
  set({ appliedPresets: name === undefined ? others : { ...others, [nodeId]: name } })
  return { problem: () => '', apply: () => noteApplied(nodeId, before) }
}

export const presets = {
  /** Keeps the selected entity's props, for every entity of its component. Returns those that cannot be set, which are left out. */
  savePreset(name: string): string[] {
    const node = selected()
    if (typeof name !== 'string' || !/^[^"\\\p{Cc}\p{Cs}]{1,64}$/u.test(name) || !name.trim())
      throw new Error(`${quote(name)} cannot name a preset. Use 1 to 64 characters, without quotes or backslashes`)
    const cards = subject()
      .cards(node)
      .filter((card) => card.kind !== 'trait' && !card.ownState)
    if (cards.length === 0) throw new Error(`${labelOf(node)} has no props to keep`)
    const key = keyFor(node, name)
    if (!stored().entries.has(key) && stored().entries.size >= MAX_PRESETS)
      throw new Error(`up to ${MAX_PRESETS} presets are kept. Delete one first`)
    const preset: Preset = {}
    const leftOut: string[] = []
    for (const card of cards) {
      const values: Preset[string] = {}
      for (const field of card.fields.filter(
        ({ type, readOnly }) => type !== 'function' && (!readOnly || readOnly === subject().room?.editProblem),
      )) {
        const kept = keptValue({ ...field, readOnly: undefined })
        if (kept === undefined) leftOut.push(`${keyOf(card)}.${field.name}`)
        else values[field.name] = kept
      }
      preset[keyOf(card)] = values
    }
    stored().set(key, preset)
    set({ revision: get().revision + 1 })
    return leftOut
  },

  /** Writes all of a preset to the selected entity, or none of it. Props that the entity no longer has are skipped. */
  applyPreset(name: string): void {
    const node = selected()
    const preset = presetNamed(node, name)
    const refusal = subject().room?.editProblem
    if (refusal) throw new Error(refusal)
    const writes = subject()
      .cards(node)
      .flatMap((card) => {
        const values = Object.hasOwn(preset, keyOf(card)) ? preset[keyOf(card)] : {}
        const fields = card.fields.filter(
          (field) => !field.readOnly && Object.hasOwn(values, field.name) && !leaves(field, values[field.name]),
        )
        return fields.map((field) => ({ card, field, value: fitted(field, values[field.name]) }))
      })
    recordStep(`preset ${name} on ${labelOf(node)}`, (keep) => {
      for (const { card, field, value } of writes) if (value !== field.value) keep(write(card, field, value))
      keep(noteApplied(node.id, name))
    })
  },

  deletePreset(name: string): void {
    presetNamed(selected(), name)
    stored().set(keyFor(selected(), name), undefined)
    set({ revision: get().revision + 1 })
  },
}
