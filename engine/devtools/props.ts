import { quote } from '../base/text.ts'
import { didYouMean } from '../base/suggest.ts'
import { subject } from './current.ts'
import { checked, literal } from './field-values.ts'
import { splitCardId } from './fields.ts'
import { recordStep } from './history.ts'
import { findRow, labelOf, ownerRow, rowIfAny, rowWithId, type NodeId } from './tree-rows.ts'
import type { Card, Field, Mark, Reversal, TreeNode } from './subject.ts'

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
    .cards(node, key)
    .find((card) => keyOf(card).toLowerCase() === key.toLowerCase())
}

/** The one card that an id such as `12/spin` names, or all of a node's, with `wanted` among them. */
export function cardsAt(id: NodeId, wanted?: string): Card[] {
  const { node, key } = locate(id)
  if (key === undefined) return subject().cards(node, wanted)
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
  const all = cardsAt(id, String(name).split('.')[0]).flatMap((card) =>
    card.fields.map((field) => ({ card, field, path: `${keyOf(card)}.${field.name}` })),
  )
  const byPath = all.filter(({ path }) => path === name)
  const byName = all.filter(({ field }) => field.name === name)
  const main = byName.filter(({ card, field }) => !card.secondary && !field.group)
  const writable = byName.filter(({ field }) => !field.readOnly)
  const found = [byPath, main, writable, byName].find((matches) => matches.length > 0) ?? []
  if (found.length === 1) return found[0]
  if (found.length > 1) throw new Error(`${quote(name)} could be ${found.map(({ path }) => path).join(' or ')}`)
  const names = all.map(({ field, path }) => (String(name).includes('.') ? path : field.name))
  throw new Error(
    `${quote(id)} has no prop ${quote(name)}.${didYouMean(String(name), names) || ` It has: ${names.slice(0, 24).join(', ') || 'none'}`}`,
  )
}

/** Submits a checked value. */
export function write(card: Card, field: Field, value: unknown): Reversal | undefined {
  return subject().submit({ kind: 'set', cardId: card.id, field: field.name, value })
}

/** The edits that a card shows. */
export function editsOf(cardId: string): Record<string, unknown> {
  const marks = subject().marksOf(splitCardId(cardId)[0])
  const shown = marks.filter((mark) => mark.cardId === cardId && !mark.replaced)
  return Object.fromEntries(shown.map(({ field, value }) => [field, value]))
}

function asProps(card: Card): string {
  const edits = Object.entries(editsOf(card.id)).flatMap(([name, value]) => {
    const field = card.fields.find((each) => each.name === name)
    return field ? [[field.prop ?? name, literal(value, field)]] : []
  })
  if (edits.length === 0) return ''
  if (card.noProps) return `/* ${edits.map(([name, text]) => `${name}: ${text}`).join(', ')} */`
  if (card.prop) return `${card.prop}={{ ${edits.map(([name, text]) => `${name}: ${text}`).join(', ')} }}`
  return edits.map(([name, text]) => `${name}={${text}}`).join(' ')
}

/** The label of a card's row, or its id if it has left the scene. */
function ownerLabel(cardId: string): string {
  const [nodeId] = splitCardId(cardId)
  const row = rowWithId(nodeId)
  return row ? labelOf(row.node) : nodeId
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
    recordStep(`set ${ownerLabel(card.id)} ${keyOf(card)}.${field.name}`, (keep) => keep(write(card, field, written)))
    return written
  },

  /** Puts back exactly what a card, or each card of a node, held before it was edited. */
  resetProps(id: NodeId): void {
    const cardIds = [...new Set(marksAt(id).map((mark) => mark.cardId))]
    if (cardIds.length === 0) return
    recordStep(`revert ${ownerLabel(cardIds[0])}`, (keep) => {
      for (const cardId of cardIds) keep(subject().submit({ kind: 'revert', cardId }))
    })
  },

  /** The edits as JSX, such as `speed={7}`: a line for each edited card. */
  copyAsProp(id: NodeId): string {
    return cardsAt(id).map(asProps).filter(Boolean).join('\n')
  },
}
