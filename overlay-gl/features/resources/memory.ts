import { memoryTables, totalText } from '../../../console/verbs/memory.ts'
import type { MemoryReport } from '../../../engine/profiling/memory-ledger.ts'
import { realNow } from '../../../engine/time/real-time.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import type { Column } from '../../ui/table-row.ts'
import { theme } from '../../ui/theme.ts'

const WIDTHS = [0, 6, 11]
/** A report walks the scene, so a large one is refreshed less often: every five seconds at 50,000 objects. */
const MS_PER_OBJECT = 0.1
const SMALL_SCENE = 2500

export function memoryPanel(source: {
  memory(): MemoryReport
  readonly work: number
  readonly changed: boolean
}): (ui: PanelUi) => void {
  let tables: { columns: Column[]; rows: string[][] }[] = []
  let notes: string[] = []
  let status = ''
  let reportedMs = -Infinity
  const due = (): boolean =>
    source.work < SMALL_SCENE || source.changed || realNow() - reportedMs > source.work * MS_PER_OBJECT
  const paint = (ui: PanelUi): void => {
    if (ui.refresh && due()) {
      const now = source.memory()
      reportedMs = realNow()
      const text = memoryTables(now)
      status = totalText(now)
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
