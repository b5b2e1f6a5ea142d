// The edits that keys make. Each is one undo step, or joins the typing before it.
import type { Line, Text } from '@codemirror/state'
import { openerOf } from './brackets.ts'
import { columnOf, TAB_CELLS } from './columns.ts'
import { byCharacter, byWord, type Direction, indentOf } from './motions.ts'
import { caretAt, type TextBuffer } from './text-buffer.ts'

/** How many lines are read to find out how a file indents. */
const SAMPLED_LINES = 500

/** One level of indent, as the file writes it most often. */
function indentUnit(doc: Text): string {
  const counts = new Map([['  ', 0]])
  let last = ''
  for (const text of doc.iterLines(1, Math.min(doc.lines, SAMPLED_LINES) + 1)) {
    const indent = indentOf(text)
    // The stars of a block comment stand one space further in.
    if (indent === text || text[indent.length] === '*') continue
    const added = indent.startsWith(last) ? indent.slice(last.length) : ''
    if (/^(\t| {2,8})$/.test(added)) counts.set(added, (counts.get(added) ?? 0) + 1)
    last = indent
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0][0]
}

function beforeSelection({ doc, from }: TextBuffer): string {
  return doc.sliceString(doc.lineAt(from).from, from)
}

/** A closing bracket that starts a line goes under the start of the line that opened it. */
export function typeText(buffer: TextBuffer, text: string, isCode: (at: number) => boolean): void {
  const { doc, from } = buffer
  const before = beforeSelection(buffer)
  const opener = before.trim() === '' ? openerOf(doc, from, text, isCode) : null
  if (opener !== null) buffer.replace(indentOf(doc.lineAt(opener).text) + text, '', from - before.length)
  else {
    // Each word is an undo step of its own.
    if (text === ' ' && /\S$/.test(before)) buffer.select(buffer.selection.anchor, buffer.selection.head)
    buffer.replace(text, 'type')
  }
}

/** Keeps the indent, goes a level in after an opening bracket, and gives its closing bracket a line of its own. */
export function breakLine(buffer: TextBuffer): void {
  const { doc } = buffer
  const before = beforeSelection(buffer)
  const after = doc.sliceString(buffer.to, doc.lineAt(buffer.to).to)
  const blank = before.trim() === ''
  const indent = blank && after !== '' ? before + indentOf(after) : indentOf(before)
  const opens = /([{[(]|=>)\s*$/.test(before.slice(-100))
  const inner = `\n${indent}${opens ? indentUnit(doc) : ''}`
  const outer = opens && /^\s*[}\])]/.test(after) ? `\n${indent}` : ''
  const from = blank ? buffer.from - before.length : buffer.from
  buffer.edit({ from, to: buffer.to + indentOf(after).length, insert: inner + outer }, caretAt(from + inner.length))
}

/** A selection that ends at the start of a line leaves that line out. */
function selectedLines({ doc, from, to }: TextBuffer): Line[] {
  const first = doc.lineAt(from).number
  const last = doc.lineAt(Math.max(from, to - 1)).number
  return Array.from({ length: last - first + 1 }, (_, i) => doc.line(first + i))
}

export function indent(buffer: TextBuffer): void {
  const unit = indentUnit(buffer.doc)
  if (buffer.from === buffer.to) {
    const before = beforeSelection(buffer)
    buffer.replace(unit.slice(columnOf(before, before.length) % unit.length))
    return
  }
  const lines = selectedLines(buffer).filter(({ length }) => length > 0)
  buffer.edit(lines.map(({ from }) => ({ from, insert: unit })))
}

export function outdent(buffer: TextBuffer): void {
  const unit = indentUnit(buffer.doc)
  const level = new RegExp(`^(\\t| {0,${unit === '\t' ? TAB_CELLS : unit.length}})`)
  buffer.edit(selectedLines(buffer).map(({ from, text }) => ({ from, to: from + level.exec(text)![0].length })))
}

/** Deletes the selection, or else as far as the caret would move. In an indent of spaces, Backspace takes a level. */
export function erase(buffer: TextBuffer, by: Direction, word: boolean): void {
  const { doc, from, to } = buffer
  if (from < to) return buffer.replace('')
  const before = beforeSelection(buffer)
  let end = (word ? byWord : byCharacter)(doc, from, by)
  if (by < 0 && !word && /^ +$/.test(before))
    end = from - (before.length % indentUnit(doc).length || indentUnit(doc).length)
  buffer.replace('', 'erase', Math.min(from, end), Math.max(from, end))
}
