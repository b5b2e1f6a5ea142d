import { hunkAt, hunksOf, firstLineOf } from '../../../../console/editor/changes.ts'
import { editBreakpoint } from '../../../../console/editor/commands.ts'
import { breakpointsIn, stopLineIn } from '../../../../console/editor/debug-lines.ts'
import { diagnosticLine } from '../../../../console/editor/status.ts'
import { type Hunk, kindOf } from '../../../../console/editor/text/line-diff.ts'
import { breakpointText } from '../../../../console/verbs/debug-state.ts'
import type { Breakpoint } from '../../../../engine/debugger/line-debugger.ts'
import type { Target } from '../../../ui/hit-map.ts'
import { theme } from '../../../ui/theme.ts'
import type { Buttons } from './buttons.ts'
import { pointerEvent } from './code-pointer.ts'
import type { ViewContext } from './context.ts'
import type { Grid } from './grid.ts'
import { ARROW, DIAMOND, DISC, paintMark } from './marks.ts'
import { CHANGE_COLORS, STOP_COLORS } from './palette.ts'

export function breakpointKind({ problem, condition, fromHit }: Breakpoint): 'plain' | 'conditional' | 'inactive' {
  if (problem) return 'inactive'
  return condition || fromHit > 1 ? 'conditional' : 'plain'
}

/** Paints what lies left of the code, and the bands behind its lines. */
export class Gutter {
  readonly #context: ViewContext
  readonly #buttons: Buttons
  #markers: Target | null = null

  constructor(context: ViewContext, buttons: Buttons) {
    this.#context = context
    this.#buttons = buttons
  }

  /** The change whose marker is under the pointer. */
  hoveredHunk(grid: Grid): Hunk | undefined {
    const { interaction } = this.#context
    return this.#markers && interaction.hovered === this.#markers
      ? hunkAt(grid.tab, grid.lineAt(interaction.y))
      : undefined
  }

  paint(grid: Grid): void {
    const { surface, editor } = this.#context
    const { cell } = surface.metrics
    const caret = grid.tab.buffer.caretLine.number
    if (this.#context.hasKeys()) this.#paintBand(grid, caret, theme.text, 12)
    for (let line = grid.firstLine; line <= grid.lastLine; line++)
      surface.textRight(
        String(line),
        grid.codeX - 2 * cell,
        grid.yOf(line),
        line === caret ? theme.text : theme.faint,
        9,
      )
    this.#paintBreakpoints(grid)
    this.#paintStop(grid)
    const broken = diagnosticLine(grid.tab)
    this.#paintBand(grid, broken, theme.error, 50)
    if (grid.shows(broken)) surface.text('!', grid.codeX - 2 * cell, grid.yOf(broken), theme.error)
    if (editor.workspace.markers) this.#paintChanges(grid)
  }

  #paintBand(grid: Grid, line: number, rgb: number, alpha: number): void {
    const { surface } = this.#context
    if (grid.shows(line)) surface.rect(grid.area.x, grid.yOf(line), grid.area.width, surface.metrics.line, rgb, alpha)
  }

  #paintStop(grid: Grid): void {
    const { surface, editor } = this.#context
    const { cell, line, hairline } = surface.metrics
    const stop = stopLineIn(grid.tab, editor.session)
    if (stop?.state !== 'same' || !grid.shows(stop.line)) return
    const size = line - 6 * hairline
    this.#paintBand(grid, stop.line, STOP_COLORS[stop.kind], 50)
    paintMark(
      surface,
      ARROW,
      grid.codeX - Math.round(1.4 * cell),
      grid.yOf(stop.line) + ((line - size) >> 1),
      size,
      STOP_COLORS[stop.kind],
    )
  }

  #paintBreakpoints(grid: Grid): void {
    const { surface, editor, interaction } = this.#context
    const { line: height } = surface.metrics
    const { tab, area, gutterX, codeX } = grid
    const target = this.#buttons.target('gutter', ({ y }) => {
      if (!pointerEvent().shiftKey) return editor.toggleBreakpoint(tab, grid.lineAt(y))
      editBreakpoint(editor, tab, grid.lineAt(y))
      this.#context.takeKeys()
    })
    const width = codeX - area.x - (surface.metrics.cell >> 1)
    surface.hits.add(area.x, area.y, width, grid.yOf(grid.lastLine + 1) - area.y, target)
    const mark = (outline: typeof DISC, line: number, size: number, rgb: number): void => {
      const inset = surface.metrics.px((16 - size) / 2)
      paintMark(
        surface,
        outline,
        gutterX - surface.metrics.px(1) + inset,
        grid.yOf(line) + inset,
        height - 2 * inset,
        rgb,
      )
    }
    const hovered = grid.lineAt(interaction.y)
    if (editor.session && interaction.lit(target) && grid.shows(hovered)) mark(DISC, hovered, 8, theme.hover)
    for (const [line, breakpoint] of breakpointsIn(tab, editor.session)) {
      if (!grid.shows(line)) continue
      const kind = breakpointKind(breakpoint)
      if (kind === 'conditional') mark(DIAMOND, line, 12, theme.scopes.buffer)
      else mark(DISC, line, 10, kind === 'plain' ? theme.error : theme.dim)
      if (kind === 'inactive') mark(DISC, line, 6, theme.panel)
      if (kind !== 'plain')
        surface.hits.add(gutterX, grid.yOf(line), codeX - gutterX, height, { tip: breakpointText(breakpoint) })
    }
  }

  #paintChanges(grid: Grid): void {
    const { surface, editor } = this.#context
    const { line: height } = surface.metrics
    const { tab, area } = grid
    this.#markers = this.#buttons.target('markers', ({ y }) => {
      const hunk = hunkAt(tab, grid.lineAt(y)) ?? null
      editor.pinned = hunk === editor.pinned ? null : hunk
      editor.inBar = false
      this.#context.takeKeys()
    })
    for (const hunk of hunksOf(tab)) {
      const first = Math.max(grid.firstLine, firstLineOf(tab, hunk))
      const last = Math.min(grid.lastLine, Math.max(hunk.to, firstLineOf(tab, hunk)))
      if (first > last) continue
      const kind = kindOf(hunk)
      const top = grid.yOf(first)
      const tall = (last - first + 1) * height
      if (kind === 'deleted')
        paintMark(surface, ARROW, area.x, grid.yOf(hunk.from + 1) - (height >> 2), height >> 1, CHANGE_COLORS[kind])
      else surface.rect(area.x + surface.metrics.px(2), top, surface.metrics.px(3), tall, CHANGE_COLORS[kind])
      surface.hits.add(area.x, top, grid.gutterX - area.x, tall, this.#markers)
    }
  }
}
