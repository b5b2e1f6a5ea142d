import { FreeSpace } from '../free-space.ts'
import { type ChromeActions, PanelChrome } from './panel-chrome.ts'
import type { Panel } from './panel-registry.ts'
import type { PanelRunner } from './panel-runner.ts'
import type { Surface } from '../surface.ts'
import { theme } from '../theme.ts'

/** With less room than this many rows, a panel folds and does not scroll. */
const LEAST_ROWS = 4

/**
 * Stacks the panels from the corners. One that does not fit folds to its title, or scrolls if it has widgets or was
 * asked for.
 */
export class PanelLayout {
  /** Panels that had no room even for a title in the last paint. */
  leftOut = 0
  /** Whether a widget took input in the last paint, so that the game may have changed. */
  acted = false
  /** The panel that the others in its column make room for. */
  favoured: Panel | null = null
  /** Where the last panel was painted. */
  readonly lastBox = { x: 0, y: 0, width: 0, height: 0 }
  readonly #surface: Surface
  readonly #runner: PanelRunner
  readonly #actions: ChromeActions
  readonly #chromes = new WeakMap<Panel, PanelChrome>()
  #dragged: PanelChrome | null = null

  constructor(runner: PanelRunner, actions: Omit<ChromeActions, 'favour'>) {
    this.#surface = runner.cursor.surface
    this.#runner = runner
    this.#actions = {
      ...actions,
      favour: (panel) => {
        this.favoured = panel
      },
    }
  }

  paint(panels: readonly Panel[], space: FreeSpace, pixelRatio = 1): void {
    const { title, padding } = this.#surface.metrics
    this.leftOut = 0
    this.acted = false
    this.#dragged = null
    this.#runner.beginPaint()
    let floating: Panel | null = null
    for (let i = 0; i < panels.length; i++) {
      if (!panels[i].switch.on) continue
      if (panels[i].paint) {
        panels[i].paint!(space, this.lastBox)
        continue
      }
      if (panels[i].place?.()) {
        floating = panels[i]
        continue
      }
      const left = this.#left(panels[i])
      const right = left + this.#width(panels[i])
      // Reserve room for the title of each later panel in this column, and for the rows of the favoured one.
      let reserved = 0
      for (let n = i + 1; n < panels.length; n++) {
        const panel = panels[n]
        if (
          !panel.switch.on ||
          panel.place?.() ||
          this.#left(panel) >= right ||
          this.#left(panel) + this.#width(panel) <= left
        )
          continue
        reserved += title + padding
        if (panel === this.favoured && !panel.folded) reserved += this.#chrome(panel).contentHeight + padding
      }
      this.#paintPanel(panels[i], left, right, space, reserved)
    }
    if (floating) this.#paintFloating(floating, pixelRatio)
  }

  /** Paints a title that is being dragged. Call it last, since it lies over everything. */
  paintDrag(): void {
    if (this.#dragged?.grip) this.#dragged.paintDrag(this.#dragged.grip)
  }

  /** Keeps a floating panel inside the canvas using its last height, so a change of height takes one more paint. */
  #paintFloating(panel: Panel, pixelRatio: number): void {
    const { width, height, metrics } = this.#surface
    const { x, y } = panel.place!()!
    const chrome = this.#chrome(panel)
    const { contentHeight } = chrome
    const within = (at: number, room: number): number => Math.round(Math.max(0, Math.min(at * pixelRatio, room)))
    const left = within(x, width - this.#width(panel))
    const space = new FreeSpace()
    space.begin(within(y, height - metrics.title - metrics.padding - contentHeight), height)
    panel.corner = 'top-left'
    panel.folded = false
    this.#paintPanel(panel, left, left + this.#width(panel), space, 0)
    this.acted ||= chrome.contentHeight !== contentHeight
  }

  #chrome(panel: Panel): PanelChrome {
    let chrome = this.#chromes.get(panel)
    if (!chrome) {
      chrome = new PanelChrome(panel, this.#surface, this.#actions)
      this.#chromes.set(panel, chrome)
    }
    return chrome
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

  #paintPanel(panel: Panel, left: number, right: number, space: FreeSpace, reserved: number): void {
    const surface = this.#surface
    const { cursor } = this.#runner
    const { quads, hits, metrics } = surface
    const { title, padding, line } = metrics
    const chrome = this.#chrome(panel)
    const { scroller } = chrome
    const inset = padding >> 1
    space.measure(left, right)
    const { top, bottom } = space
    const bodyTop = top + title + inset
    const room = panel.folded ? 0 : Math.max(0, bottom - reserved - inset - bodyTop)
    const { focus } = cursor.interaction
    const firstStop = focus.stopCount
    // A list's first item lies a row under its label.
    if (focus.revealing && focus.widget?.root === panel.memory.widgets)
      scroller.reveal(focus.widget.top, focus.widget.top + 2 * title, room)
    const scroll = Math.round(scroller.offset)
    const first = quads.count
    const firstHit = hits.count

    surface.rect(left, top, right - left, title, theme.panel, theme.panelAlpha)
    hits.add(left, top, right - left, bottom - top, scroller)
    const bodyStart = quads.count
    cursor.begin(
      panel.memory,
      left + padding,
      bodyTop,
      this.#cells(panel),
      room > 0 ? bodyTop + room : -Infinity,
      scroll,
    )
    this.#runner.run(panel)
    this.acted ||= cursor.acted
    if (top + title > bottom) {
      quads.count = first
      hits.count = firstHit
      focus.stopCount = firstStop
      this.leftOut++
      return
    }

    const content = cursor.y + scroll - bodyTop
    chrome.contentHeight = content
    const mayScroll = (cursor.hasWidgets || panel === this.favoured) && room >= LEAST_ROWS * line
    let shown = content
    if (content > room) shown = mayScroll ? room : 0
    const height = shown === 0 ? title : title + shown + 2 * inset
    chrome.noRoom = shown === 0 && content > 0 && !panel.folded
    if (shown === 0) focus.stopCount = firstStop
    scroller.fit(shown && content - shown)
    // The content shrank and moved the scroll offset, so this paint is out of date and another is needed.
    if (Math.round(scroller.offset) !== scroll) this.acted = true
    if (shown < content || scroll > 0) {
      quads.clip(bodyStart, bodyTop, bodyTop + shown)
      hits.place(firstHit + 1, bodyTop, bodyTop + shown, 0)
      scroller.paintBar(surface, right, bodyTop, shown)
    }
    quads.setHeight(first, height)
    chrome.paintTitle(left, right, top, cursor)
    if (chrome.grip) this.#dragged = chrome

    const fromTop = panel.corner === 'top-left' || panel.corner === 'top-right'
    const dy = fromTop ? 0 : bottom - height - top
    const { lastBox } = this
    lastBox.x = left
    lastBox.y = top + dy
    lastBox.width = right - left
    lastBox.height = height
    surface.plates.add(left, top + dy, right - left, height)
    if (dy !== 0) quads.shift(first, dy)
    hits.place(firstHit, top, top + height, dy)
    space.claim(left, right, fromTop ? top + height + padding : bottom - height - padding, fromTop)
  }
}
