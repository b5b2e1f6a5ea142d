import type { Hierarchy, Item, TreeNode } from './subject.ts'

/** Visits items in the order of the tree, without recursion. The game may add and remove items between two steps. */
export class Walk {
  /** How far the last item lies below the roots. */
  depth = 0
  readonly #levels: { readonly items: readonly Item[]; next: number }[]

  constructor(roots: readonly Item[]) {
    this.#levels = [{ items: roots, next: 0 }]
  }

  next(): Item | undefined {
    const levels = this.#levels
    while (levels.length > 0) {
      const level = levels[levels.length - 1]
      if (level.next === level.items.length) {
        levels.pop()
        continue
      }
      const item = level.items[level.next++]
      const { children } = item
      this.depth = levels.length - 1
      if (children.length > 0) levels.push({ items: children.slice(), next: 0 })
      return item
    }
    return undefined
  }
}

export function forEachItem(roots: readonly Item[], visit: (item: Item, depth: number) => void): void {
  const walk = new Walk(roots)
  for (let item = walk.next(); item; item = walk.next()) visit(item, walk.depth)
}

export function findItem(roots: readonly Item[], matches: (item: Item) => boolean): Item | undefined {
  const walk = new Walk(roots)
  let item = walk.next()
  while (item && !matches(item)) item = walk.next()
  return item
}

function indexed(tree: readonly TreeNode[]): Hierarchy {
  const places = new Map<string, { node: TreeNode; parent: TreeNode | null }>()
  const open = [...tree]
  const path: TreeNode[] = []
  forEachItem(tree, (item, depth) => {
    const node = item as TreeNode
    path[depth] = node
    places.set(node.id, { node, parent: depth > 0 ? path[depth - 1] : null })
    if (node.kind === 'world' && depth > 0) open.push(node)
  })
  return {
    roots: tree,
    open,
    stamp: tree,
    live: false,
    find: (id) => places.get(id)?.node,
    parentOf: (node: TreeNode) => places.get(node.id)?.parent ?? null,
    headOf: (node: TreeNode) => node,
    nodeOf: (node: TreeNode) => node,
  }
}

const indexes = /* @__PURE__ */ new WeakMap<readonly TreeNode[], Hierarchy>()

/** The hierarchy of a tree that is replaced on each change. Its items are its nodes. */
export function hierarchyOf(tree: readonly TreeNode[]): Hierarchy {
  if (!indexes.has(tree)) indexes.set(tree, indexed(tree))
  return indexes.get(tree)!
}
