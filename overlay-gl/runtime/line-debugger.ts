// The line debugger, the editor's verbs and the links to source. The editor's own code loads when it is first opened.
import { addLineDebuggerVerbs } from '../../console/verbs/line-debugger.ts'
import { addEditor } from '../features/editor/index.ts'
import type { Feature } from '../features/feature.ts'
import { addHostTo } from './line-host.ts'
import type { Overlay } from './overlay.ts'

export function addLineDebugger(overlay: Overlay): Feature[] {
  addLineDebuggerVerbs(overlay.commands.prompt.verbs)

  // The host, and the verbs
  const host = addHostTo(overlay)

  // The editor
  const editor = addEditor()

  // The panel

  // The links

  return [host, editor]
}
