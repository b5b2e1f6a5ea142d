import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import { type TreeRow, indexOf, labelOf } from '../../../../engine/devtools/tree-rows.ts'
import { isOpen, listedRows } from '../../../../engine/devtools/selection.ts'
import { plural } from '../../../../engine/base/text.ts'
import type { Act, Build } from './shared.ts'

const ROWS = 16
const places = new WeakMap<readonly TreeRow[], Map<string | null, number>>()

function placeOf(rows: readonly TreeRow[], id: string | null): number {
  if (id !== null && !places.has(rows)) places.set(rows, new Map(rows.map(({ node }, i) => [node.id, i])))
  return places.get(rows)?.get(id) ?? -1
}

export function treePanel(act: Act): Build {
  return (ui) => {
    const { tree, search, selectedId, hoveredId, hiddenIds } = devtools.getState()
    const rows = listedRows()
    ui.status(tree.length > 0 ? plural(indexOf(tree).size, 'row') : 'no scene yet')
    const typed = ui.textField('search', search)
    if (typed !== search) act((store) => store.setSearch(typed))
    const selected = placeOf(rows, selectedId)
    const chosen = ui.list(
      'rows',
      selected,
      {
        length: rows.length,
        at: (i) =>
          `${labelOf(rows[i].node)}${rows[i].node.edits ? ' *' : ''}${hiddenIds.includes(rows[i].node.id) ? ' (hidden)' : ''}`,
        depthAt: (i) => rows[i].depth,
        openAt: (i) => (search || rows[i].node.children.length === 0 ? null : isOpen(rows[i])),
      },
      {
        rows: ROWS,
        marked: placeOf(rows, hoveredId),
        onFold: (i) => act((store) => store.unfold(rows[i].node.id, !isOpen(rows[i]))),
        onHover: (i) => act((store) => store.hover(rows[i]?.node.id ?? null)),
      },
    )
    if (chosen !== selected) act((store) => store.select(rows[chosen]?.node.id ?? null))
  }
}
