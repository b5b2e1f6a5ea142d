// The console's picture and completion. They load when the console first opens.
import type { Feature } from '../features/feature.ts'
import { ConsoleView } from '../ui/console-view.ts'
import type { Overlay } from './overlay.ts'

/**
 * Applies a Tab that was pressed before the console could be seen, and keeps what was typed after it. A user who has
 * edited the line since it appeared has seen that it was not completed, so the line is then left alone.
 */
async function applyEarlyTab({ commands: { prompt }, screen }: Overlay): Promise<void> {
  const { editor } = prompt
  const { keyboard } = screen.controls
  const line = editor.text
  await prompt.loadVerbs()
  const { earlyTab } = keyboard
  if (!earlyTab || editor.text !== line || !line.startsWith(earlyTab)) return
  editor.edit(earlyTab)
  editor.tab()
  editor.edit(editor.text + line.slice(earlyTab.length))
  keyboard.follow()
}

export function addConsoleViewTo(overlay: Overlay, golden: boolean): Feature[] {
  const { composition, controls } = overlay.screen
  const { surface, interaction, consoleRoom } = composition
  composition.console = new ConsoleView(surface, overlay.commands.prompt, interaction, consoleRoom, golden)
  if (controls.keyboard.earlyTab) void applyEarlyTab(overlay)
  return []
}
