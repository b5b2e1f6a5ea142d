import type { Entity, World } from 'koota'
import type { Raycaster } from 'three'
import type { Vec3 } from '../draw/placement.ts'
import { type Picked, pickAt } from './canvas-pick.ts'
import { capability, overlayLink, subjectIfAny } from './current.ts'
import { findRow, type TreeRow, indexOf, labelOf, ownerRow, type NodeId } from './tree-rows.ts'
import { get, set, type WrittenState } from './state.ts'
import type { TreeNode } from './subject.ts'

export const isOpen = ({ node, depth }: TreeRow): boolean =>
  get().unfolded[node.id] ?? (depth === 0 || node.kind === 'world')

let listed: { key: unknown[]; rows: TreeRow[] } = { key: [], rows: [] }

/** The rows that the tree panel lists: the unfolded ones, or those that the search finds and their ancestors. */
export function listedRows(): readonly TreeRow[] {
  const { search, unfolded } = get()
  const tree = subjectIfAny()?.tree() ?? []
  const key = [tree, search, unfolded]
  if (key.every((part, i) => part === listed.key[i])) return listed.rows
  const shown = new Set<TreeRow | null>([null])
  const rows = [...indexOf(tree).values()]
  const wanted = search.trim().toLowerCase()
  for (const row of rows) {
    if (wanted) {
      const found = labelOf(row.node).toLowerCase().includes(wanted)
      for (let up: TreeRow | null = row; found && !shown.has(up); up = up!.parent) shown.add(up)
    } else if (!row.parent || (shown.has(row.parent) && isOpen(row.parent))) shown.add(row)
  }
  listed = { key, rows: rows.filter((row) => shown.has(row)) }
  return listed.rows
}

function revealed(row: TreeRow): Partial<WrittenState> {
  const closed: [string, boolean][] = []
  for (let up = row.parent; up; up = up.parent) if (!isOpen(up)) closed.push([up.node.id, true])
  const { search, unfolded } = get()
  return {
    unfolded: closed.length > 0 ? { ...unfolded, ...Object.fromEntries(closed) } : unfolded,
    search: search && listedRows().includes(row) ? search : '',
  }
}

let lastPicked: Picked | null = null

/** Selects what a pick found, or nothing. */
export function selectPicked(picked: Picked | null): void {
  selection.select(picked?.row.id ?? null)
  lastPicked = picked
  overlayLink()?.changed()
}

/** The pick that made the selection, if one did. */
export const pickOfSelection = (): Picked | null => (lastPicked?.row.id === get().selectedId ? lastPicked : null)

export const selection = {
  /** Also unfolds the rows above it. Null selects nothing. */
  select(id: NodeId | null): void {
    const row = id === null ? null : findRow(id)
    lastPicked = null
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
