import { quote } from '../base/text.ts'
import { detach, toJson } from '../base/detach.ts'
import { didYouMean } from '../base/suggest.ts'
import { subject } from './current.ts'
import { isRecord, typeOf } from './fields.ts'
import { publish } from './publish.ts'
import { findRow, labelOf, ownerRow, type NodeId } from './tree-rows.ts'
import type { Card, Field } from './subject.ts'

const MAX_TEXT = 4096

export const keyOf = (card: Card): string => card.id.slice(card.id.indexOf('/') + 1)

/** The one card that an id such as `12/spin` names, or all of a node's. */
export function cardsAt(id: NodeId): Card[] {
  const [nodeId, key] = String(id).split(/\/(.*)/)
  const { node } = findRow(nodeId)
  const cards = subject().cards(node)
  const card = cards.find((each) => keyOf(each).toLowerCase() === key?.toLowerCase())
  if (key === undefined || card) return card ? [card] : cards
  throw new Error(`${labelOf(node)} has no ${quote(key)}.${didYouMean(key, cards.map(keyOf))}`)
}

/** `name` is a field, or `card.field` where several cards have it. */
export function findField(id: NodeId, name: string): { card: Card; field: Field } {
  const all = cardsAt(id).flatMap((card) =>
    card.fields.map((field) => ({ card, field, path: `${keyOf(card)}.${field.name}` })),
  )
  const found = all.filter(({ field, path }) => field.name === name || path === name)
  if (found.length === 1) return found[0]
  if (found.length > 1) throw new Error(`${quote(name)} could be ${found.map(({ path }) => path).join(' or ')}`)
  const names = all.map(({ field, path }) => (String(name).includes('.') ? path : field.name))
  throw new Error(
    `${quote(id)} has no prop ${quote(name)}.${didYouMean(String(name), names) || ` It has: ${names.slice(0, 24).join(', ') || 'none'}`}`,
  )
}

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

function expected(type: Field['type'], current: unknown): string {
  if (Array.isArray(current)) return 'a list like it'
  if (typeof current === 'number') return 'a finite number'
  return type === 'other' ? `a value like ${toJson(detach(current)).slice(0, 60)}` : `a ${type}`
}

/** The value as it would be written: of the field's own type, and in its range. */
export function checked(
  { name, type, value: current, min = -Infinity, max = Infinity }: Field,
  value: unknown,
): unknown {
  if (type === 'function') throw new Error(`${name} holds a function, which cannot be set`)
  if (!fits(current, value)) {
    const got = typeof value === 'object' && value ? toJson(detach(value)) : value
    throw new TypeError(`${name} takes ${expected(type, current)}, got ${quote(got)}`)
  }
  if (typeof value === 'number') return Math.max(min, Math.min(value, max))
  if (typeof value !== 'object' || !value || Array.isArray(value)) return detach(value)
  return Object.fromEntries(
    Object.keys(current as object).map((key) => [key, detach((value as Record<string, unknown>)[key])]),
  )
}

/** Submits a checked value, and marks the field as edited. */
export function write(card: Card, field: Field, value: unknown): void {
  const edited = subject()
  const marks = edited.marks.get(card.id)
  const was = marks?.[field.name] ? marks[field.name].was : detach(field.value)
  edited.submit({ kind: 'set', cardId: card.id, field: field.name, value })
  edited.marks = new Map(edited.marks).set(card.id, { ...marks, [field.name]: { value, was } })
}

export function editsOf(cardId: string): Record<string, unknown> {
  return Object.fromEntries(Object.entries(subject().marks.get(cardId) ?? {}).map(([name, { value }]) => [name, value]))
}

function literal(value: unknown, { type }: Field): string {
  if (type === 'color') return `0x${(value as number).toString(16).padStart(6, '0')}`
  return toJson(typeOf(value) === 'vector' && type === 'vector' ? Object.values(value as object) : value).replaceAll(
    /,(?=[-\d])/g,
    type === 'string' ? ',' : ', ',
  )
}

function asProps(card: Card): string {
  const edits = Object.entries(editsOf(card.id)).map(([name, value]) => [
    name,
    literal(
      value,
      card.fields.find((field) => field.name === name)!,
    ),
  ])
  if (edits.length === 0) return ''
  if (card.prop) return `${card.prop}={{ ${edits.map(([name, text]) => `${name}: ${text}`).join(', ')} }}`
  return edits.map(([name, text]) => `${name}={${text}}`).join(' ')
}

export const props = {
  /** A node's behaviours and traits, or a three.js object's parts, as they are now. */
  cards(id: NodeId): Card[] {
    return subject().cards(ownerRow(id).node)
  },

  /** Writes one prop of the running game, clamped to its range. Returns the value that was written. */
  setProp({ id, name, value }: { id: NodeId; name: string; value: unknown }): unknown {
    const { card, field } = findField(id, name)
    const written = checked(field, value)
    write(card, field, written)
    publish()
    return written
  },

  /** Puts back what a card, or each card of a node, held before it was edited. */
  resetProps(id: NodeId): void {
    const edited = subject()
    for (const card of cardsAt(id)) {
      for (const [field, { was }] of Object.entries(edited.marks.get(card.id) ?? {}))
        edited.submit({ kind: 'set', cardId: card.id, field, value: was })
      edited.marks = new Map([...edited.marks].filter(([other]) => other !== card.id))
    }
    publish()
  },

  /** The edits as JSX, such as `speed={7}`: a line for each edited card. */
  copyAsProp(id: NodeId): string {
    return cardsAt(id).map(asProps).filter(Boolean).join('\n')
  },
}
