import { bundleLine } from '../../../../console/verbs/devtools/agent.ts'
import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import { findRow, labelOf } from '../../../../engine/devtools/tree-rows.ts'
import { subject } from '../../../../engine/devtools/current.ts'
import { plural } from '../../../../engine/base/text.ts'
import { toJson } from '../../../../engine/base/detach.ts'
import { copyText } from '../../../input/clipboard.ts'
import { theme } from '../../../ui/theme.ts'
import type { Act, Build } from './shared.ts'

const LISTED = 3

export function agentPanel(act: Act): Build {
  return (ui) => {
    const { draft, bundles } = devtools.getState()
    ui.status(plural(bundles.length, 'bundle'))
    if (draft && subject().has(draft.id)) {
      ui.about(draft.id)
      ui.value('about', labelOf(findRow(draft.id).node))
      const intent = ui.textField('intent', draft.intent)
      if (intent !== draft.intent) act((store) => store.draftBundle(draft.id, intent))
      const clicked = ui.buttons(['send', 'cancel'])
      if (clicked) act((store) => (clicked === 'send' ? store.sendToAgent(draft.id, intent) : store.draftBundle(null)))
    } else if (bundles.length === 0) ui.text('Choose "send to agent" in the context menu.', theme.dim)
    for (const bundle of bundles.slice(-LISTED)) {
      ui.text(bundleLine(bundle))
      if (ui.button(`copy ${bundle.number}`)) act(() => copyText(toJson(bundle, 2)))
    }
  }
}
