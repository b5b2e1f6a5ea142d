import type { PanelSwitches } from '../../../console/panel-switches.ts'
import type { Prompt } from '../../../console/prompt.ts'
import type { Variables } from '../../../console/variables.ts'
import { addChannelVerbs } from '../../../console/verbs/channels.ts'
import { addHelpVerbs } from '../../../console/verbs/help.ts'
import { addOutputVerbs } from '../../../console/verbs/output.ts'
import { addScreenshotVerb } from '../../../console/verbs/screenshot.ts'
import { addScriptVerbs, addWatchVerbs } from '../../../console/verbs/scripting.ts'
import { addAliasVerbs, addBindVerbs, addForgetVerb } from '../../../console/verbs/shortcuts.ts'
import { addVariableVerbs } from '../../../console/verbs/variables.ts'
import type { DrawStore } from '../../../engine/draw/draw-store.ts'
import { copyText } from '../../input/clipboard.ts'
import { saveFile } from '../../input/save-file.ts'
import { clickByName, widgetsOf } from '../../ui/panels/click-by-name.ts'
import { CORNERS, type PanelRegistry } from '../../ui/panels/panel-registry.ts'
import type { PanelRunner } from '../../ui/panels/panel-runner.ts'
import type { Feature } from '../feature.ts'
import { variablesPanel } from './variables.ts'
import { watchPanel } from './watch.ts'

interface ConsoleNeeds {
  readonly prompt: Prompt
  readonly variables: Variables
  readonly switches: PanelSwitches
  readonly panels: PanelRegistry
  readonly runner: PanelRunner
  readonly shapes: DrawStore
  readonly toggleKeys: readonly string[]
  readonly painted: () => Promise<void>
  readonly requestPaint: () => void
  /** A PNG of the canvas without the console. */
  readonly screenshot: () => Promise<Blob>
}

/** The verbs and panels that belong to the console itself. */
export function addConsole(needs: ConsoleNeeds): Feature {
  const { prompt, switches, variables } = needs
  const { verbs } = prompt
  addHelpVerbs(verbs, switches, prompt)
  addOutputVerbs(prompt, copyText)
  addChannelVerbs(verbs, needs.shapes)
  addScriptVerbs(prompt, needs.painted)
  const showWatches = (on: boolean): void => {
    switches.enabled ||= on
    switches.set('watch', on)
  }
  const watches = addWatchVerbs(prompt, showWatches, needs.requestPaint)
  addVariableVerbs(verbs, variables)
  addAliasVerbs(prompt)
  addBindVerbs(prompt, needs.toggleKeys)
  addForgetVerb(prompt)
  addScreenshotVerb(verbs, needs.screenshot, saveFile)
  addPanelVerbs(needs)
  return { panels: { variables: variablesPanel(variables), watch: watchPanel(watches) } }
}

function addPanelVerbs({ prompt, panels, runner }: ConsoleNeeds): void {
  prompt.verbs.add({
    name: 'panel',
    help: 'Fold a panel, or move it to a corner',
    args: {
      name: { type: 'string', complete: () => panels.list.map(({ name }) => name) },
      action: ['fold', 'unfold', ...CORNERS],
    },
    run: ({ name, action }) => {
      const folds = action === 'fold' || action === 'unfold'
      const panel = panels.get(name)
      panels.arrange(panel.name, folds ? { folded: action === 'fold' } : { corner: action })
      const done = `${panel.name} is ${folds ? `${action}ed` : `at the ${action}`}`
      return panel.switch.on ? done : `${done}, and off. To see it, type: overlay ${panel.name}`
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
