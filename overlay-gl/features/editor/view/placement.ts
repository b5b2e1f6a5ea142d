import type { WindowState } from '../../../../console/editor/files/stored-tabs.ts'
import type { FreeSpace } from '../../../ui/free-space.ts'
import type { Box, Grip, Target } from '../../../ui/hit-map.ts'
import { theme } from '../../../ui/theme.ts'
import type { ViewContext } from './context.ts'

/** The inner width of the debugger panel, which stays free at the right. */
const PANEL_CELLS = 44
const MIN_CELLS = 44
const USUAL_CELLS = 108
const USUAL_HEIGHT_SHARE = 2 / 3
/** In title bars: the title, the tabs, a bar, the status row, and a few lines of code. */
const MIN_TITLES = 8

/** Decides where the editor lies. A drag on its lower right corner sets its size. */
export class Placement implements Target {
  readonly drags = 'always'
  readonly keepsFocus = true
  size: WindowState['size'] = null
  readonly #context: ViewContext
  #box: Box = { x: 0, y: 0, width: 0, height: 0 }
  #resized: { grip: Grip; from: Box } | null = null

  constructor(context: ViewContext) {
    this.#context = context
  }

  /** With too little room, or when it is folded, the box is one title bar high. */
  claim(space: FreeSpace): Box {
    const { surface, panel } = this.#context
    const { cell, padding, title } = surface.metrics
    const whole = surface.width - 2 * padding
    const beside = whole - PANEL_CELLS * cell - 3 * padding
    // On a narrow canvas the debugger panel goes under it.
    const narrow = beside < MIN_CELLS * cell
    const usual = narrow ? whole : Math.min(beside, USUAL_CELLS * cell)
    const width = Math.min(
      whole,
      Math.max(MIN_CELLS * cell, Math.round(this.size ? this.size[0] * surface.width : usual)),
    )
    const x = panel.corner.endsWith('left') ? padding : surface.width - padding - width
    space.measure(x, x + width)

    // One title bar stays free, so that a panel under it folds and is not left out.
    const room = space.bottom - space.top - title - padding
    const share = this.size?.[1] ?? (narrow ? 0.5 : USUAL_HEIGHT_SHARE)
    const wanted = Math.min(room, Math.max(MIN_TITLES * title, Math.round(share * surface.height)))
    const height = panel.folded || room < (MIN_TITLES - 2) * title ? title : wanted
    const fromTop = panel.corner.startsWith('top')
    const y = fromTop ? space.top : space.bottom - height
    space.claim(x, x + width, fromTop ? y + height + padding : y - padding, fromTop)
    this.#box = { x, y, width, height }
    return this.#box
  }

  paintGrip({ x, y, width, height }: Box): void {
    const { surface, interaction } = this.#context
    const { padding } = surface.metrics
    const dot = surface.metrics.px(2)
    const rgb = interaction.lit(this) ? theme.text : theme.faint
    for (const [across, up] of [
      [2, 2],
      [4, 2],
      [2, 4],
    ])
      surface.rect(x + width - across * dot - dot, y + height - up * dot - dot, dot, dot, rgb)
    surface.hits.add(x + width - 2 * padding, y + height - 2 * padding, 2 * padding, 2 * padding, this)
  }

  drag(grip: Grip): void {
    const { surface, editor } = this.#context
    if (this.#resized?.grip !== grip) this.#resized = { grip, from: this.#box }
    const { width, height } = this.#resized.from
    this.size = [(width + grip.x - grip.startX) / surface.width, (height + grip.y - grip.startY) / surface.height]
    editor.changed()
  }
}
