// What the editor's keys and buttons do to the open file.
import { breakpointBar, findBar, openBar } from './bars.ts'
import { firstLineOf, hunkAt, nextHunk, revertHunk, whyNoMarkers } from './changes.ts'
import type { Editor } from './editor.ts'
import type { Tab } from './files/tab.ts'
import type { Direction } from './text/motions.ts'
import { wholeLine } from './text/motions.ts'

export const pickFile = (editor: Editor, typed = ''): void => editor.openBar(openBar(editor, typed))

export const find = (editor: Editor, tab: Tab, field = 0): void => editor.openBar(findBar(editor, tab, field))

export const editBreakpoint = (editor: Editor, tab: Tab, line = tab.buffer.caretLine.number): void =>
  editor.openBar(breakpointBar(editor, tab, line))

export function switchTab({ workspace }: Editor, tab: Tab, by: Direction): void {
  const { tabs } = workspace
  workspace.active = tabs.at((tabs.indexOf(tab) + by) % tabs.length)!
}

export function toggleMarkers(editor: Editor, tab: Tab): void {
  const { workspace } = editor
  workspace.markers = !workspace.markers
  editor.pinned = null
  editor.say(workspace.markers ? whyNoMarkers(tab) || 'changes are marked' : 'changes are not marked')
}

export function goToChange(editor: Editor, tab: Tab, by: Direction): void {
  const hunk = nextHunk(tab, by)
  const line = tab.buffer.line(firstLineOf(tab, hunk))
  tab.buffer.select(line.from)
  tab.viewport.revealLine(line.number)
  editor.pinned = hunk
}

export function revertChange(
  editor: Editor,
  tab: Tab,
  hunk = editor.pinned ?? hunkAt(tab, tab.buffer.caretLine.number),
): void {
  if (!hunk) throw new Error(whyNoMarkers(tab) || "the caret's line is as it is in git's index")
  editor.edit(() => revertHunk(tab, hunk))
}

/** The selection, or with none the caret's line. */
export function copied({ buffer }: Tab): string {
  return buffer.selected || `${buffer.caretLine.text}\n`
}

export function cut(editor: Editor): void {
  editor.edit((buffer) => {
    const { from, to } = buffer.from < buffer.to ? buffer : wholeLine(buffer.doc, buffer.from)
    buffer.replace('', '', from, to)
  })
}
