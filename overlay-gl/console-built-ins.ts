import { addChannelVerbs } from '../console/verbs/channels.ts'
import { addHelpVerbs } from '../console/verbs/help.ts'
import { addOutputVerbs } from '../console/verbs/output.ts'
import { addOverlayVerbs } from '../console/verbs/overlays.ts'
import { addScreenshotVerb } from '../console/verbs/screenshot.ts'
import { addScriptVerbs, addWatchVerbs } from '../console/verbs/scripting.ts'
import { addAliasVerbs, addBindVerbs, addForgetVerb } from '../console/verbs/shortcuts.ts'
import { addTimeVerbs } from '../console/verbs/time.ts'
import { addVariableVerbs } from '../console/verbs/variables.ts'
import type { Hud } from './hud.ts'
import { copyText } from './input/clipboard.ts'
import type { Overlay } from './overlay.ts'
import { variablesPanel } from './panels/variables.ts'
import { watchPanel } from './panels/watch.ts'
import { saveFile } from './save-file.ts'
import { clickByName, widgetsOf } from './ui/click-by-name.ts'
import { CORNERS } from './ui/panel-registry.ts'

/** The verbs, settings and panels that belong to the console itself. */
export function addConsoleBuiltIns(hud: Hud, overlay: Overlay): void {
  const { prompt, switches, clock, store, composition, painter, variables, controls } = overlay
  const { verbs } = prompt
  addHelpVerbs(verbs, switches)
  addOutputVerbs(prompt, copyText)
  addOverlayVerbs(verbs, switches)
  addTimeVerbs(verbs, clock)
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
  addPanelVerbs(hud, overlay)
  addSettings(hud, overlay)
  hud.panel('variables', variablesPanel(variables), {
    corner: 'top-right',
    width: 41,
    help: 'A widget for each variable',
  })
  hud.panel('watch', watchPanel(prompt.watches), { help: 'The replies of the lines given to watch' })
}

function addPanelVerbs(hud: Hud, { panels, composition: { runner } }: Overlay): void {
  hud.verb({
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
  hud.verb({
    name: 'click',
    help: 'Click a widget by its label or as panel/label, or give it a value',
    args: { widget: { type: 'string', complete: shown }, value: { type: 'rest', optional: true } },
    run: ({ widget, value }) => `clicked ${clickByName(runner, panels.list, widget, value)}`,
  })
}

function addSettings(hud: Hud, overlay: Overlay): void {
  const { host, history } = overlay
  hud.variable({
    name: 'hud.scale',
    type: 'number',
    default: overlay.scale,
    min: 0.5,
    max: 4,
    step: 0.25,
    help: 'The size of panels and text',
    url: true,
    persist: true,
    onChange: (scale) => (overlay.scale = scale),
  })
  hud.variable({
    name: 'hud.timers',
    type: 'boolean',
    default: host.timersAllowed,
    help: 'Allow GPU timer queries',
    url: true,
    persist: true,
    onChange: (on) => (host.timersAllowed = on),
  })
  hud.variable({
    name: 'hud.hitchMs',
    type: 'number',
    default: history.hitches.thresholdMs,
    min: 1,
    step: 1,
    help: 'A frame longer than this is kept as a hitch',
    url: true,
    persist: true,
    onChange: (ms) => (history.hitches.thresholdMs = ms),
  })
}
