import { quote } from '../base/text.ts'
import { detach, toJson } from '../base/detach.ts'
import { didYouMean } from '../base/suggest.ts'
import type { Vec3 } from '../draw/placement.ts'
import { subject } from './current.ts'
import { isRecord, splitCardId, typeOf } from './fields.ts'
import { publish } from './publish.ts'
import { findRow, labelOf, ownerRow, rowIfAny, rowWithId, type NodeId } from './tree-rows.ts'
import type { Card, Field, LinearColor, Mark, TreeNode } from './subject.ts'

const MAX_TEXT = 4096

export const keyOf = (card: Card): string => splitCardId(card.id)[1]

/** The node that an id names, and the card's key in an id such as `12/spin`. A row's name can hold slashes too. */
function locate(id: NodeId): { node: TreeNode; key?: string } {
  const text = String(id)
  if (!text.includes('/')) return { node: findRow(text).node }
  const [nodeId, key] = splitCardId(text)
  const byId = rowWithId(nodeId.replace(/^#/, ''))
  if (byId && cardOf(byId.node, key)) return { node: byId.node, key }
  const whole = rowIfAny(text)
  if (whole && whole.node.kind !== 'behaviour') return { node: whole.node }
  const slash = text.lastIndexOf('/')
  const owner = rowIfAny(text.slice(0, slash))
  return owner ? { node: owner.node, key: text.slice(slash + 1) } : { node: findRow(nodeId).node, key }
}

function cardOf(node: TreeNode, key: string): Card | undefined {
  return subject()
    .cards(node)
    .find((card) => keyOf(card).toLowerCase() === key.toLowerCase())
}

/** The one card that an id such as `12/spin` names, or all of a node's. */
export function cardsAt(id: NodeId): Card[] {
  const { node, key } = locate(id)
  if (key === undefined) return subject().cards(node)
  const card = cardOf(node, key)
  if (card) return [card]
  throw new Error(`${labelOf(node)} has no ${quote(key)}.${didYouMean(key, subject().cards(node).map(keyOf))}`)
}

/** The edits of a card or of a node. By its id, that can be an object that has left the scene. */
export function marksAt(id: NodeId): Mark[] {
  const edited = subject()
  const own = edited.marksOf(String(id).replace(/^#/, ''))
  if (own.length > 0) return own
  const { node, key } = locate(id)
  const marks = edited.marksOf(node.id)
  if (key === undefined) return marks
  const [card] = cardsAt(id)
  return marks.filter(({ cardId }) => cardId === card.id)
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

/** A colour can be written in either of its forms, whichever it has now. */
const colorModel = (value: unknown): unknown => (typeof value === 'object' ? { r: 0, g: 0, b: 0 } : 0)

function expected(type: Field['type'], current: unknown): string {
  if (type === 'color') return '0xRRGGBB, or a linear { r, g, b }'
  if (Array.isArray(current)) return 'a list like it'
  if (typeof current === 'number') return 'a finite number'
  return type === 'other' ? `a value like ${toJson(detach(current)).slice(0, 60)}` : `a ${type}`
}

/** The value as it would be written: of the field's own type, and in its range. */
export function checked({ name, type, value: held, min = -Infinity, max = Infinity }: Field, value: unknown): unknown {
  if (type === 'function') throw new Error(`${name} holds a function, which cannot be set`)
  const current = type === 'color' ? colorModel(value) : held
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

/** Submits a checked value. */
export function write(card: Card, field: Field, value: unknown): void {
  subject().submit({ kind: 'set', cardId: card.id, field: field.name, value })
}

/** The edits that a card shows. */
export function editsOf(cardId: string): Record<string, unknown> {
  const marks = subject().marksOf(splitCardId(cardId)[0])
  const shown = marks.filter((mark) => mark.cardId === cardId && !mark.replaced)
  return Object.fromEntries(shown.map(({ field, value }) => [field, value]))
}

/** A JSON string, or a comma before a number. */
const STRING_OR_COMMA = /"(?:[^"\\]|\\.)*"|,(?=[-\d])/g

function literal(value: unknown, { type }: Field): string {
  if (type === 'color' && typeof value === 'number') return `0x${value.toString(16).padStart(6, '0')}`
  const { r, g, b, x, y, z } = (value ?? {}) as LinearColor & Vec3
  let plain = value
  if (type === 'color') plain = [r, g, b]
  else if (type === 'vector' && typeOf(value) === 'vector') plain = [x, y, z]
  return toJson(plain).replace(STRING_OR_COMMA, (match) => (match === ',' ? ', ' : match))
}

function asProps(card: Card): string {
  const edits = Object.entries(editsOf(card.id)).flatMap(([name, value]) => {
    const field = card.fields.find((each) => each.name === name)
    return field ? [[name, literal(value, field)]] : []
  })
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

  /** Puts back exactly what a card, or each card of a node, held before it was edited. */
  resetProps(id: NodeId): void {
    for (const cardId of new Set(marksAt(id).map((mark) => mark.cardId))) subject().submit({ kind: 'revert', cardId })
    publish()
  },

  /** The edits as JSX, such as `speed={7}`: a line for each edited card. */
  copyAsProp(id: NodeId): string {
    return cardsAt(id).map(asProps).filter(Boolean).join('\n')
  },
}
