// The inspector's row that says why the selection is not seen. The frame debugger lends it once that has loaded.
import type { PanelUi } from '../../../ui/panels/panel-ui.ts'

type ReasonRow = (ui: PanelUi, nodeId: string) => void

let lent: ReasonRow | null = null

export function reasonRow(ui: PanelUi, nodeId: string): void {
  lent?.(ui, nodeId)
}

/** Returns the undo. */
export function lendReasonRow(row: ReasonRow): () => void {
  lent = row
  return () => {
    if (lent === row) lent = null
  }
}
