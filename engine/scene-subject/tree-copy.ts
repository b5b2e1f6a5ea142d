import { findItem, forEachItem, Walk } from '../devtools/hierarchy.ts'
import type { Hierarchy, TreeNode } from '../devtools/subject.ts'
import { realNow } from '../time/real-time.ts'

/** three.js has no event for a change deep in a scene, so a copy that is older than this is compared with it again. */
const STALE_MS = 500

function copyOf(tree: Hierarchy): TreeNode[] {
  const lists: TreeNode[][] = [[]]
  forEachItem(tree.roots, (item, depth) => {
    const { id, name, kind, entityId } = tree.headOf(item)
    lists[depth + 1] = []
    lists[depth].push({ id, name, kind, ...(entityId !== undefined && { entityId }), children: lists[depth + 1] })
  })
  return lists[0]
}

function differs(copy: readonly TreeNode[], tree: Hierarchy): boolean {
  const copied = new Walk(copy)
  const changed = findItem(tree.roots, (item) => {
    const node = copied.next() as TreeNode | undefined
    const { id, name } = tree.headOf(item)
    return node?.id !== id || node.name !== name || node.children.length !== item.children.length
  })
  return changed !== undefined || copy.length !== tree.roots.length
}

/** A scene as plain data, for code that reads the store's `tree`. It costs nothing until that is read. */
export class TreeCopy {
  readonly #hierarchy: () => Hierarchy
  /** Null until it is read, and again once the scene has changed. */
  #copy: readonly TreeNode[] | null = null
  #comparedMs = -Infinity
  #version = 0

  constructor(hierarchy: () => Hierarchy) {
    this.#hierarchy = hierarchy
  }

  /** Goes up when the scene no longer matches the copy that was last read. */
  get version(): number {
    this.#dropIfChanged()
    return this.#version
  }

  expire(): void {
    this.#comparedMs = -Infinity
  }

  read(): readonly TreeNode[] {
    this.#dropIfChanged()
    if (this.#copy) return this.#copy
    this.#copy = copyOf(this.#hierarchy())
    this.#comparedMs = realNow()
    return this.#copy
  }

  #dropIfChanged(): void {
    if (!this.#copy || (this.#copy.length > 0 && realNow() - this.#comparedMs < STALE_MS)) return
    this.#comparedMs = realNow()
    if (!differs(this.#copy, this.#hierarchy())) return
    this.#copy = null
    this.#version++
  }
}
