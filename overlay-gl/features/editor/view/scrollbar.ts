import type { Grip, Target } from '../../../ui/hit-map.ts'
import { theme } from '../../../ui/theme.ts'
import type { ViewContext } from './context.ts'
import type { Grid } from './grid.ts'

/** The bar at the right of the code, or the one under it. A drag keeps the thumb where it was taken hold of. */
export class Scrollbar implements Target {
  readonly drags = 'always'
  readonly keepsFocus = true
  readonly #context: ViewContext
  readonly #offset: 'top' | 'left'
  /** Of the last paint, in pixels along the bar, but `hidden` in lines or columns. */
  #thumb = { start: 0, length: 0, travel: 0, hidden: 0 }
  #held: { grip: Grip; at: number } | null = null

  constructor(context: ViewContext, offset: 'top' | 'left') {
    this.#context = context
    this.#offset = offset
  }

  /** `shown` of `total` lines or columns are in sight. */
  paint({ tab, area, codeX }: Grid, shown: number, total: number): void {
    if (total <= shown) return
    const { surface, interaction } = this.#context
    const { padding, line } = surface.metrics
    const upright = this.#offset === 'top'
    const right = area.x + area.width - padding
    const track = upright ? area.height : right - codeX
    const length = Math.min(track, Math.max(line, Math.round((track * shown) / total)))
    const hidden = total - shown
    const start = Math.round(((track - length) * Math.min(hidden, tab.viewport[this.#offset])) / hidden)
    const rgb = interaction.lit(this) ? theme.dim : theme.faint
    const thick = surface.metrics.px(3)
    this.#thumb = { start, length, travel: track - length, hidden }
    if (upright) {
      surface.rect(right + thick, area.y + start, thick, length, rgb)
      surface.hits.add(right, area.y, padding, track, this)
    } else {
      surface.rect(codeX + start, area.y + area.height, length, thick, rgb)
      surface.hits.add(codeX, area.y + area.height - thick, track, 2 * thick, this)
    }
  }

  click(grip: Grip): void {
    this.drag(grip)
  }

  drag(grip: Grip): void {
    const { editor } = this.#context
    const { start, length, travel, hidden } = this.#thumb
    const { box, x, y, startX, startY } = grip
    const [pressed, now] = this.#offset === 'top' ? [startY - box.y, y - box.y] : [startX - box.x, x - box.x]
    const onThumb = pressed >= start && pressed < start + length
    if (this.#held?.grip !== grip) this.#held = { grip, at: onThumb ? pressed - start : length / 2 }
    const share = Math.max(0, Math.min(1, (now - this.#held.at) / Math.max(1, travel)))
    if (editor.tab) editor.tab.viewport[this.#offset] = share * hidden
    editor.changed()
  }
}
