// Where the caret can go from where it is.
import { findClusterBreak, type Text } from '@codemirror/state'
import { columnOf, offsetAt } from './columns.ts'
import type { TextBuffer } from './text-buffer.ts'

export type Direction = 1 | -1

export interface Range {
  readonly from: number
  readonly to: number
}

const WORD = /^[\p{ID_Continue}$#]/u

function classAt(text: string, offset: number): 'word' | 'space' | 'other' {
  const character = text.slice(offset, offset + 2)
  if (WORD.test(character)) return 'word'
  return /^\s/.test(character) ? 'space' : 'other'
}

/** Goes on from `offset` over the characters of one class. */
function skip(text: string, offset: number, by: Direction, kind: string): number {
  for (;;) {
    const next = findClusterBreak(text, offset, by > 0)
    if (next === offset || classAt(text, Math.min(offset, next)) !== kind) return offset
    offset = next
  }
}

export const indentOf = (text: string): string => /^[ \t]*/.exec(text)![0]

export function byCharacter(doc: Text, at: number, by: Direction): number {
  const line = doc.lineAt(at)
  if (at === (by > 0 ? line.to : line.from)) return Math.max(0, Math.min(doc.length, at + by))
  return line.from + findClusterBreak(line.text, at - line.from, by > 0)
}

export function byWord(doc: Text, at: number, by: Direction): number {
  const { text, from, to } = doc.lineAt(at)
  if (at === (by > 0 ? to : from)) return byCharacter(doc, at, by)
  const start = skip(text, at - from, by, 'space')
  const next = findClusterBreak(text, start, by > 0)
  return from + skip(text, start, by, classAt(text, Math.min(start, next)))
}

/** The word, the spaces or the punctuation that the character at `at` belongs to. At a line's end, the last. */
export function runAt(doc: Text, at: number): Range {
  const { text, from, to } = doc.lineAt(at)
  const offset = at === to ? findClusterBreak(text, at - from, false) : at - from
  const kind = classAt(text, offset)
  return { from: from + skip(text, offset, -1, kind), to: from + skip(text, offset, 1, kind) }
}

/** The word that touches `at`. It is empty if there is none. */
export function wordAround(doc: Text, at: number): Range {
  const { text, from } = doc.lineAt(at)
  return { from: from + skip(text, at - from, -1, 'word'), to: from + skip(text, at - from, 1, 'word') }
}

/** A line with its line break. */
export function wholeLine(doc: Text, at: number): Range {
  const { from, to } = doc.lineAt(at)
  return { from, to: Math.min(doc.length, to + 1) }
}

/** The end of the indent, and from there the very start. */
export function lineStart(doc: Text, at: number): number {
  const { text, from } = doc.lineAt(at)
  const code = from + indentOf(text).length
  return at === code ? from : code
}

export function moveTo(buffer: TextBuffer, head: number, extend: boolean): void {
  buffer.select(extend ? buffer.selection.anchor : head, head)
}

export function moveSideways(buffer: TextBuffer, by: Direction, extend: boolean): void {
  if (!extend && buffer.from < buffer.to) buffer.select(by > 0 ? buffer.to : buffer.from)
  else moveTo(buffer, byCharacter(buffer.doc, buffer.selection.head, by), extend)
}

export function moveLines(buffer: TextBuffer, lines: number, extend: boolean): void {
  const { caretLine, selection, doc } = buffer
  const goal = buffer.goalColumn ?? columnOf(caretLine.text, selection.head - caretLine.from)
  const line = buffer.line(caretLine.number + lines)
  if (line.number === caretLine.number) moveTo(buffer, lines > 0 ? doc.length : 0, extend)
  else moveTo(buffer, line.from + offsetAt(line.text, goal), extend)
  buffer.goalColumn = goal
}
