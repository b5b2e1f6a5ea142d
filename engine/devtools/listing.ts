// The rows that the tree panel lists. Its cost follows the unfolded rows, and not their children.
import { subjectIfAny } from './current.ts'
import { get } from './state.ts'
import type { Hierarchy, Item } from './subject.ts'
import type { Survey } from './survey.ts'

export interface Listing {
  readonly length: number
  itemAt(index: number): Item
  depthAt(index: number): number
  /** -1 for an item that is not listed. */
  indexOf(item: Item): number
}

/** Siblings that follow each other in the list, from `from` up to but not including `to`. */
interface Run {
  readonly siblings: readonly Item[]
  readonly from: number
  readonly to: number
  readonly depth: number
}

export function isOpen(tree: Hierarchy, item: Item): boolean {
  return get().unfolded[tree.headOf(item).id] ?? tree.open.includes(item)
}

/** The unfolded items by their parent, which is null for a root. */
function openByParent(tree: Hierarchy): Map<Item | null, Item[]> {
  const byHand = Object.keys(get().unfolded).map((id) => subjectIfAny()?.has(id) && tree.find(id))
  const groups = new Map<Item | null, Item[]>()
  for (const item of new Set([...tree.open, ...byHand])) {
    if (!item || !isOpen(tree, item)) continue
    const parent = tree.parentOf(item)
    groups.set(parent, [...(groups.get(parent) ?? []), item])
  }
  return groups
}

function runsOf(tree: Hierarchy): Run[] {
  const open = openByParent(tree)
  const levelOf = (parent: Item | null, siblings: readonly Item[]) => {
    const places = (open.get(parent) ?? []).map((item) => siblings.indexOf(item))
    return { siblings, from: 0, openPlaces: places.filter((place) => place >= 0).sort((a, b) => b - a) }
  }
  const runs: Run[] = []
  const levels = [levelOf(null, tree.roots)]
  while (levels.length > 0) {
    const depth = levels.length - 1
    const level = levels[depth]
    const { siblings, from } = level
    const place = level.openPlaces.pop()
    level.from = place === undefined ? siblings.length : place + 1
    if (level.from > from) runs.push({ siblings, from, to: level.from, depth })
    if (place === undefined) levels.pop()
    else levels.push(levelOf(siblings[place], siblings[place].children))
  }
  return runs
}

/** The roots, and the children of each unfolded row. */
export function unfoldedListing(tree: Hierarchy): Listing {
  const runs = runsOf(tree)
  const starts = [0]
  for (const { from, to } of runs) starts.push(starts.at(-1)! + to - from)
  const runAt = (index: number): number => starts.findLastIndex((start) => start <= index)
  return {
    length: starts.at(-1)!,
    itemAt(index) {
      const run = runAt(index)
      return runs[run].siblings[runs[run].from + index - starts[run]]
    },
    depthAt: (index) => runs[runAt(index)].depth,
    indexOf(item) {
      for (const [run, { siblings, from, to }] of runs.entries()) {
        const place = siblings.indexOf(item, from)
        if (place >= 0 && place < to) return starts[run] + place - from
      }
      return -1
    },
  }
}

/** The rows that a search has found, and their ancestors. */
export function searchListing({ items, depths }: Survey): Listing {
  return {
    length: items.length,
    itemAt: (index) => items[index],
    depthAt: (index) => depths[index],
    indexOf: (item) => items.indexOf(item),
  }
}
