import type { PanelSwitches } from '../panel-switches.ts'
import { quote } from '../../engine/base/text.ts'
import type { Registry } from '../registry.ts'
import { didYouMean } from '../../engine/base/suggest.ts'
import { onOff, SWITCH, switched } from './switch-argument.ts'

export function unknownOverlay(switches: PanelSwitches, name: string): string {
  const names = switches.all.map((panel) => panel.name)
  return `no overlay is named ${quote(name)}.${didYouMean(name, names) || ` There are: ${names.join(', ')}.`}`
}

export function addOverlayVerbs(registry: Registry, switches: PanelSwitches): void {
  registry.panels = switches
  registry.add({
    name: 'overlays',
    help: 'List the overlays, or work the master switch',
    args: { state: { type: 'enum', values: SWITCH.values, optional: true } },
    run: ({ state }) => {
      if (state) {
        switches.enabled = switched(switches.enabled, state)
        return `overlays ${onOff(switches.enabled)}`
      }
      return import('./list-overlays.ts').then(({ listOverlays }) => listOverlays(switches))
    },
  })
  registry.add({
    name: 'overlay',
    help: 'Switch one overlay',
    args: { name: { type: 'string', complete: () => switches.all.map((panel) => panel.name) }, state: SWITCH },
    run: ({ name, state }) => {
      const panel = switches.get(name)
      if (!panel) throw new Error(unknownOverlay(switches, name))
      switches.show(name, switched(panel.on, state))
      return { text: `${panel.name} ${onOff(panel.on)}`, data: { name: panel.name, on: panel.on } }
    },
  })
}
