import type { NodeHead, TreeNode } from '../devtools/subject.ts'

const readers = new WeakMap<object, () => readonly TreeNode[]>()

// All nodes share one getter. V8 keeps a getter in the object's hidden class, so a closure would keep its scene alive.
function children(this: object): readonly TreeNode[] {
  return readers.get(this)!()
}

/** Makes `head` a node whose children are read each time that they are asked for. */
export function lazyNode(head: NodeHead, readChildren: () => readonly TreeNode[]): TreeNode {
  readers.set(head, readChildren)
  return Object.defineProperty(head, 'children', { enumerable: true, get: children }) as TreeNode
}
