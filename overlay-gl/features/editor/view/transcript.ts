// What the editor shows, as the rows of text that `hud.read` gives.
import type { Bar } from '../../../../console/editor/bar.ts'
import { hunkAt } from '../../../../console/editor/changes.ts'
import { breakpointsIn, stopLineIn } from '../../../../console/editor/debug-lines.ts'
import type { Editor } from '../../../../console/editor/editor.ts'
import type { Tab } from '../../../../console/editor/files/tab.ts'
import { diagnosticLine, statusOf } from '../../../../console/editor/status.ts'
import { offsetAt } from '../../../../console/editor/text/columns.ts'
import { kindOf } from '../../../../console/editor/text/line-diff.ts'
import { countText } from '../../../../engine/base/text.ts'
import { MAX_LIST_ROWS } from './bar-view.ts'
import { breakpointKind } from './gutter.ts'
import { tabName } from './header.ts'
import type { Popup } from './popups.ts'

const CHANGES = { added: '+', modified: '~', deleted: '-' }
const BREAKPOINTS = { plain: '●', conditional: '◆', inactive: '○' }

/** The caret's line and column, and how much is selected. */
export function placeText({ buffer }: Tab): string {
  const { caretLine, selection, from, to } = buffer
  const place = `${caretLine.number}:${selection.head - caretLine.from + 1}`
  return from < to ? `${countText(to - from)} selected  ${place}` : place
}

function codeRows({ session, workspace }: Editor, tab: Tab): string[] {
  const { buffer, viewport } = tab
  viewport.fit(buffer)
  const { firstLine, firstColumn, rows, columns } = viewport
  const breakpoints = breakpointsIn(tab, session)
  const stop = stopLineIn(tab, session)
  return Array.from({ length: Math.min(rows, buffer.doc.lines - firstLine + 1) }, (_, i) => {
    const { text, number } = buffer.doc.line(firstLine + i)
    const hunk = workspace.markers ? hunkAt(tab, number) : undefined
    const breakpoint = breakpoints.get(number)
    const marks = [
      hunk && CHANGES[kindOf(hunk)],
      breakpoint && BREAKPOINTS[breakpointKind(breakpoint)],
      number,
      number === diagnosticLine(tab) && '!',
      stop?.state === 'same' && number === stop.line && '→',
    ]
    const shown = text.slice(offsetAt(text, firstColumn, true), offsetAt(text, firstColumn + columns, true))
    return `${marks.filter(Boolean).join('')} ${shown}`.trimEnd()
  })
}

function barRows({ list, fields, text = '', buttons }: Bar): string[] {
  const first = Math.max(0, (list?.chosen ?? 0) - MAX_LIST_ROWS + 1)
  const listed = list?.rows.slice(first, first + MAX_LIST_ROWS) ?? []
  return [
    ...listed.map((row, i) => `${first + i === list?.chosen ? '>' : ' '} ${row}`),
    ...fields.map((field) => `${field.label}: ${field.text}`),
    [text, ...buttons.map(({ label }) => `[${label}]`)].join(' '),
  ]
}

function popupRows({ rows, pinned }: Popup): string[] {
  const texts = rows.map(({ text, aside, chosen }) => `${chosen ? '>' : '|'} ${text}  ${aside ?? ''}`.trimEnd())
  return pinned ? [...texts, '| [revert]'] : texts
}

export function transcript(editor: Editor, popup: Popup | null): { status: string; rows: string[] } {
  const { tab, bar } = editor
  const { tabs } = editor.workspace
  const names = tabs.map((each) => tabName(each, tabs) + (each.dirty ? '*' : ''))
  const rows = [
    names.map((name, i) => (tabs[i] === tab ? `[${name}]` : name)).join(' '),
    ...(tab ? codeRows(editor, tab) : []),
    ...(popup ? popupRows(popup) : []),
    ...(bar ? barRows(bar) : []),
    statusOf(editor).text,
  ]
  return { status: tab ? `${tab.path} ${placeText(tab)}` : '', rows: rows.filter(Boolean) }
}
