import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import { subject } from '../../../../engine/devtools/current.ts'
import { isOpen, searchListing, unfoldedListing } from '../../../../engine/devtools/listing.ts'
import { searchedFor, Surveyor } from '../../../../engine/devtools/survey.ts'
import { hierarchy, labelOf } from '../../../../engine/devtools/tree-rows.ts'
import { plural } from '../../../../engine/base/text.ts'
import type { Act, Build } from './shared.ts'

const ROWS = 16

export function treePanel(act: Act): Build {
  const surveyor = new Surveyor()
  return (ui) => {
    const { search, selectedId, hoveredId, hiddenIds } = devtools.getState()
    const tree = hierarchy()
    const survey = surveyor.latest(tree, search)
    const searching = searchedFor(search) !== ''
    const rows = searching ? searchListing(survey) : unfoldedListing(tree)
    ui.status(
      survey.count > 0 ? `${surveyor.approximate ? 'about ' : ''}${plural(survey.count, 'row')}` : 'no scene yet',
    )
    const typed = ui.textField('search', search)
    if (typed !== search) act((store) => store.setSearch(typed))

    const placeOf = (id: string | null): number => {
      const item = id === null ? undefined : tree.find(id)
      return item ? rows.indexOf(item) : -1
    }
    const textAt = (index: number): string => {
      const head = tree.headOf(rows.itemAt(index))
      return `${labelOf(head)}${head.edits ? ' *' : ''}${hiddenIds.includes(head.id) ? ' (hidden)' : ''}`
    }
    const openAt = (index: number): boolean | null => {
      const item = rows.itemAt(index)
      return searching || item.children.length === 0 ? null : isOpen(tree, item)
    }
    /** Null off the list, and for a row of a search that has left the game since. */
    const idAt = (index: number): string | null => {
      const id = index >= 0 && index < rows.length ? tree.nodeOf(rows.itemAt(index)).id : null
      return id !== null && subject().has(id) ? id : null
    }
    const actOn = (action: 'hover' | 'select', index: number): void => {
      const id = idAt(index)
      act((store) => store[action](id))
    }
    const fold = (index: number): void => {
      const id = idAt(index)
      const open = !openAt(index)
      if (id !== null) act((store) => store.unfold(id, open))
    }
    const selected = placeOf(selectedId)
    const chosen = ui.list(
      'rows',
      selected,
      { length: rows.length, at: textAt, depthAt: (index) => rows.depthAt(index), openAt },
      { rows: ROWS, marked: placeOf(hoveredId), onFold: fold, onHover: (index) => actOn('hover', index) },
    )
    if (chosen !== selected) actOn('select', chosen)
  }
}
