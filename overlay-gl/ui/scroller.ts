import type { Grip, Target } from './hit-map.ts'
import type { Surface } from './surface.ts'
import { theme } from './theme.ts'

/** How far some content is scrolled, in device pixels. The wheel, a finger and its bar all move it. */
export class Scroller implements Target {
  offset = 0
  #most = 0

  readonly #bar: Target = {
    drags: 'always',
    keepsFocus: true,
    click: (grip) => this.#jump(grip),
    drag: (grip) => this.#jump(grip),
  }

  /** Sets how much of the content is out of sight. */
  fit(hidden: number): void {
    this.#most = Math.max(0, hidden)
    this.scroll(0)
  }

  scroll(pixels: number): boolean {
    this.offset = Math.max(0, Math.min(this.#most, this.offset + pixels))
    return this.#most > 0
  }

  /** Scrolls no further than it takes to bring a range of the content into a window of this height. */
  reveal(top: number, bottom: number, height: number): void {
    this.scroll(Math.min(top, Math.max(this.offset, bottom - height)) - this.offset)
  }

  /** Paints the bar in the padding that ends at `right`. */
  paintBar(surface: Surface, right: number, top: number, height: number): void {
    if (this.#most === 0) return
    const { metrics } = surface
    const thumb = Math.min(height, Math.max(metrics.line, Math.round((height * height) / (height + this.#most))))
    const y = top + Math.round(((height - thumb) * this.offset) / this.#most)
    surface.rect(right - metrics.px(5), y, metrics.px(3), thumb, theme.faint)
    surface.hits.add(right - metrics.padding, top, metrics.padding, height, this.#bar)
  }

  #jump({ y, box }: Grip): void {
    this.offset = 0
    this.scroll((this.#most * (y - box.y)) / (box.height - 1))
  }
}
