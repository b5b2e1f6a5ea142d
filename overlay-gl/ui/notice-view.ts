import { wrapText } from '../../console/text-cells.ts'
import { plural } from '../../engine/base/text.ts'
import type { Notice } from '../../engine/log/notices.ts'
import type { FreeSpace } from './free-space.ts'
import { type Box, overlaps } from './hit-map.ts'
import type { Surface } from './surface.ts'
import { theme } from './theme.ts'

const PLATES = { info: theme.accent, warning: theme.warning, error: theme.error }

interface Plate extends Box {
  readonly notice: Notice
  readonly lines: readonly string[]
}

/**
 * Paints the notices where they move and cover no panel. One row at the top left is always kept free for them, and
 * those that do not fit there go into the space that the panels leave.
 */
export class NoticeView {
  readonly #surface: Surface
  readonly #wrapped = new WeakMap<Notice, { cells: number; lines: string[] }>()
  readonly #row: Box = { x: 0, y: 0, width: 0, height: 0 }
  #cells = 0

  constructor(surface: Surface) {
    this.#surface = surface
  }

  /** Call before the panels are laid out. */
  reserve(space: FreeSpace): void {
    const { cell, padding, title } = this.#surface.metrics
    const row = this.#row
    this.#cells = Math.max(1, Math.min(theme.panelCells, Math.floor((this.#surface.width - 4 * padding) / cell)))
    row.x = padding
    row.y = padding
    row.width = this.#cells * cell + 2 * padding
    row.height = title
    space.claim(padding, padding + row.width, title + 2 * padding, true)
  }

  /** Call after the panels are painted. `bottom` is where the console starts. */
  paint(notices: readonly Notice[], bottom: number): void {
    if (notices.length === 0) return
    const { plates, metrics } = this.#surface
    const placed: Plate[] = []
    let room = this.#surface.height / 2
    for (const notice of notices) {
      const lines = this.#linesOf(notice)
      const plate = { ...this.#row, height: metrics.title + (lines.length - 1) * metrics.line, notice, lines }
      if (room < 0 || !this.#place(plate, bottom)) continue
      room -= plate.height + metrics.padding
      placed.push(plate)
      plates.add(plate.x, plate.y, plate.width, plate.height)
    }
    const inRow = placed.find((plate) => overlaps(plate, this.#row))
    if (inRow && placed.length === notices.length) return placed.forEach((plate) => this.#paintPlate(plate))
    const others = placed.filter((plate) => plate !== inRow)
    for (const plate of others) this.#paintPlate(plate)
    this.#paintSummary(notices, others)
  }

  /** Fills the kept row with the newest notice that has no place, or else with a count of those that lie elsewhere. */
  #paintSummary(notices: readonly Notice[], elsewhere: readonly Plate[]): void {
    const surface = this.#surface
    const { x, y, width, height } = this.#row
    const unplaced = notices.filter((notice) => !elsewhere.some((plate) => plate.notice === notice))
    const notice = unplaced.at(-1) ?? notices.at(-1)!
    const more = unplaced.length > 1 ? `(1 of ${unplaced.length}) ` : ''
    const text = unplaced.length > 0 ? more + notice.text.replaceAll('\n', ' ') : plural(notices.length, 'notice')
    this.#paintPlate({ x, y, width, height, notice, lines: [text] })
    surface.plates.add(x, y, width, height)
    if (unplaced.length > 0)
      surface.hits.add(x, y, width, height, { tip: unplaced.map((each) => each.text).join('\n') })
  }

  #linesOf(notice: Notice): string[] {
    let entry = this.#wrapped.get(notice)
    if (entry?.cells !== this.#cells) {
      entry = { cells: this.#cells, lines: wrapText(notice.text, this.#cells) }
      this.#wrapped.set(notice, entry)
    }
    return entry.lines
  }

  /** Moves a plate down, and then on to the next column, until it is clear of all others. False if it never is. */
  #place(plate: Box, bottom: number): boolean {
    const { plates, width, metrics } = this.#surface
    const { padding } = metrics
    let nextColumn = Infinity
    while (plate.x + plate.width <= width) {
      if (plate.y + plate.height > bottom) {
        plate.x = nextColumn
        plate.y = padding
        nextColumn = Infinity
        continue
      }
      const other = plates.over(plate)
      if (!other) return true
      plate.y = other.y + other.height + padding
      nextColumn = Math.min(nextColumn, other.x + other.width + padding)
    }
    return false
  }

  #paintPlate({ x, y, width, height, notice, lines }: Plate): void {
    const surface = this.#surface
    const { line, padding, title } = surface.metrics
    surface.rect(x, y, width, height, PLATES[notice.level] ?? theme.warning)
    for (let n = 0; n < lines.length; n++)
      surface.text(lines[n], x + padding, y + ((title - line) >> 1) + n * line, theme.panel, this.#cells)
  }
}
