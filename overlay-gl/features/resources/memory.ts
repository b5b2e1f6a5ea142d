import { memoryTables } from '../../../console/verbs/memory.ts'
import { bytesText } from '../../../engine/base/text.ts'
import type { MemoryReport } from '../../../engine/profiling/memory-ledger.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import type { Column } from '../../ui/table-row.ts'
import { theme } from '../../ui/theme.ts'

const WIDTHS = [0, 6, 11]

export function memoryPanel(report: () => MemoryReport): (ui: PanelUi) => void {
  let tables: { columns: Column[]; rows: string[][] }[] = []
  let notes: string[] = []
  let status = ''
  const paint = (ui: PanelUi): void => {
    if (ui.refresh) {
      const now = report()
      const text = memoryTables(now)
      status = `about ${bytesText(now.totalBytes)}`
      notes = text.notes
      tables = text.tables.map(({ rows: [titles, ...rows], isGrowth }) => ({
        columns: titles.map((title, i) => ({ title, width: WIDTHS[i], color: isGrowth ? theme.warning : undefined })),
        rows,
      }))
    }
    ui.status(status)
    for (const { columns, rows } of tables) ui.table(columns, rows)
    for (const note of notes) ui.text(note, theme.dim)
  }
  return (ui) => ui.still(paint)
}
