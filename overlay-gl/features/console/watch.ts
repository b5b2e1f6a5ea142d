import type { Watches } from '../../../console/watches.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

export function watchPanel(watches: Watches): (ui: PanelUi) => void {
  return (ui) => {
    if (ui.refresh) watches.refresh()
    if (watches.list.length === 0) ui.text('Type watch and a variable or a line.', theme.dim)
    for (const { line, reply } of watches.list) {
      const { text, ok } = reply
      if (text.toLowerCase().startsWith(`${line.toLowerCase()} = `)) ui.value(line, text.slice(line.length + 3))
      else {
        ui.text(`> ${line}`, theme.dim)
        ui.text(text, ok ? theme.text : theme.error)
      }
    }
  }
}
