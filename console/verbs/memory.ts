import { bytesText, countText, plural } from '../../engine/base/text.ts'
import type { MemoryReport, MemoryRow } from '../../engine/profiling/memory-ledger.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'

export interface MemorySource {
  /** Has the next frames watched, to see what they use. */
  watch(): void
  memory(): MemoryReport
  setMark(on: boolean): void
}

const sizeCells = ({ count, bytes, estimated }: MemoryRow): string[] => [
  countText(count),
  bytes === null ? '-' : `${estimated ? '~' : ''}${bytesText(bytes)}`,
]

export const totalText = ({ totalBytes, estimatedBytes, unsized }: MemoryReport): string =>
  `${estimatedBytes > 0 || unsized > 0 ? 'about ' : ''}${bytesText(totalBytes)}`

function growthCells({ count, bytes }: MemoryRow): string[] {
  const signed = (value: number, text: (size: number) => string): string =>
    value === 0 ? '0' : `${value > 0 ? '+' : '-'}${text(Math.abs(value))}`
  return [signed(count, countText), bytes === null ? '-' : signed(bytes, bytesText)]
}

/** A report as text, for the verb and the panel. The first row of each table is its heading. */
export function memoryTables({ kinds, largest, unused, growth, unsized, estimatedBytes }: MemoryReport): {
  tables: { rows: string[][]; isGrowth: boolean }[]
  notes: string[]
} {
  const listed = (title: string, rows: MemoryRow[], cells: typeof sizeCells) => ({
    rows: [[title, 'count', 'bytes'], ...rows.map((row) => [row.name, ...cells(row)])],
    isGrowth: cells === growthCells,
  })
  const changed = growth?.kinds.filter(({ count, bytes }) => count || bytes) ?? []
  const notes: string[] = []
  if (estimatedBytes > 0) notes.push(`~ ${bytesText(estimatedBytes)} is from before attach, so estimated.`)
  if (unsized > 0) notes.push(`Left out: ${plural(unsized, 'object')} of unknown size from before attach.`)
  if (!growth) notes.push('"memory mark" measures growth.')
  else if (changed.length === 0) notes.push('No change since the mark.')
  return {
    tables: [
      listed('on the GPU', kinds, sizeCells),
      listed('largest', largest, sizeCells),
      listed('unused, not disposed', unused, sizeCells),
      listed('since the mark', changed, growthCells),
      listed('grew most', growth?.names ?? [], growthCells),
    ].filter(({ rows }) => rows.length > 1),
    notes,
  }
}

export function addMemoryVerbs(registry: Registry, source: MemorySource, painted: () => Promise<void>): void {
  /** A frame's draw calls show which scenes, textures and targets are in use. */
  const afterOneFrame = (): Promise<void> => {
    source.watch()
    return painted()
  }
  registry.add({
    name: 'memory',
    help: 'What the game holds on the GPU, by name, and what it no longer uses',
    run: async () => {
      await afterOneFrame()
      const data = source.memory()
      const { tables, notes } = memoryTables(data)
      return { text: [table(tables.flatMap(({ rows }) => rows)), ...notes].join('\n'), data }
    },
  })
  registry.add({
    name: 'memory mark',
    help: 'Measure growth from now on, or with off, stop',
    args: { state: { type: 'boolean', default: true } },
    run: async ({ state }) => {
      if (state) await afterOneFrame()
      source.setMark(state)
      return state ? `marked at ${totalText(source.memory())}` : 'the mark is removed'
    },
  })
}
