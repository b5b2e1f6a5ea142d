import { addSourceOpenVerb } from '../../console/verbs/source-open.ts'
import { pagePlaces } from '../../engine/places/places.ts'
import type { SourceView } from '../features/editor/source-view.ts'
import type { Feature } from '../features/feature.ts'
import { addSourceLinks } from '../features/source-links/index.ts'
import type { Overlay } from './overlay.ts'

export function addSourceLinksTo(overlay: Overlay, editor: SourceView): Feature[] {
  const { prompt, variables } = overlay.commands
  const { composition, painter } = overlay.screen
  const { runner } = composition
  addSourceOpenVerb(prompt.verbs)
  const places = pagePlaces()
  // A golden must not change with a line's number, nor with how soon the server answers.
  if (!places || runner.cursor.masked) return []
  const links = addSourceLinks({
    places,
    editor,
    variables,
    cursor: runner.cursor,
    scrollback: prompt.scrollback,
    notices: overlay.notices,
    refresh() {
      runner.refreshAll()
      painter.request()
    },
  })
  overlay.links = links.inPanels
  composition.consoleRoom.links = links.inConsole
  return [links]
}
