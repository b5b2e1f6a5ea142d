import { plural } from '../../../engine/base/text.ts'
import type { Miss } from '../../../engine/devtools/misses.ts'
import type { TreeNode } from '../../../engine/devtools/subject.ts'
import { labelOf, ownerRow } from '../../../engine/devtools/tree-rows.ts'
import type { Registry } from '../../registry.ts'
import { table } from '../../table.ts'
import { orSelected, ROW_OR_SELECTED, store } from './row-argument.ts'

const MAX_REASONS = 12

export interface Explanation {
  /** What follows the row's label, such as `is not seen`. */
  readonly verdict: string
  /** The likeliest first. */
  readonly reasons: readonly Miss[]
  /** Whole sentences, such as what was not checked. */
  readonly notes: readonly string[]
}

export function addWhyVerb(registry: Registry, explain: (node: TreeNode) => Promise<Explanation>): void {
  registry.add({
    name: 'why',
    help: 'Say why a row is not seen, or is black, and how to fix that',
    args: { row: ROW_OR_SELECTED },
    run: async ({ row }) => {
      store()
      const { node } = ownerRow(orSelected(row))
      const { verdict, reasons: all, notes } = await explain(node)
      const reasons = all
        .slice(0, MAX_REASONS)
        .map(({ code, text, fix }) => ({ code, text: fix ? `${text}. ${fix}.` : `${text}.` }))
      const lines = [
        `${labelOf(node)} ${verdict}: ${all.length > 0 ? plural(all.length, 'reason') : 'no fault found'}`,
        table(reasons.map(({ code, text }) => [code, text])),
        all.length > reasons.length ? `and ${all.length - reasons.length} more` : '',
        ...notes,
      ]
      return { text: lines.filter(Boolean).join('\n'), data: { reasons } }
    },
  })
}
