import { quote } from '../base/text.ts'
import { didYouMean } from '../base/suggest.ts'
import { subject } from './current.ts'
import type { TreeNode } from './subject.ts'

/** A node's id, with or without `#`, an entity's id, or a name that only one node has. */
export type NodeId = string | number

/** A node with its place in the tree. */
export interface TreeRow {
  readonly node: TreeNode
  readonly parent: TreeRow | null
  readonly depth: number
}

const indexes = /* @__PURE__ */ new WeakMap<readonly TreeNode[], Map<string, TreeRow>>()

/** Every row by its id, in the order of the tree. */
export function indexOf(tree: readonly TreeNode[]): ReadonlyMap<string, TreeRow> {
  const known = indexes.get(tree)
  if (known) return known
  const index = new Map<string, TreeRow>()
  indexes.set(tree, index)
  const add = (nodes: readonly TreeNode[], parent: TreeRow | null): void => {
    for (const node of nodes) {
      const row = { node, parent, depth: parent ? parent.depth + 1 : 0 }
      index.set(node.id, row)
      add(node.children, row)
    }
  }
  add(tree, null)
  return index
}

export const labelOf = ({ name, entityId }: TreeNode): string =>
  entityId === undefined ? name : `${name} #${entityId}`

export function findRow(id: NodeId): TreeRow {
  const index = indexOf(subject().tree())
  const key = String(id).replace(/^#/, '')
  const exact = index.get(key)
  if (exact) return exact
  if (/^[1-9]\d*(\/|$)/.test(key) && subject().entities?.wasDestroyed(parseInt(key)))
    throw new Error(`entity #${parseInt(key)} is no longer alive`)
  const rows = [...index.values()].filter(({ node }) => node.kind !== 'behaviour')
  const named = rows.filter(({ node }) => node.name.toLowerCase() === key.toLowerCase())
  if (named.length === 1) return named[0]
  if (named.length > 1)
    throw new Error(
      `${named.length} rows are named ${quote(key)}. Use an id, such as ${named
        .slice(0, 3)
        .map(({ node }) => node.id)
        .join(', ')}`,
    )
  throw new Error(
    `no row has the id ${quote(id)}.${didYouMean(key, [...new Set(rows.map(({ node }) => node.name))]) || ' The tree lists them.'}`,
  )
}

/** The row itself, or for a behaviour its entity's. */
export function ownerRow(id: NodeId): TreeRow {
  const row = findRow(id)
  return row.node.kind === 'behaviour' ? row.parent! : row
}

export function rowOfObject(object: import('three').Object3D): TreeRow | undefined {
  const index = indexOf(subject().tree())
  for (let up: import('three').Object3D | null = object; up; up = up.parent) {
    const row = index.get(subject().nodeIdOf(up)!)
    if (row) return row
  }
  return undefined
}
