import type { Flags } from '../../console/flags.ts'
import { PanelSwitches } from '../../console/panel-switches.ts'
import { Prompt, type PromptHost } from '../../console/prompt.ts'
import { Variables } from '../../console/variables.ts'
import { addOverlayVerbs, unknownOverlay } from '../../console/verbs/overlays.ts'
import type { Storage } from '../../engine/base/storage.ts'
import type { Notices } from '../../engine/log/notices.ts'
import { PanelRegistry } from '../ui/panels/panel-registry.ts'

/** What a person or a script can name: verbs, variables and panels. */
export interface Commands {
  readonly prompt: Prompt
  readonly variables: Variables
  readonly switches: PanelSwitches
  readonly panels: PanelRegistry
}

export interface CommandEvents extends PromptHost {
  /** A panel came, went or was switched. */
  switched(): void
  variableChanged(): void
}

export function createCommands(storage: Storage, flags: Flags, notices: Notices, events: CommandEvents): Commands {
  const switched = (): void => {
    const waiting = switches.waiting.map((name) => unknownOverlay(switches, name))
    notices.keep('wirehud.waiting', waiting.length > 0 ? `?overlays: ${waiting.join(' ')}` : '', 'warning')
    events.switched()
  }
  const switches: PanelSwitches = new PanelSwitches(switched, (name, on) => panels.arrange(name, { on }))
  const panels = new PanelRegistry(switches, storage)
  const prompt = new Prompt(events, storage)
  const variables = new Variables(prompt.verbs, storage, {
    changed: () => events.variableChanged(),
    notice: (name, text) => notices.keep(`wirehud.variable.${name}`, text, 'warning'),
  })
  variables.link(flags.set)
  addOverlayVerbs(prompt.verbs, switches)
  return { prompt, variables, switches, panels }
}
