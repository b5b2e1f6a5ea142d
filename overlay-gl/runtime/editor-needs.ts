import type { EditorNeeds } from '../features/editor/needs.ts'
import type { Overlay } from './overlay.ts'

export function editorNeeds({ commands, screen, readiness }: Overlay): EditorNeeds {
  const { composition, controls, painter } = screen
  return {
    verbs: commands.prompt.verbs,
    storage: commands.prompt.storage,
    switches: commands.switches,
    panels: commands.panels,
    surface: composition.surface,
    interaction: composition.interaction,
    keyboard: controls.keyboard,
    access: controls.access,
    golden: composition.runner.cursor.masked,
    repaint: painter.request,
    waitFor: readiness.waitFor,
  }
}
