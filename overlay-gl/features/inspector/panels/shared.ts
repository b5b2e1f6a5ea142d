import { changeCells } from '../../../../console/verbs/devtools/timeline.ts'
import type { Capabilities } from '../../../../engine/devtools/capabilities.ts'
import type { DevtoolsState } from '../../../../engine/devtools/devtools.ts'
import { subjectIfAny } from '../../../../engine/devtools/current.ts'
import { countText } from '../../../../engine/base/text.ts'
import type { Change, Changes } from '../../../../engine/devtools/reports.ts'
import type { PanelUi } from '../../../ui/panels/panel-ui.ts'
import { theme } from '../../../ui/theme.ts'

/** Calls the store once the paint is over, and shows what that throws. */
export type Act = (work: (store: DevtoolsState) => unknown) => void
export type Build = (ui: PanelUi) => void

const CHANGE_ROWS = 5

/** Says why the subject lacks a capability. */
export function lacking(ui: PanelUi, name: keyof Capabilities): void {
  const reason = subjectIfAny()?.room?.lacks[name]
  ui.status(reason ? 'in a room' : 'no game')
  ui.text(reason ? `This is off: ${reason}.` : "This needs a game on wirehud's engine.", theme.dim)
}

/** The selected entity's changes come first. Returns how many rows it added, which is at most `most` + 1. */
export function changeRows(
  ui: PanelUi,
  { list, count }: Changes,
  selectedId: string | null,
  most = CHANGE_ROWS,
): number {
  const isSelected = (change: Change): boolean =>
    'row' in change ? change.row === selectedId : change.id === parseInt(selectedId ?? '')
  const shown = list.toSorted((a, b) => Number(isSelected(b)) - Number(isSelected(a))).slice(0, most)
  for (const change of shown) ui.value(...changeCells(change))
  if (count === shown.length && count > 0) return count
  ui.text(count === 0 ? 'Nothing changed.' : `${countText(count - shown.length)} more changes`, theme.dim)
  return shown.length + 1
}
