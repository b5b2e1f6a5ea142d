import type { PanelSwitches } from '../panel-switches.ts'
import { quote } from '../../engine/base/text.ts'
import type { Registry } from '../registry.ts'
import { didYouMean } from '../../engine/base/suggest.ts'
import { table } from '../table.ts'
import { onOff, SWITCH, switched } from './switch-argument.ts'

export function unknownOverlay(switches: PanelSwitches, name: string): string {
  const names = switches.all.map((overlay) => overlay.name)
  return `no overlay is named ${quote(name)}.${didYouMean(name, names) || ` There are: ${names.join(', ')}.`}`
}

export function addOverlayVerbs(registry: Registry, switches: PanelSwitches): void {
  registry.add({
    name: 'overlays',
    help: 'List the overlays, or work the master switch',
    args: { state: { type: 'enum', values: SWITCH.values, optional: true } },
    run: ({ state }) => {
      if (state) return `overlays ${onOff((switches.enabled = switched(switches.enabled, state)))}`
      const list = table(switches.all.map(({ name, on, help }) => [name, onOff(on), help]))
      return {
        text: switches.enabled ? list : `${list}\nThe master switch is off: type overlays on`,
        data: switches.all.map(({ name, on, help }) => ({ name, on, help })),
      }
    },
  })
  registry.add({
    name: 'overlay',
    help: 'Switch one overlay',
    args: { name: { type: 'string', complete: () => switches.all.map((overlay) => overlay.name) }, state: SWITCH },
    run: ({ name, state }) => {
      const overlay = switches.get(name)
      if (!overlay) throw new Error(unknownOverlay(switches, name))
      switches.show(name, switched(overlay.on, state))
      return { text: `${overlay.name} ${onOff(overlay.on)}`, data: { name: overlay.name, on: overlay.on } }
    },
  })
}
