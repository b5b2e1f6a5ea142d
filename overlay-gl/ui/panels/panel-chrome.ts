import type { Grip, Target } from '../hit-map.ts'
import type { Interaction } from '../interaction.ts'
import type { Corner, Panel } from './panel-registry.ts'
import type { RowCursor } from '../row-cursor.ts'
import { Scroller } from '../scroller.ts'
import type { Surface } from '../surface.ts'
import { theme } from '../theme.ts'

export interface ChromeActions {
  fold(panel: Panel, folded: boolean): void
  /** The user clicked a panel that had no room, so the others should make room for it. */
  favour(panel: Panel): void
  move(panel: Panel, corner: Corner): void
  close(panel: Panel): void
}

/** What surrounds a panel's rows: the title bar that folds, moves and closes it, and the body's scroll state. */
export class PanelChrome implements Target {
  readonly drags = 'always'
  readonly scroller = new Scroller()
  /** The drag under way. */
  grip: Grip | null = null
  noRoom = false
  /** The height of all its rows, visible or not. */
  contentHeight = 0
  readonly #panel: Panel
  readonly #surface: Surface
  readonly #actions: ChromeActions
  readonly #close: Target
  /** The title bar as it was last painted, while the game runs steadily. */
  #kept: { words: Uint32Array; status: string; top: number; noRoom: boolean } | null = null

  constructor(panel: Panel, surface: Surface, actions: ChromeActions) {
    this.#panel = panel
    this.#surface = surface
    this.#actions = actions
    this.#close = { click: () => actions.close(panel) }
  }

  paintTitle(left: number, right: number, top: number, cursor: RowCursor): void {
    const { status } = cursor
    const { quads, hits, metrics } = this.#surface
    const kept = this.#kept
    const first = quads.count
    if (cursor.steady && kept?.status === status && kept.top === top && kept.noRoom === this.noRoom)
      quads.append(kept.words)
    else {
      this.#paintBar(left, right, top, status, cursor.interaction)
      const words = cursor.steady && quads.copyIfLasting(first)
      this.#kept = words ? { words, status, top, noRoom: this.noRoom } : null
    }
    hits.add(left, top, right - left, metrics.title, this)
    hits.add(right - metrics.title, top, metrics.title, metrics.title, this.#close)
  }

  #paintBar(left: number, right: number, top: number, status: string, interaction: Interaction): void {
    const surface = this.#surface
    const { title, line, padding, cell } = surface.metrics
    const y = top + ((title - line) >> 1)
    const cells = (right - left - 2 * padding) / cell - 2
    const shut = this.#panel.folded || this.noRoom
    const nameX = left + padding + (shut ? 2 * cell : 0)
    surface.rect(left, top, right - left, title, interaction.lit(this) ? theme.control : theme.raised)
    if (shut) surface.text('▸', left + padding, y, theme.dim)
    const taken = surface.text(this.#panel.name, nameX, y, theme.accent, cells - (shut ? 2 : 0)) + (shut ? 2 : 0)
    surface.textRight(this.noRoom ? 'no room' : status, right - padding - 2 * cell, y, theme.dim, cells - taken - 1)
    surface.text('×', right - padding - cell, y, interaction.lit(this.#close) ? theme.error : theme.faint)
  }

  /** Paints the title under the pointer, and an outline in the corner that it would go to. */
  paintDrag(grip: Grip): void {
    const surface = this.#surface
    const { padding, title, line } = surface.metrics
    const { width } = grip.box
    const corner = this.#cornerAt(grip)
    const height = Math.min(
      title + (this.#panel.folded ? 0 : this.contentHeight + padding),
      surface.height - 2 * padding,
    )
    const slotX = corner.endsWith('left') ? padding : surface.width - padding - width
    surface.outline(
      slotX,
      corner.startsWith('top') ? padding : surface.height - padding - height,
      width,
      height,
      theme.accent,
    )
    const x = Math.round(grip.box.x + grip.x - grip.startX)
    const y = Math.round(grip.box.y + grip.y - grip.startY)
    surface.rect(x, y, width, title, theme.selection, 220)
    surface.text(this.#panel.name, x + padding, y + ((title - line) >> 1), theme.text, this.#panel.cells)
  }

  click(): void {
    if (this.noRoom) this.#actions.favour(this.#panel)
    else this.#actions.fold(this.#panel, !this.#panel.folded)
  }

  drag(grip: Grip): void {
    this.grip = grip
  }

  drop(grip: Grip | null): void {
    this.grip = null
    if (grip) this.#actions.move(this.#panel, this.#cornerAt(grip))
  }

  #cornerAt({ x, y }: Grip): Corner {
    const { width, height } = this.#surface
    return `${y < height / 2 ? 'top' : 'bottom'}-${x < width / 2 ? 'left' : 'right'}`
  }
}
