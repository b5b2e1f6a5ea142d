import type { Object3D } from 'three'
import { oneLine, quote } from '../base/text.ts'
import { didYouMean, MAX_SUGGESTED_FROM } from '../base/suggest.ts'
import { subject, subjectIfAny } from './current.ts'
import { findItem, forEachItem, hierarchyOf } from './hierarchy.ts'
import type { Hierarchy, Item, NodeHead, TreeNode } from './subject.ts'

/** A node's id, with or without `#`, an entity's id, or a name that only one node has. */
export type NodeId = string | number

const NO_TREE: readonly TreeNode[] = []

/** A node with its place in the tree. */
export class TreeRow {
  readonly node: TreeNode
  readonly item: Item
  readonly #tree: Hierarchy

  constructor(tree: Hierarchy, item: Item) {
    this.#tree = tree
    this.item = item
    this.node = tree.nodeOf(item)
  }

  get parent(): TreeRow | null {
    const parent = this.#tree.parentOf(this.item)
    return parent && new TreeRow(this.#tree, parent)
  }
}

/** The subject's tree as it is now. */
export function hierarchy(): Hierarchy {
  const shown = subjectIfAny()
  return shown?.hierarchy?.() ?? hierarchyOf(shown?.tree() ?? NO_TREE)
}

export const labelOf = ({ name, label = name, entityId }: NodeHead): string =>
  entityId === undefined ? oneLine(label) : `${oneLine(label)} #${entityId}`

export function rowWithId(id: string): TreeRow | undefined {
  const tree = hierarchy()
  const item = tree.find(id)
  return item && new TreeRow(tree, item)
}

/** The row of an object, or of its nearest ancestor that has one. */
export function rowOfObject(object: Object3D): TreeRow | undefined {
  for (let up: Object3D | null = object; up; up = up.parent) {
    const id = subject().nodeIdOf(up)
    const row = id === undefined ? undefined : rowWithId(id)
    if (row) return row
  }
  return undefined
}

/** The items with this name in any letter case, unless just one has it exactly. */
function itemsNamed(tree: Hierarchy, name: string): Item[] {
  const wanted = name.toLowerCase()
  const named: Item[] = []
  forEachItem(tree.roots, (item) => {
    const head = tree.headOf(item)
    if (head.kind !== 'behaviour' && oneLine(head.name).toLowerCase() === wanted) named.push(item)
  })
  const exact = named.filter((item) => oneLine(tree.headOf(item).name) === name)
  return exact.length === 1 ? exact : named
}

function itemsLabelled(tree: Hierarchy, label: string): Item[] {
  const wanted = label.toLowerCase()
  const labelled: Item[] = []
  forEachItem(tree.roots, (item) => {
    if (labelOf(tree.headOf(item)).toLowerCase() === wanted) labelled.push(item)
  })
  return labelled
}

/** An id comes before a name, and a name before a label. Throws if several rows have the name. */
export function rowIfAny(id: NodeId): TreeRow | undefined {
  const text = oneLine(String(id))
  const bare = text.replace(/^#/, '')
  const exact = rowWithId(bare)
  if (exact) return exact
  const tree = hierarchy()
  let named = itemsNamed(tree, text)
  if (named.length === 0 && bare !== text) named = itemsNamed(tree, bare)
  if (named.length === 0 && text.endsWith(')')) named = itemsLabelled(tree, text)
  if (named.length < 2) return named[0] && new TreeRow(tree, named[0])
  const ids = named.slice(0, 3).map((item) => tree.headOf(item).id)
  throw new Error(`${named.length} rows are named ${quote(text)}. Use an id, such as ${ids.join(', ')}`)
}

function missingRow(id: NodeId): Error {
  const key = String(id).replace(/^#/, '')
  if (/^[1-9]\d*(\/|$)/.test(key) && subject().entities?.wasDestroyed(parseInt(key)))
    return new Error(`entity #${parseInt(key)} is no longer alive`)
  const tree = hierarchy()
  const names = new Set<string>()
  findItem(tree.roots, (item) => {
    const { name, kind } = tree.headOf(item)
    if (kind !== 'behaviour') names.add(oneLine(name))
    return names.size >= MAX_SUGGESTED_FROM
  })
  return new Error(`no row has the id ${quote(id)}.${didYouMean(key, [...names]) || ' The tree lists them.'}`)
}

export function findRow(id: NodeId): TreeRow {
  const row = rowIfAny(id)
  if (!row) throw missingRow(id)
  return row
}

/** The row itself, or for a behaviour its entity's. */
export function ownerRow(id: NodeId): TreeRow {
  const row = findRow(id)
  return row.node.kind === 'behaviour' ? row.parent! : row
}
