import type { Scrollback } from '../../../console/scrollback.ts'
import { cellsOf } from '../../../console/text-cells.ts'
import type { Variables } from '../../../console/variables.ts'
import { projectSources } from '../../../engine/debugger/needs-plugin.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { Places } from '../../../engine/places/places.ts'
import type { OutputLinks } from '../../ui/console-output.ts'
import type { RowCursor } from '../../ui/row-cursor.ts'
import type { Metrics } from '../../ui/theme.ts'
import type { SourceView } from '../editor/source-view.ts'
import type { Feature } from '../feature.ts'
import { Opener } from './opener.ts'
import { PrintedPlaces } from './printed-places.ts'
import { SourceLinks } from './source-links.ts'

interface SourceLinkNeeds {
  readonly places: Places
  readonly editor: SourceView
  readonly cursor: RowCursor
  readonly scrollback: Scrollback
  readonly variables: Variables
  readonly notices: Notices
  /** Has the panels work out their rows again, and paints them. */
  readonly refresh: () => void
}

interface SourceLinkFeature extends Feature {
  readonly inPanels: SourceLinks
  readonly inConsole: OutputLinks
}

/** A place that the console has wrapped is a link in each of its rows. */
function outputLinks(printed: PrintedPlaces, links: SourceLinks, metrics: Metrics): OutputLinks {
  return (line, offset, text, x, y) => {
    const widthTo = (index: number): number => cellsOf(text.slice(0, Math.max(0, index - offset))) * metrics.cell
    for (const { start, end, place } of printed.in(line)) {
      const width = widthTo(end) - widthTo(start)
      if (width > 0) links.underline({ x: x + widthTo(start), y, width, height: metrics.line }, place)
    }
  }
}

export function addSourceLinks(needs: SourceLinkNeeds): SourceLinkFeature {
  const { places, editor, cursor, scrollback, variables, notices, refresh } = needs
  const sources = projectSources()
  const opener = new Opener(editor, sources, notices)
  const links = new SourceLinks(places, cursor, opener)
  const printed = new PrintedPlaces(scrollback, sources, refresh)
  const undos = [places.changed.listen(refresh), sources.onChange((file) => printed.fileChanged(file))]
  variables.add({
    name: 'hud.ownEditor',
    type: 'boolean',
    default: false,
    help: 'A click on a link to the source opens your own editor',
    persist: true,
    onChange(on) {
      opener.outside = on as boolean
    },
  })
  return {
    panels: {},
    inPanels: links,
    inConsole: outputLinks(printed, links, cursor.surface.metrics),
    dispose() {
      for (const undo of undos) undo()
    },
  }
}
