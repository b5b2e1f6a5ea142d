import type { PanelSwitches } from '../panel-switches.ts'
import { table } from '../table.ts'
import type { Reply } from '../verb.ts'
import { helpOf } from './panel-help.ts'
import { onOff } from './switch-argument.ts'

export function listOverlays(switches: PanelSwitches): Partial<Reply> {
  const data = switches.all.map((panel) => ({ name: panel.name, on: panel.on, help: helpOf(panel) }))
  const list = table(data.map(({ name, on, help }) => [name, onOff(on), help]))
  return { text: switches.enabled ? list : `${list}\nThe master switch is off: type overlays on`, data }
}
