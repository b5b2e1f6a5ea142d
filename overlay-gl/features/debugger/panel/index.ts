import type { PanelSwitches } from '../../../../console/panel-switches.ts'
import { errorText } from '../../../../engine/base/text.ts'
import { lineDebugger as requireDebugger } from '../../../../engine/debugger/needs-plugin.ts'
import { pluginLink } from '../../../../engine/debugger/plugin-link.ts'
import type { Keyboard } from '../../../input/keyboard.ts'
import type { PanelUi } from '../../../ui/panels/panel-ui.ts'
import type { RowCursor } from '../../../ui/row-cursor.ts'
import { theme } from '../../../ui/theme.ts'
import type { SourceView } from '../../editor/source-view.ts'
import type { Feature } from '../../feature.ts'
import { debuggerKeys } from './keys.ts'
import { DebuggerPanel } from './panel.ts'
import { type Command, Transport } from './transport.ts'

interface DebuggerPanelNeeds {
  readonly cursor: RowCursor
  readonly switches: PanelSwitches
  readonly keyboard: Pick<Keyboard, 'shortcut'>
  readonly view: SourceView
  readonly isBound: (chord: string) => boolean
  /** Has the other panels in its column make room for it. */
  readonly favour: () => void
  readonly repaint: () => void
}

function howToAdd(ui: PanelUi): void {
  ui.status('off')
  try {
    requireDebugger()
  } catch (error) {
    ui.text(errorText(error), theme.dim)
  }
}

/** The panel `debugger`, and the debugger's keys. */
export function addDebuggerPanel(needs: DebuggerPanelNeeds): Feature {
  const { cursor, switches, keyboard, view, isBound, repaint } = needs
  const lineDebugger = pluginLink()?.debugger
  if (!lineDebugger) return { panels: { debugger: howToAdd } }
  const transport = new Transport(lineDebugger, () => follow())
  const panel = new DebuggerPanel(lineDebugger, transport, cursor, view)

  function open(): void {
    switches.enabled = true
    switches.set('debugger', true)
    needs.favour()
  }

  let hadStop = false
  const follow = (): void => {
    transport.follow()
    panel.follow()
    // A panel that the user has closed stays closed while they step.
    if (lineDebugger.stop && !hadStop) open()
    hadStop = lineDebugger.stop !== null || (hadStop && transport.stopped)
    if (switches.shows('debugger')) repaint()
  }

  /** Only the panel shows that a key failed, or that the next statement is waited for. */
  async function press(command: Command): Promise<void> {
    await transport.press(command)
    if (transport.problem || command === 'break next') open()
  }

  const stopFollowing = lineDebugger.changed.listen(follow)
  follow()
  keyboard.shortcut = debuggerKeys({ transport, isBound, press: (command) => void press(command) })

  return {
    panels: { debugger: panel.build },
    dispose() {
      stopFollowing()
      keyboard.shortcut = undefined
    },
  }
}
