import type { Reply } from '../../../../console/verb.ts'
import type { Action } from '../../../../engine/devtools/actions.ts'
import type { DevtoolsState } from '../../../../engine/devtools/devtools.ts'
import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import { findRow, labelOf } from '../../../../engine/devtools/tree-rows.ts'
import { subject } from '../../../../engine/devtools/current.ts'
import { copyText } from '../../../input/clipboard.ts'
import { theme } from '../../../ui/theme.ts'
import type { Act, Build } from './shared.ts'

export function menuPanel(act: Act, showInspector: () => void, run: (line: string) => Promise<Reply>): Build {
  return (ui) => {
    const { menu, hiddenIds, readDisabledActions, behaviourOptions } = devtools.getState()
    if (!menu || !subject().has(menu.id)) return ui.text('Right-click something in edit mode.', theme.dim)
    const { id, point } = menu
    const { node, parent } = findRow(id)
    const reasons = readDisabledActions(id)
    const item = (label: string, action: Action | null, work: (store: DevtoolsState) => unknown): void => {
      if (ui.button(label, { off: action ? reasons[action] : undefined }))
        act((store) => {
          store.closeMenu()
          return work(store)
        })
    }
    ui.about(id)
    ui.status(labelOf(node))
    if (point) ui.value('at', [point.x, point.y, point.z].map((value) => value.toFixed(2)).join('  '))
    item('inspect', null, (store) => {
      store.select(id)
      showInspector()
    })
    item('select parent', 'selectParent', (store) => store.select(parent!.node.id))
    item('focus camera', 'focusCamera', (store) => store.focusCamera(id))
    const toggle = hiddenIds.includes(id) ? 'show' : 'hide'
    item(toggle, toggle, (store) => store[toggle](id))
    item('solo', 'hide', async () => {
      const { ok, text } = await run(`solo ${id}`)
      if (!ok) throw new Error(text)
    })
    if (reasons.addBehaviour) item('add behaviour', 'addBehaviour', () => {})
    for (const { name, summary } of behaviourOptions(id)) {
      item(`add ${name}`, null, (store) => store.addBehaviour(id, name))
      if (summary) ui.tooltip(summary)
    }
    item('duplicate', 'duplicate', (store) => store.duplicate(id))
    item('delete', 'deleteEntity', (store) => store.deleteEntity(id))
    item('copy id', null, () => copyText(id))
    item('send to agent', null, (store) => store.draftBundle(id))
  }
}
