// The console's picture and completion. They load when the console first opens.
import type { Feature } from '../features/feature.ts'
import { ConsoleView } from '../ui/console-view.ts'
import type { Overlay } from './overlay.ts'

export function addConsoleViewTo(overlay: Overlay, golden: boolean): Feature[] {
  const { composition } = overlay.screen
  const { surface, interaction, consoleRoom } = composition
  composition.console = new ConsoleView(surface, overlay.commands.prompt, interaction, consoleRoom, golden)
  return []
}
