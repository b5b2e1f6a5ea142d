import type { DevtoolsState } from '../../../engine/devtools/devtools.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import { oneLine } from '../../../engine/base/text.ts'
import type { WordsWanted } from '../../argument-types.ts'
import { findItem } from '../../../engine/devtools/hierarchy.ts'
import { findRow, hierarchy, labelOf } from '../../../engine/devtools/tree-rows.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'

/** The store, with its tree up to date. */
export function store(): DevtoolsState {
  subjectIfAny()?.refresh?.()
  subjectIfAny()?.hierarchy?.().expire?.()
  return devtools.getState()
}

/** Runs `work`, and gives its reply. On a replica it first waits for the room, and fails if that refuses. */
export function whenAnswered<T>(work: () => T, reply: (result: T, answers: unknown[]) => unknown): unknown {
  const room = subjectIfAny()?.room
  return room ? room.asking(work).then(([result, answers]) => reply(result, answers)) : reply(work(), [])
}

/** A hint is chosen among this many names, so that a key press costs little in a scene of any size. */
const HINT_NAMES = 500

/** The names that one row has, and then the ids. */
function rowWords(_?: readonly string[], wanted?: WordsWanted): string[] {
  const { prefix = '', forHint = false } = wanted ?? {}
  const tree = hierarchy()
  const names = new Set<string>()
  const repeated = new Set<string>()
  const ids: string[] = []
  findItem(tree.roots, (item) => {
    const { id, name, kind } = tree.headOf(item)
    if (kind === 'behaviour') return false
    const word = oneLine(name)
    if (word.toLowerCase().startsWith(prefix)) (names.has(word) ? repeated : names).add(word)
    if (id.startsWith(prefix)) ids.push(id)
    return forHint && names.size + ids.length >= HINT_NAMES
  })
  for (const word of repeated) names.delete(word)
  return [...names, ...ids]
}

export const ROW = {
  type: 'string',
  help: 'an id from the tree, or a name that one row has',
  complete: rowWords,
} as const
export const ROW_OR_SELECTED = { ...ROW, optional: true, help: 'by default, the selected row' } as const

export function orSelected(id: string | undefined): string {
  const found = id ?? store().selectedId
  if (found === null) throw new Error('name a row, or select one first')
  return found
}

export const labelAt = (id: string): string => labelOf(findRow(id).node)
