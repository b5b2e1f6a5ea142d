import type { Entity, World } from 'koota'
import { Raycaster, Vector2 } from 'three'
import { quote } from '../base/text.ts'
import type { Vec3 } from '../draw/placement.ts'
import { pick } from './pick.ts'
import { findRow, type IndexedRow, indexOf, labelOf, ownerRow, type RowId } from './tree-rows.ts'
import { WHOLE_CANVAS } from './stage.ts'
import { gameSubject, get, set, stage, subject, subjectIfAny, type WrittenState } from './state.ts'
import type { TreeNode } from './subject.ts'

export const isOpen = ({ node, depth }: IndexedRow): boolean =>
  get().unfolded[node.id] ?? (depth === 0 || node.kind === 'world')

let listed: { key: unknown[]; rows: IndexedRow[] } = { key: [], rows: [] }

/** The rows that the tree panel lists: the unfolded ones, or those that the search finds and their ancestors. */
export function listedRows(): readonly IndexedRow[] {
  const { search, unfolded } = get()
  const tree = subjectIfAny()?.tree() ?? []
  const key = [tree, search, unfolded]
  if (key.every((part, i) => part === listed.key[i])) return listed.rows
  const shown = new Set<IndexedRow | null>([null])
  const rows = [...indexOf(tree).values()]
  const wanted = search.trim().toLowerCase()
  for (const row of rows) {
    if (wanted) {
      const found = labelOf(row.node).toLowerCase().includes(wanted)
      for (let up: IndexedRow | null = row; found && !shown.has(up); up = up!.parent) shown.add(up)
    } else if (!row.parent || (shown.has(row.parent) && isOpen(row.parent))) shown.add(row)
  }
  return (listed = { key, rows: rows.filter((row) => shown.has(row)) }).rows
}

function revealed(row: IndexedRow): Partial<WrittenState> {
  const shut: [string, boolean][] = []
  for (let up = row.parent; up; up = up.parent) if (!isOpen(up)) shut.push([up.node.id, true])
  const { search, unfolded } = get()
  return {
    unfolded: shut.length > 0 ? { ...unfolded, ...Object.fromEntries(shut) } : unfolded,
    search: search && listedRows().includes(row) ? search : '',
  }
}

export const selection = {
  /** Also unfolds the rows above it. Null selects nothing. */
  select(id: RowId | null): void {
    const row = id === null ? null : findRow(id)
    set({ selectedId: row?.node.id ?? null, ...(row && revealed(row)) })
  },

  hover(id: RowId | null): void {
    set({ hoveredId: id === null ? null : findRow(id).node.id })
  },

  unfold(id: RowId, open: boolean): void {
    set({ unfolded: { ...get().unfolded, [findRow(id).node.id]: open } })
  },

  setSearch(search: string): void {
    set({ search: String(search) })
  },

  /** The entity that a ray meets first. It passes through hidden ones. */
  pickEntity(world: World, raycaster: Raycaster): Entity | undefined {
    const picked = gameSubject()
    const { ids, views } = picked.game
    if (world !== picked.game.world) throw new Error('pickEntity takes the world of the attached game')
    return pick(picked.roots(), raycaster, (object) => ids.get(views.idOf.get(object)!))?.row
  },

  /** The row at a point of the canvas, from -1 to 1 across and up, and the point of the world there. */
  pickRowHit(x: number, y: number): { row: TreeNode; point: Vec3 } | null {
    if (!Number.isFinite(x) || !Number.isFinite(y))
      throw new Error(`a pick takes x and y from -1 to 1, got ${quote(x)} and ${quote(y)}`)
    const [picked, shown] = [subject(), stage()]
    if (!shown) return null
    const { camera, viewport = WHOLE_CANVAS } = shown
    const raycaster = Object.assign(new Raycaster(), { layers: camera.layers })
    const within = new Vector2(
      (x + 1 - 2 * viewport.x) / viewport.width - 1,
      (y + 1 - 2 * viewport.y) / viewport.height - 1,
    )
    raycaster.setFromCamera(within, camera)
    const index = indexOf(picked.tree())
    const hit = pick(picked.roots(), raycaster, (object) => index.get(picked.rowOf(object)!)?.node)
    return hit && { row: hit.row, point: { x: hit.point.x, y: hit.point.y, z: hit.point.z } }
  },

  pickRow(x: number, y: number): TreeNode | null {
    return selection.pickRowHit(x, y)?.row ?? null
  },

  /** Selects a row, and opens its context menu at a place in CSS pixels. */
  openMenu(id: RowId, x: number, y: number, point: Vec3 | null = null): void {
    const { node } = ownerRow(id)
    selection.select(node.id)
    set({ menu: { id: node.id, point, x, y } })
  },

  closeMenu(): void {
    set({ menu: null })
  },
}
