import { type ChangeSpec, Text } from '@codemirror/state'
import { diffArrays } from 'diff'

/** The work grows with the square of the lines that differ, and a comparison must fit in a keystroke. */
export const MAX_CHANGED_LINES = 1000

/** A run of lines that differs. Lines count from 0 here, and each range leaves out its end. */
export interface Hunk {
  readonly oldFrom: number
  readonly oldTo: number
  readonly from: number
  readonly to: number
}

export const linesOf = (text: string): string[] => text.replace(/^\ufeff/, '').split(/\r\n?|\n/)

export function kindOf({ oldFrom, oldTo, from, to }: Hunk): 'added' | 'modified' | 'deleted' {
  if (oldFrom === oldTo) return 'added'
  return from === to ? 'deleted' : 'modified'
}

/** The one hunk that holds every difference. It is empty if there is none. */
function outerHunk(old: readonly string[], now: readonly string[]): Hunk {
  const shortest = Math.min(old.length, now.length)
  let head = 0
  let tail = 0
  while (head < shortest && old[head] === now[head]) head++
  while (head + tail < shortest && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++
  return { oldFrom: head, oldTo: old.length - tail, from: head, to: now.length - tail }
}

/** Null if too many lines differ. */
function hunksBetween(old: readonly string[], now: readonly string[]): Hunk[] | null {
  const outer = outerHunk(old, now)
  const removed = old.slice(outer.oldFrom, outer.oldTo)
  const added = now.slice(outer.from, outer.to)
  if (removed.length === 0 && added.length === 0) return []
  if (removed.length === 0 || added.length === 0) return [outer]
  const parts = diffArrays(removed, added, { maxEditLength: MAX_CHANGED_LINES })
  if (!parts) return null

  const hunks: Hunk[] = []
  let oldTo = outer.oldFrom
  let to = outer.from
  for (const part of parts) {
    const differs = part.added || part.removed
    const start = differs && hunks.at(-1)?.to === to ? hunks.pop()! : { oldFrom: oldTo, from: to }
    if (!part.added) oldTo += part.count
    if (!part.removed) to += part.count
    if (differs) hunks.push({ ...start, oldTo, to })
  }
  return hunks
}

/** The change that puts a hunk's old lines in place of its new ones. */
export function revertOf(doc: Text, { oldFrom, oldTo, from, to }: Hunk, old: readonly string[]): ChangeSpec {
  const lines = old.slice(oldFrom, oldTo)
  if (to < doc.lines)
    return { from: doc.line(from + 1).from, to: doc.line(to + 1).from, insert: Text.of([...lines, '']) }
  if (from > 0) return { from: doc.line(from).to, to: doc.length, insert: Text.of(['', ...lines]) }
  return { from: 0, to: doc.length, insert: Text.of(lines) }
}

/** Where a line has gone, from 1. For a `lost` one, `line` is only the nearest place. */
export interface MappedLine {
  readonly line: number
  readonly state: 'same' | 'edited' | 'lost'
}

const flipped = ({ oldFrom, oldTo, from, to }: Hunk): Hunk => ({ oldFrom: from, oldTo: to, from: oldFrom, to: oldTo })

function mapLine(hunks: readonly Hunk[], line: number): MappedLine {
  const hunk = hunks.findLast(({ oldFrom }) => oldFrom < line)
  if (!hunk) return { line, state: 'same' }
  if (line > hunk.oldTo) return { line: line - hunk.oldTo + hunk.to, state: 'same' }
  const oneForOne = hunk.oldTo - hunk.oldFrom === 1 && hunk.to - hunk.from === 1
  return { line: hunk.from + 1, state: oneForOne ? 'edited' : 'lost' }
}

/** How a document differs from another text of its file, such as the one in git or the one that runs. */
export class Comparison {
  readonly oldLines: readonly string[]
  readonly hunks: readonly Hunk[]
  /** Too many lines differ to tell them apart, so one hunk holds them all. */
  readonly coarse: boolean

  constructor(oldLines: readonly string[], doc: Text) {
    const lines = doc.toJSON()
    const hunks = hunksBetween(oldLines, lines)
    this.oldLines = oldLines
    this.hunks = hunks ?? [outerHunk(oldLines, lines)]
    this.coarse = hunks === null
  }

  toNew(oldLine: number): MappedLine {
    return mapLine(this.hunks, oldLine)
  }

  toOld(line: number): MappedLine {
    return mapLine(this.hunks.map(flipped), line)
  }
}
