import type { WindowState } from '../../../../console/editor/files/stored-tabs.ts'
import type { Tab } from '../../../../console/editor/files/tab.ts'
import { statusOf } from '../../../../console/editor/status.ts'
import { cellsOf, wrapText } from '../../../../console/text-cells.ts'
import { clip } from '../../../../engine/base/text.ts'
import type { FreeSpace } from '../../../ui/free-space.ts'
import type { Box } from '../../../ui/hit-map.ts'
import { theme } from '../../../ui/theme.ts'
import { BarView } from './bar-view.ts'
import { Buttons } from './buttons.ts'
import { CodePointer } from './code-pointer.ts'
import { CodeView } from './code-view.ts'
import type { ViewContext } from './context.ts'
import { Grid } from './grid.ts'
import { Gutter } from './gutter.ts'
import { paintTabs, paintTitle } from './header.ts'
import { STATUS_COLORS } from './palette.ts'
import { Placement } from './placement.ts'
import { changePopup, completionPopup, paintPopup, type Popup, valuePopup } from './popups.ts'
import { Scrollbar } from './scrollbar.ts'
import { placeText, transcript } from './transcript.ts'

const MAX_STATUS_ROWS = 4
/** The caret's place has this much room, so that its digits move nothing. */
const PLACE_CELLS = 9

/** Paints the editor: its title and tabs, the code, a bar if one is open, and the status row. */
export class WindowView {
  readonly #context: ViewContext
  readonly #placement: Placement
  readonly #buttons: Buttons
  readonly #gutter: Gutter
  readonly #code: CodeView
  readonly #pointer: CodePointer
  readonly #bar: BarView
  readonly #scrollbars: readonly [upright: Scrollbar, sideways: Scrollbar]

  constructor(context: ViewContext) {
    this.#context = context
    this.#placement = new Placement(context)
    this.#buttons = new Buttons(context)
    this.#gutter = new Gutter(context, this.#buttons)
    this.#code = new CodeView(context)
    this.#pointer = new CodePointer(context)
    this.#bar = new BarView(context, this.#buttons)
    this.#scrollbars = [new Scrollbar(context, 'top'), new Scrollbar(context, 'left')]
  }

  get size(): WindowState['size'] {
    return this.#placement.size
  }

  set size(size: WindowState['size']) {
    this.#placement.size = size
  }

  /** In device pixels. */
  get caretPoint(): { x: number; y: number } {
    const grid = this.#grid
    return grid?.pointOf(grid.tab.buffer.selection.head) ?? { x: 0, y: 0 }
  }

  describe(): { status: string; rows: string[] } {
    const grid = this.#grid
    return transcript(this.#context.editor, grid && this.#popup(grid))
  }

  paint(space: FreeSpace, box: Box): void {
    const context = this.#context
    const { surface, editor } = context
    const { title, padding } = surface.metrics
    Object.assign(box, this.#placement.claim(space))
    const { x, y, width, height } = box
    surface.rect(x, y, width, height, theme.panel, theme.panelAlpha)
    surface.plates.add(x, y, width, height)
    surface.hits.add(
      x,
      y,
      width,
      height,
      this.#buttons.target('window', () => context.takeKeys()),
    )
    paintTitle(context, this.#buttons, box)
    if (height === title) return

    paintTabs(context, this.#buttons, { x, y: y + title, width, height: title })
    const { tab, bar } = editor
    const status = this.#statusRows(width)
    const statusTop = y + height - title - (status.length - 1) * surface.metrics.line
    const barTop = statusTop - (bar ? this.#bar.height(bar) : 0)
    const top = y + 2 * title + (padding >> 1)
    const area = { x, y: top, width, height: barTop - top - (padding >> 1) }
    if (tab) this.#paintCode(tab, area)
    if (bar) {
      this.#bar.paintList(bar, { ...area, height: barTop - top })
      this.#bar.paint(bar, { x, y: barTop, width, height: statusTop - barTop })
    }
    this.#paintStatus(status, { x, y: statusTop, width, height: y + height - statusTop })
    this.#placement.paintGrip(box)
    if (context.hasKeys()) surface.outline(x, y, width, height, theme.accent)
  }

  /** Of the last paint, if its tab is still the one shown. */
  get #grid(): Grid | null {
    const { grid } = this.#pointer
    return grid?.tab === this.#context.editor.tab ? grid : null
  }

  #paintCode(tab: Tab, area: Box): void {
    const { surface } = this.#context
    const grid = new Grid(tab, area, surface.metrics)
    const [upright, sideways] = this.#scrollbars
    this.#pointer.grid = grid
    surface.hits.add(area.x, area.y, area.width, area.height, this.#pointer)
    this.#gutter.paint(grid)
    this.#code.paint(grid)
    upright.paint(grid, tab.viewport.rows, tab.buffer.doc.lines)
    sideways.paint(grid, grid.columns, tab.viewport.width(tab.buffer))
    const popup = this.#popup(grid)
    if (popup) paintPopup(this.#context, this.#buttons, grid, popup)
    this.#pointer.dragOn()
  }

  #popup(grid: Grid): Popup | null {
    const { editor, interaction } = this.#context
    const { completion, pinned } = editor
    if (completion && this.#context.hasKeys() && !editor.activeBar) return completionPopup(editor, grid, completion)
    const hunk = pinned ?? this.#gutter.hoveredHunk(grid)
    if (hunk) return changePopup(grid, hunk, hunk === pinned)
    const hovers = interaction.hovered === this.#pointer && !interaction.dragging && this.#pointer.moved
    return hovers ? valuePopup(editor, grid, interaction.x, interaction.y) : null
  }

  #statusRows(width: number): string[] {
    const { surface, editor } = this.#context
    const cells = Math.max(
      8,
      Math.floor((width - 3 * surface.metrics.padding) / surface.metrics.cell) - PLACE_CELLS - 1,
    )
    const rows = wrapText(clip(statusOf(editor).text, 1000), cells)
    if (rows.length > MAX_STATUS_ROWS) rows[MAX_STATUS_ROWS - 1] = `${clip(rows[MAX_STATUS_ROWS - 1], cells - 1)}…`
    return rows.slice(0, MAX_STATUS_ROWS)
  }

  #paintStatus(rows: readonly string[], { x, y, width, height }: Box): void {
    const { surface, editor } = this.#context
    const { title, line, padding, cell } = surface.metrics
    const top = y + ((title - line) >> 1)
    const cells = Math.floor((width - 3 * padding) / cell)
    const color = STATUS_COLORS[statusOf(editor).level]
    const place = editor.tab ? placeText(editor.tab) : ''
    const room = cells - cellsOf(rows.at(-1)!) - 1
    surface.rect(x, y, width, height, theme.raised)
    rows.forEach((row, i) => surface.text(row, x + padding, top + i * line, color))
    surface.textRight(
      place.length > room ? place.split(' ').at(-1)! : place,
      x + width - 2 * padding,
      top + (rows.length - 1) * line,
      theme.dim,
      room,
    )
    if (rows[0] !== '') return
    const hint = this.#context.hasKeys()
      ? 'Escape gives the keys back'
      : 'To type, click the code or press Ctrl/Cmd+Alt+E'
    surface.text(hint, x + padding, top, theme.faint, cells - place.length - 1)
  }
}
