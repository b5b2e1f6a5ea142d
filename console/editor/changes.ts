// A tab's changes against git's index.
import { countText } from '../../engine/base/text.ts'
import type { Tab } from './files/tab.ts'
import { type Hunk, MAX_CHANGED_LINES, revertOf } from './text/line-diff.ts'
import type { Direction } from './text/motions.ts'

export const MAX_COMPARED_LINES = 20_000

/** Why a tab has no change markers, or ''. */
export function whyNoMarkers(tab: Tab): string {
  if (tab.baseline === null) return 'git does not track this file, so there are no changes to mark'
  if (tab.buffer.doc.lines > MAX_COMPARED_LINES)
    return `changes are marked in files of up to ${countText(MAX_COMPARED_LINES)} lines`
  const { coarse } = tab.comparedWith(tab.baseline)
  return coarse ? `changes are marked while up to ${countText(MAX_CHANGED_LINES)} lines differ from git's index` : ''
}

export const hunksOf = (tab: Tab): readonly Hunk[] => (whyNoMarkers(tab) ? [] : tab.comparedWith(tab.baseline!).hunks)

/** The line that shows a hunk's marker first. Deleted lines are marked on the line after them, or on the last. */
export const firstLineOf = (tab: Tab, { from }: Hunk): number => Math.min(from + 1, tab.buffer.doc.lines)

export function hunkAt(tab: Tab, line: number): Hunk | undefined {
  return hunksOf(tab).find((hunk) => line === firstLineOf(tab, hunk) || (line > hunk.from && line <= hunk.to))
}

export function oldLinesOf(tab: Tab, { oldFrom, oldTo }: Hunk): string[] {
  return tab.comparedWith(tab.baseline!).oldLines.slice(oldFrom, oldTo)
}

export function revertHunk(tab: Tab, hunk: Hunk): void {
  const { buffer } = tab
  buffer.select(buffer.line(hunk.from + 1).from)
  buffer.edit(revertOf(buffer.doc, hunk, tab.comparedWith(tab.baseline!).oldLines))
  buffer.select(buffer.line(hunk.from + 1).from)
}

/** The hunk after the caret's line, or before it, round the file's ends. Throws if there is none. */
export function nextHunk(tab: Tab, by: Direction): Hunk {
  const hunks = hunksOf(tab)
  if (hunks.length === 0) throw new Error(whyNoMarkers(tab) || "this file is as it is in git's index")
  const { number } = tab.buffer.caretLine
  if (by > 0) return hunks.find((hunk) => firstLineOf(tab, hunk) > number) ?? hunks[0]
  return hunks.findLast((hunk) => firstLineOf(tab, hunk) < number) ?? hunks.at(-1)!
}
