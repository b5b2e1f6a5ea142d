import { wrapText } from '../../../console/text-cells.ts'
import { clip } from '../../../engine/base/text.ts'
import type { Miss } from '../../../engine/devtools/misses.ts'
import type { Interaction } from '../../ui/interaction.ts'
import type { Panel } from '../../ui/panels/panel-registry.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import { Widget } from '../../ui/widget.ts'

/** Shows a reason above a panel's controls. While the pointer is on one of those it keeps its height, so none moves. */
export function reasonText(panel: Panel, interaction: Interaction): (ui: PanelUi, reason: Miss | null) => void {
  let height = 0
  return (ui, reason) => {
    const { hovered, dragging } = interaction
    const text = reason ? `Why: ${reason.text}` : ''
    const lines = reason ? wrapText(text, panel.cells) : []
    const isHeld = dragging || (hovered instanceof Widget && hovered.root === panel.memory.widgets)
    if (!isHeld) height = lines.length
    if (height === 0) return
    if (lines.length > height) lines[height - 1] = clip(lines.slice(height - 1).join(' '), panel.cells)
    const fitted = Array.from({ length: height }, (_, i) => lines[i] ?? ' ').join('\n')
    ui.text(lines.length === height ? text : fitted, theme.warning)
    if (reason?.fix) ui.tooltip(reason.fix)
  }
}
