// The links of the panels `inspector` and `breaks`.
import type { Stop } from '../../../engine/devtools/state.ts'
import { fileOf } from '../../../engine/log/log-format.ts'
import { behaviourFrames, systemCode } from '../../../engine/places/entity-places.ts'
import { parseStack } from '../../../engine/places/stack-frames.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import type { SourceLinks } from './source-links.ts'

/** A row is there whether or not its place is known yet, so the controls under it do not move. */
export function behaviourRows(ui: PanelUi, links: SourceLinks, cardId: string): void {
  const { place, usedAt } = behaviourFrames(links.places, cardId)
  if (place) links.row(ui, 'written at', links.places.ofFrame(place))
  if (usedAt) links.row(ui, 'used at', links.places.ofFrame(usedAt))
}

export function systemRow(ui: PanelUi, links: SourceLinks, name: string): void {
  const code = systemCode(name)
  if (code) links.row(ui, `system ${name}`, links.places.ofCode(code))
}

/** Up to `most` calls of an error's stack: the game's own, or if it has none, the libraries' without their lines. */
export function stopRows(ui: PanelUi, links: SourceLinks, { stack = '', text, system }: Stop, most: number): void {
  const { places } = links
  const frames = parseStack(stack, text)
  const own = frames.filter(({ url }) => places.isGameCode(url))
  for (const frame of (own.length > 0 ? own : frames).slice(0, most)) {
    const place = places.ofFrame(frame)
    const label = `at ${frame.name || 'an unnamed function'}`
    links.row(ui, place ? label : `${label} (${fileOf(frame.url)})`, place)
  }
  if (system && own.length === 0) systemRow(ui, links, system)
}
