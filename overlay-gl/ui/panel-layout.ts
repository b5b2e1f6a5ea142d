import { errorText } from '../../engine/diagnostics/describe.ts'
import type { FreeSpace } from './free-space.ts'
import type { Panel } from './panel-registry.ts'
import { PanelUi } from './panel-ui.ts'
import { RowCursor } from './row-cursor.ts'
import { textRow } from './rows.ts'
import type { Surface } from './surface.ts'
import { theme } from './theme.ts'

/** Twice a second is as fast as digits can be read. */
const REFRESH_MS = 500

/** Runs the panels and stacks them from the corners. One that does not fit folds to its title. */
export class PanelLayout {
  /** True while a panel's function runs. */
  running = false
  /** Panels that had no room even for a title in the last paint. */
  leftOut = 0
  readonly #surface: Surface
  readonly #cursor: RowCursor
  readonly #ui: PanelUi
  #nowMs = 0
  #changedMs = 0
  /** Whether a panel has refreshed by the clock in this paint. They take turns, so that no frame pays for all. */
  #turnTaken = false

  constructor(surface: Surface, masked: boolean) {
    this.#surface = surface
    this.#cursor = new RowCursor(surface, masked)
    this.#ui = new PanelUi(this.#cursor)
  }

  /** Has every panel refresh when it next runs. */
  refreshAll(): void {
    this.#changedMs = performance.now()
  }

  paint(panels: readonly Panel[], space: FreeSpace): void {
    const { title, padding } = this.#surface.metrics
    this.leftOut = 0
    this.#nowMs = performance.now()
    this.#turnTaken = false
    for (let i = 0; i < panels.length; i++) {
      if (!panels[i].switch.on) continue
      const left = this.#left(panels[i])
      const right = left + this.#width(panels[i])
      // The panels still to come in this column are owed a title each.
      let owed = 0
      for (let n = i + 1; n < panels.length; n++) {
        const other = this.#left(panels[n])
        if (panels[n].switch.on && other < right && other + this.#width(panels[n]) > left) owed += title + padding
      }
      this.#paintPanel(panels[i], left, right, space, owed)
    }
  }

  /** A panel's rows as text, its title first. Nothing is painted. */
  read(panel: Panel): string[] {
    const cursor = this.#cursor
    const rows: string[] = (cursor.transcript = [])
    cursor.begin(panel.memory, 0, 1, panel.cells, 0)
    this.#run(panel)
    cursor.transcript = null
    return [`${panel.name} ${cursor.status}`.trim(), ...rows]
  }

  #cells(panel: Panel): number {
    const { width, metrics } = this.#surface
    return Math.max(1, Math.min(panel.cells, Math.floor((width - 4 * metrics.padding) / metrics.cell)))
  }

  #width(panel: Panel): number {
    const { cell, padding } = this.#surface.metrics
    return this.#cells(panel) * cell + 2 * padding
  }

  #left(panel: Panel): number {
    const { width, metrics } = this.#surface
    return panel.corner === 'top-left' || panel.corner === 'bottom-left'
      ? metrics.padding
      : width - metrics.padding - this.#width(panel)
  }

  #paintPanel(panel: Panel, left: number, right: number, space: FreeSpace, owed: number): void {
    const surface = this.#surface
    const cursor = this.#cursor
    const { quads, metrics } = surface
    const { title, padding, line } = metrics
    const inset = padding >> 1
    space.measure(left, right)
    const { top, bottom } = space
    const first = quads.count

    surface.rect(left, top, right - left, title, theme.panel, theme.panelAlpha)
    const bodyStart = quads.count
    cursor.begin(panel.memory, left + padding, top + title + inset, this.#cells(panel), bottom - owed - inset)
    this.#run(panel)
    if (top + title > bottom) {
      quads.count = first
      this.leftOut++
      return
    }
    const folded = cursor.y + inset > bottom - owed
    const height = folded || cursor.y === top + title + inset ? title : cursor.y + inset - top
    if (folded) quads.count = bodyStart
    quads.setHeight(first, height)

    const textY = top + ((title - line) >> 1)
    surface.rect(left, top, right - left, title, theme.raised)
    const taken = surface.text(panel.name, left + padding, textY, theme.accent, cursor.cells)
    surface.textRight(folded ? 'no room' : cursor.status, right - padding, textY, theme.dim, cursor.cells - taken - 1)

    const fromTop = panel.corner === 'top-left' || panel.corner === 'top-right'
    if (!fromTop) quads.shift(first, bottom - height - top)
    space.claim(left, right, fromTop ? top + height + padding : bottom - height - padding, fromTop)
  }

  #due({ memory }: Panel): boolean {
    const ageMs = this.#nowMs - memory.refreshedMs
    if (memory.refreshedMs > this.#changedMs && ageMs < (this.#turnTaken ? 1.5 : 1) * REFRESH_MS) return false
    memory.refreshedMs = this.#nowMs
    return (this.#turnTaken = true)
  }

  #run(panel: Panel): void {
    const cursor = this.#cursor
    const { quads } = this.#surface
    const { y } = cursor
    const { count } = quads
    cursor.refresh = cursor.masked || cursor.transcript !== null || this.#due(panel)
    this.running = true
    try {
      const result: unknown = panel.build(this.#ui)
      if (result instanceof Promise) {
        result.catch(() => {})
        throw new Error('a panel runs inside a frame, so its function cannot be async')
      }
    } catch (error) {
      quads.count = count
      cursor.y = y
      cursor.status = 'threw'
      if (cursor.transcript) cursor.transcript.length = 0
      textRow(cursor, errorText(error), theme.error)
    } finally {
      this.running = false
    }
  }
}
