import type { Entity, World } from 'koota'
import type { Raycaster } from 'three'
import type { Vec3 } from '../draw/placement.ts'
import { type Picked, pickAt } from './canvas-pick.ts'
import { capability, overlayLink, subject, subjectIfAny } from './current.ts'
import { findItem } from './hierarchy.ts'
import { isOpen } from './listing.ts'
import { findRow, hierarchy, ownerRow, type NodeId, type TreeRow } from './tree-rows.ts'
import { get, set, type WrittenState } from './state.ts'
import type { Subject, TreeNode } from './subject.ts'
import { matches, searchedFor } from './survey.ts'

/** The folds and the search with which the tree panel lists a row. */
function revealed(row: TreeRow): Partial<WrittenState> {
  const tree = hierarchy()
  const closed: [string, boolean][] = []
  for (let up = row.parent; up; up = up.parent) if (!isOpen(tree, up.item)) closed.push([up.node.id, true])
  const { search, unfolded } = get()
  const wanted = searchedFor(search)
  return {
    unfolded: closed.length > 0 ? { ...unfolded, ...Object.fromEntries(closed) } : unfolded,
    search: findItem([row.item], (item) => matches(tree, item, wanted)) ? search : '',
  }
}

/** A pick holds its scene and overlay, so it must not outlive its subject. */
const lastPicks = new WeakMap<Subject, Picked>()

/** Selects what a pick found, or nothing. */
export function selectPicked(picked: Picked | null): void {
  selection.select(picked?.row.id ?? null)
  if (picked) lastPicks.set(subject(), picked)
  overlayLink()?.changed()
}

/** The pick that made the selection, if one did. */
export function pickOfSelection(): Picked | null {
  const current = subjectIfAny()
  const picked = current && lastPicks.get(current)
  return picked?.row.id === get().selectedId ? picked : null
}

export const selection = {
  /** Also unfolds the rows above it. Null selects nothing. */
  select(id: NodeId | null): void {
    const row = id === null ? null : findRow(id)
    const current = subjectIfAny()
    if (current) lastPicks.delete(current)
    set({ selectedId: row?.node.id ?? null, ...(row && revealed(row)) })
  },

  hover(id: NodeId | null): void {
    set({ hoveredId: id === null ? null : findRow(id).node.id })
  },

  unfold(id: NodeId, open: boolean): void {
    set({ unfolded: { ...get().unfolded, [findRow(id).node.id]: open } })
  },

  setSearch(search: string): void {
    set({ search: String(search) })
  },

  /** The entity that a ray meets first. It passes through hidden ones. */
  pickEntity(world: World, raycaster: Raycaster): Entity | undefined {
    return capability('entities').pick(world, raycaster)
  },

  /** The row that a point of the canvas shows, from -1 to 1 across and up, with the point of the world and the instance. */
  pickRowHit(x: number, y: number): { row: TreeNode; point: Vec3; instance?: number } | null {
    const picked = pickAt(x, y)
    if (!picked) return null
    return { row: picked.row, point: picked.point(), ...(picked.instance !== null && { instance: picked.instance }) }
  },

  pickRow(x: number, y: number): TreeNode | null {
    return pickAt(x, y)?.row ?? null
  },

  /** Selects a row, and opens its context menu at a place in CSS pixels. */
  openMenu(id: NodeId, x: number, y: number, point: Vec3 | null = null): void {
    const { node } = ownerRow(id)
    selection.select(node.id)
    set({ menu: { id: node.id, point, x, y } })
  },

  closeMenu(): void {
    set({ menu: null })
  },
}
