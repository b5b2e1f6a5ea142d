import { cellsOf } from '../../../console/text-cells.ts'
import type { SourcePlace } from '../../../engine/debugger/plugin-link.ts'
import { type Places, placeText } from '../../../engine/places/places.ts'
import { type Box, contains, type Target } from '../../ui/hit-map.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { DASH, type RowCursor } from '../../ui/row-cursor.ts'
import type { Sketch } from '../../ui/sketch.ts'
import { theme } from '../../ui/theme.ts'
import type { Opener } from './opener.ts'
import { shortPlaceText } from './short-text.ts'

/** The links are there with the Vite plugin, once they have loaded, and never under `?golden`. */
export type LinksIfAny = () => SourceLinks | undefined

/** How much of a row a place may take. */
const PLACE_SHARE = 0.6

/** Paints places as links. */
export class SourceLinks {
  readonly places: Places
  readonly #cursor: RowCursor
  readonly #opener: Opener

  constructor(places: Places, cursor: RowCursor, opener: Opener) {
    this.places = places
    this.#cursor = cursor
    this.#opener = opener
  }

  /** A row with a label, and at its right a link, or a dash if the place is not known. */
  row(ui: PanelUi, label: string, place: SourcePlace | null): void {
    const row = ui.sketch(theme.cellHeight)
    const text = place ? shortPlaceText(place, Math.floor(this.#cursor.cells * PLACE_SHARE)) : DASH
    row.text(label, 0, 0, theme.dim, row.width - (cellsOf(text) + 1) * row.cellWidth)
    if (place) this.endRow(row, place, text)
    else row.text(text, row.width - row.cellWidth, 0, theme.dim)
    row.describe(`${label} ${place ? placeText(place) : DASH}`)
  }

  /** Paints a link at the right of the row that was last added. `notes` are more lines for its tooltip. */
  endRow(row: Sketch, place: SourcePlace, text: string, notes: readonly string[] = []): void {
    const { surface, right, top } = this.#cursor
    const { cell, line } = surface.metrics
    const cells = cellsOf(text)
    const box = { x: right - cells * cell, y: top, width: cells * cell, height: line }
    const x = row.width - cells * row.cellWidth
    row.text(text, x, 0, theme.accent)
    row.rect(x, theme.cellHeight - 2, cells * row.cellWidth, 1, theme.accent, this.#underlineOpacity(box))
    this.#takePointer(box, place, notes)
  }

  /** Makes a link of text that is painted already. */
  underline(box: Box, place: SourcePlace): void {
    const { surface } = this.#cursor
    const { hairline } = surface.metrics
    const alpha = Math.round(255 * this.#underlineOpacity(box))
    surface.rect(box.x, box.y + box.height - 2 * hairline, box.width, hairline, theme.accent, alpha)
    this.#takePointer(box, place, [])
  }

  #underlineOpacity(box: Box): number {
    const { x, y } = this.#cursor.interaction
    return contains(box, x, y) ? 1 : 0.45
  }

  #takePointer({ x, y, width, height }: Box, place: SourcePlace, notes: readonly string[]): void {
    const { surface, transcript } = this.#cursor
    if (transcript) return
    const opener = this.#opener
    const target: Target = {
      tip: [placeText(place), opener.hint, ...notes].join('\n'),
      click: ({ modified }) => void opener.open(place, modified),
    }
    surface.hits.add(x, y, width, height, target)
  }
}
