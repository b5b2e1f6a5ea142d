import { addChannelVerbs } from '../../../console/verbs/channels.ts'
import { addHelpVerbs } from '../../../console/verbs/help.ts'
import { addOutputVerbs } from '../../../console/verbs/output.ts'
import { addScreenshotVerb } from '../../../console/verbs/screenshot.ts'
import { addScriptVerbs, addWatchVerbs } from '../../../console/verbs/scripting.ts'
import { addAliasVerbs, addBindVerbs, addForgetVerb } from '../../../console/verbs/shortcuts.ts'
import { addVariableVerbs } from '../../../console/verbs/variables.ts'
import { copyText } from '../../input/clipboard.ts'
import type { Overlay } from '../../runtime/overlay.ts'
import { variablesPanel } from './variables.ts'
import { watchPanel } from './watch.ts'
import type { Part } from '../../runtime/lazy-features.ts'
import { saveFile } from '../../input/save-file.ts'
import { clickByName, widgetsOf } from '../../ui/panels/click-by-name.ts'
import { CORNERS } from '../../ui/panels/panel-registry.ts'

/** The verbs and panels that belong to the console itself. */
export function addConsoleTools(overlay: Overlay): Part['panels'] {
  const { prompt, switches, store, composition, painter, variables, controls } = overlay
  const { verbs } = prompt
  addHelpVerbs(verbs, switches)
  addOutputVerbs(prompt, copyText)
  addChannelVerbs(verbs, store)
  addScriptVerbs(prompt, () => painter.painted())
  addWatchVerbs(prompt, (on) => {
    switches.enabled ||= on
    switches.set('watch', on)
  })
  addVariableVerbs(verbs, variables)
  addAliasVerbs(prompt)
  addBindVerbs(prompt, controls.toggleKeys)
  addForgetVerb(prompt)
  const captureWithoutConsole = (): Promise<Blob> => {
    composition.hideConsole = true
    return painter.capture().finally(() => (composition.hideConsole = false))
  }
  addScreenshotVerb(verbs, captureWithoutConsole, saveFile)
  addPanelVerbs(overlay)
  return { variables: variablesPanel(variables), watch: watchPanel(prompt.watches) }
}

function addPanelVerbs({ prompt, panels, composition: { runner } }: Overlay): void {
  prompt.verbs.add({
    name: 'panel',
    help: 'Fold a panel, or move it to a corner',
    args: {
      name: { type: 'string', complete: () => panels.list.map(({ name }) => name) },
      action: ['fold', 'unfold', ...CORNERS],
    },
    run: ({ name, action }) => {
      const folds = action === 'fold' || action === 'unfold'
      panels.arrange(panels.get(name).name, folds ? { folded: action === 'fold' } : { corner: action })
    },
  })
  const shown = (): string[] => widgetsOf(panels.list.filter((panel) => panel.switch.on)).map(({ name }) => name)
  prompt.verbs.add({
    name: 'click',
    help: 'Click a widget by its label or as panel/label, or give it a value',
    args: { widget: { type: 'string', complete: shown }, value: { type: 'rest', optional: true } },
    run: ({ widget, value }) => `clicked ${clickByName(runner, panels.list, widget, value)}`,
  })
}
