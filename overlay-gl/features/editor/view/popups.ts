// What floats over the code: the completions, a change's old text, and a variable's value.
import { firstLineOf, oldLinesOf } from '../../../../console/editor/changes.ts'
import { revertChange } from '../../../../console/editor/commands.ts'
import type { Completion } from '../../../../console/editor/completion.ts'
import { localsAt, valueAt } from '../../../../console/editor/debug-lines.ts'
import type { Editor } from '../../../../console/editor/editor.ts'
import { TAB_CELLS } from '../../../../console/editor/text/columns.ts'
import { type Hunk, kindOf } from '../../../../console/editor/text/line-diff.ts'
import { cellsOf } from '../../../../console/text-cells.ts'
import { clip, countText, plural } from '../../../../engine/base/text.ts'
import type { Local } from '../../../../engine/debugger/line-debugger.ts'
import type { Box } from '../../../ui/hit-map.ts'
import { theme } from '../../../ui/theme.ts'
import type { Buttons } from './buttons.ts'
import type { ViewContext } from './context.ts'
import type { Grid } from './grid.ts'

const MAX_OLD_LINES = 20
const MAX_CHOICES = 8
const MAX_FIELDS = 8
const MAX_CELLS = 60

interface Row {
  readonly text: string
  /** Shown dim, at the right. */
  readonly aside?: string
  readonly chosen?: boolean
  /** An old line of code. */
  readonly removed?: boolean
  press?(): unknown
}

export interface Popup {
  readonly kind: 'completion' | 'change' | 'value'
  /** It lies under the last of these lines, or else over the first. */
  readonly lines: readonly [first: number, last: number]
  /** Where its text starts. */
  readonly x: number
  readonly rows: readonly Row[]
  /** For a change that is pinned. */
  readonly pinned?: Hunk
}

export function completionPopup(editor: Editor, grid: Grid, completion: Completion): Popup | null {
  const point = grid.pointOf(completion.from)
  const { number } = grid.tab.buffer.caretLine
  const first = Math.max(0, completion.chosen - MAX_CHOICES + 1)
  const rows = completion.choices.slice(first, first + MAX_CHOICES).map(({ word, value }, i) => ({
    text: word,
    aside: clip(value, 30),
    chosen: first + i === completion.chosen,
    press: () => editor.accept({ ...completion, chosen: first + i }),
  }))
  return point && { kind: 'completion', lines: [number, number], x: point.x, rows }
}

export function changePopup({ tab, codeX, firstLine, lastLine }: Grid, hunk: Hunk, pinned: boolean): Popup | null {
  const first = Math.max(firstLine, firstLineOf(tab, hunk))
  const last = Math.min(lastLine, Math.max(hunk.to, firstLineOf(tab, hunk)))
  if (first > last) return null
  const old = oldLinesOf(tab, hunk)
  // The title, and the count of the rest, must fit too.
  const most = Math.max(1, Math.min(MAX_OLD_LINES, tab.viewport.rows - 3))
  const title = {
    added: `${plural(hunk.to - hunk.from, 'line')} added`,
    modified: `was ${plural(old.length, 'line')}`,
    deleted: `${plural(old.length, 'line')} deleted`,
  }[kindOf(hunk)]
  const rows: Row[] = [
    { text: title, aside: pinned ? '' : 'click to pin' },
    ...old
      .slice(0, most)
      .map((line) => ({ text: clip(line, 400).replaceAll('\t', ' '.repeat(TAB_CELLS)), removed: true })),
    ...(old.length > most ? [{ text: `… ${countText(old.length - most)} more` }] : []),
  ]
  return { kind: 'change', lines: [first, last], x: codeX, rows, pinned: pinned ? hunk : undefined }
}

export function valuePopup({ session }: Editor, grid: Grid, x: number, y: number): Popup | null {
  const at = grid.placeAt(x, y, true)
  const line = grid.lineAt(y)
  const found = grid.shows(line) && x >= grid.codeX && valueAt(grid.tab, session, at)
  if (!found) return null
  const row = (name: string, { text, now }: Local): Row => ({ text: `${name}: ${text}`, aside: now ? 'now' : '' })
  const fields = localsAt(session, found.path)
  const rows = [
    row(found.path.join('.'), found.local),
    ...fields.slice(0, MAX_FIELDS).map((field) => row(`  ${field.name}`, field)),
    ...(fields.length > MAX_FIELDS ? [{ text: '  …' }] : []),
  ]
  return { kind: 'value', lines: [line, line], x: grid.pointOf(at)?.x ?? grid.codeX, rows }
}

/** Inside the code's area, and clear of its own lines where there is room. */
function place({ surface }: ViewContext, grid: Grid, { kind, lines, x, rows }: Popup, height: number): Box {
  const { cell, padding } = surface.metrics
  const { area } = grid
  const right = area.x + area.width - padding
  const widest = Math.max(...rows.map(({ text, aside }) => cellsOf(text) + (aside ? cellsOf(aside) + 2 : 0)))
  const wanted = kind === 'change' ? right - x + padding : Math.min(MAX_CELLS, widest) * cell + 2 * padding
  const width = Math.min(wanted, area.width - padding)
  const below = grid.yOf(lines[1] + 1)
  const above = grid.yOf(lines[0]) - height
  const lowest = area.y + area.height - height
  const y = below > lowest && above >= area.y ? above : Math.max(area.y, Math.min(below, lowest))
  return { x: Math.min(x - padding, right - width), y, width, height }
}

export function paintPopup(context: ViewContext, buttons: Buttons, grid: Grid, popup: Popup): void {
  const { surface, editor } = context
  const { cell, line, padding, title } = surface.metrics
  const { rows, pinned } = popup
  const inset = padding >> 1
  // A change's first row is as high as its buttons, pinned or not, so that pinning moves nothing.
  const extra = popup.kind === 'change' ? title - line : 0
  const { x, y, width, height } = place(context, grid, popup, rows.length * line + extra + 2 * inset)
  const cells = Math.floor((width - 2 * padding) / cell)
  surface.rect(x, y, width, height, theme.raised)
  if (pinned)
    surface.hits.add(
      x,
      y,
      width,
      height,
      buttons.target('popup', () => {}),
    )
  rows.forEach((row, i) => {
    const top = y + inset + i * line + (i > 0 ? extra : extra >> 1)
    if (row.chosen) surface.rect(x, top, width, line, theme.selection)
    if (row.removed) surface.rect(x, top, width, line, theme.error, 40)
    const asideCells = surface.textRight(row.aside ?? '', x + width - padding, top, theme.dim, cells >> 1)
    const dim = popup.kind === 'change' && !row.removed
    surface.text(row.text, x + padding, top, dim ? theme.dim : theme.text, cells - (asideCells && asideCells + 1))
    if (row.press)
      surface.hits.add(
        x,
        top,
        width,
        line,
        buttons.target(`choice ${i}`, () => row.press?.()),
      )
  })
  surface.outline(x, y, width, height, theme.faint)
  if (!pinned) return
  const closeX = x + width - inset - buttons.width('×')
  const revert = { label: 'revert', tip: "Put back the text of git's index. Ctrl/Cmd+Alt+Z" }
  buttons.paint('revert', revert, closeX - buttons.width('revert'), y + inset, () =>
    revertChange(editor, grid.tab, pinned),
  )
  buttons.paint('unpin', { label: '×' }, closeX, y + inset, () => {
    editor.pinned = null
  })
}
