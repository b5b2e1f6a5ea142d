import { canonical, detach } from '../base/detach.ts'
import type { Change, Changes } from '../devtools/reports.ts'
import { namedTables, rowOf, WHOLE, type WorldFrame } from './world-frame.ts'

const MAX_LISTED = 200
const NONE = new Int32Array(0)

export function changesBetween(earlier: WorldFrame, later: WorldFrame): Changes {
  const changes: Changes = { list: [], count: 0 }
  const add = (change: () => Change): void => {
    if (changes.count < MAX_LISTED) changes.list.push(change())
    changes.count++
  }
  const membership = (field: string, before: Int32Array, after: Int32Array): void => {
    if (before === after) return
    const stayed = (id: number): boolean =>
      field === 'entity' || id === 0 || (rowOf(earlier.ids, id) >= 0 && rowOf(later.ids, id) >= 0)
    for (const id of after) if (rowOf(before, id) < 0 && stayed(id)) add(() => ({ id, field, event: 'added' }))
    for (const id of before) if (rowOf(after, id) < 0 && stayed(id)) add(() => ({ id, field, event: 'removed' }))
  }
  const old = new Map(namedTables(earlier))
  const now = new Map(namedTables(later))
  membership('entity', earlier.ids, later.ids)
  for (const name of new Set([...old.keys(), ...now.keys()]))
    membership(name, old.get(name)?.ids ?? NONE, now.get(name)?.ids ?? NONE)

  for (const [name, { ids, columns }] of now) {
    const last = old.get(name)
    for (let row = 0; last && row < ids.length; row++) {
      const lastRow = last.ids === ids ? row : rowOf(last.ids, ids[row])
      if (lastRow < 0) continue
      for (const key in columns) {
        const before = last.columns[key]?.[lastRow]
        const after = columns[key][row]
        if (
          before === after ||
          (typeof after === 'number' ? Object.is(before, after) : canonical(before) === canonical(after))
        )
          continue
        add(() => ({
          id: ids[row],
          field: key === WHOLE ? name : `${name}.${key}`,
          before: detach(before),
          after: detach(after),
        }))
      }
    }
  }
  return changes
}
