import type { DevtoolsState } from '../../../engine/devtools/devtools.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import { findRow, indexOf, labelOf } from '../../../engine/devtools/tree-rows.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'

/** The store, with its tree up to date. */
export function store(): DevtoolsState {
  subjectIfAny()?.refresh?.()
  return devtools.getState()
}

function rowWords(): string[] {
  const nodes = [...indexOf(devtools.getState().tree).values()]
    .map(({ node }) => node)
    .filter(({ kind }) => kind !== 'behaviour')
  const counts = new Map<string, number>()
  for (const { name } of nodes) counts.set(name, (counts.get(name) ?? 0) + 1)
  return [
    ...[...counts].filter(([name, count]) => count === 1 && !/\s/.test(name)).map(([name]) => name),
    ...nodes.map(({ id }) => id),
  ]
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
