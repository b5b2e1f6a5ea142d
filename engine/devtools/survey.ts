import { realNow } from '../time/real-time.ts'
import { Walk } from './hierarchy.ts'
import type { Hierarchy, Item } from './subject.ts'
import { labelOf } from './tree-rows.ts'

/** A live tree with more items is read a part at a time, at a rate that takes about 1% of the main thread. */
const ITEMS_AT_ONCE = 2000
const ITEMS_PER_MS = 100

export const searchedFor = (search: string): string => search.trim().toLowerCase()

export const matches = (tree: Hierarchy, item: Item, wanted: string): boolean =>
  labelOf(tree.headOf(item)).toLowerCase().includes(wanted)

/** One pass over all of a tree, which counts its rows and finds those whose label holds a text. */
export class Survey {
  count = 0
  matchCount = 0
  /** The matches and their ancestors, in the order of the tree. */
  readonly items: Item[] = []
  readonly depths: number[] = []
  readonly #tree: Hierarchy
  readonly #wanted: string
  readonly #walk: Walk
  readonly #path: Item[] = []
  /** How many items at the start of the path are in `items`. */
  #listed = 0

  constructor(tree: Hierarchy, search: string) {
    this.#tree = tree
    this.#wanted = searchedFor(search)
    this.#walk = new Walk(tree.roots)
  }

  /** Reads up to `most` more items. Returns whether the pass is complete. */
  advance(most = Infinity): boolean {
    for (let i = 0; i < most; i++) {
      const item = this.#walk.next()
      if (!item) return true
      this.count++
      if (this.#wanted) this.#check(item, this.#walk.depth)
    }
    return false
  }

  #check(item: Item, depth: number): void {
    this.#path[depth] = item
    this.#listed = Math.min(this.#listed, depth)
    if (!matches(this.#tree, item, this.#wanted)) return
    this.matchCount++
    for (; this.#listed <= depth; this.#listed++) {
      this.items.push(this.#path[this.#listed])
      this.depths.push(this.#listed)
    }
  }
}

/** Keeps a recent survey for a panel, without reading all of a large live tree in one paint. */
export class Surveyor {
  /** Whether the tree was changing while it was read in parts, so that the count is an estimate. */
  approximate = false
  #key: unknown[] = []
  #complete: Survey | null = null
  #underWay: Survey | null = null
  #readMs = 0

  latest(tree: Hierarchy, search: string): Survey {
    const key = [tree.stamp, tree.roots[0], search]
    const last = key.every((part, i) => part === this.#key[i]) ? this.#complete : null
    if (last && !tree.live) return last
    const nowMs = realNow()
    const allowance = Math.max(ITEMS_AT_ONCE, (nowMs - this.#readMs) * ITEMS_PER_MS)
    const whole = !last || last.count <= allowance
    const survey = (!whole && this.#underWay) || new Survey(tree, search)
    this.#key = key
    this.#readMs = nowMs
    this.#underWay = survey
    if (!survey.advance(whole ? Infinity : allowance)) return last!
    this.approximate = !whole && survey.count !== last.count
    this.#underWay = null
    this.#complete = survey
    return survey
  }
}
