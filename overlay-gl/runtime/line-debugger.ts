// The line debugger, the editor's verbs and the links to source. The editor's own code loads when it is first opened.
import { addLineDebuggerVerbs } from '../../console/verbs/line-debugger.ts'
import { addDebuggerPanel } from '../features/debugger/panel/index.ts'
import { addEditor } from '../features/editor/index.ts'
import type { Feature } from '../features/feature.ts'
import { editorNeeds } from './editor-needs.ts'
import { addHostTo } from './line-host.ts'
import type { Overlay } from './overlay.ts'
import { addSourceLinksTo } from './source-links.ts'

export function addLineDebugger(overlay: Overlay): Feature[] {
  addLineDebuggerVerbs(overlay.commands.prompt.verbs)
  const host = addHostTo(overlay)
  const editor = addEditor(editorNeeds(overlay))
  const panel = addDebuggerPanel({
    cursor: overlay.screen.composition.runner.cursor,
    switches: overlay.commands.switches,
    keyboard: overlay.screen.controls.keyboard,
    view: editor,
    isBound: (chord) => overlay.commands.prompt.binds.entries.has(chord),
    favour() {
      overlay.screen.composition.layout.favoured = overlay.commands.panels.get('debugger')
    },
    repaint: overlay.screen.painter.request,
  })
  const links = addSourceLinksTo(overlay, editor)
  return [...host, editor, panel, ...links]
}
