import { cellsOf, wrapText } from './text-cells.ts'

/** A table's last column wraps beside the others if it has this many cells, and goes under them if not. */
const NARROWEST_COLUMN = 28
const INDENT = 4
const SENTENCE = /^[A-Z][a-z]* [a-z]/

export interface WrappedRow {
  readonly text: string
  /** Empty cells before the text. */
  readonly indent: number
}

const rowsOf = (text: string, cells: number, indent: number): WrappedRow[] =>
  wrapText(text, cells - indent).map((part) => ({ text: part, indent }))

/** Wraps a line of output. In a row of a table, which two spaces divide, the last column stays indented. */
export function wrapLine(line: string, cells: number): WrappedRow[] {
  const gap = line.trimEnd().lastIndexOf('  ')
  const head = line.slice(0, gap + 2)
  const isTableRow = gap > 0 && head.trim() !== ''
  if (!isTableRow || cells < NARROWEST_COLUMN) return rowsOf(line, cells, 0)
  const tail = line.slice(head.length)
  const column = cellsOf(head)
  const narrow = cells - column < NARROWEST_COLUMN
  // A short sentence goes under its row even where it fits, as the longer ones around it do.
  if (cellsOf(line) <= cells && !(narrow && SENTENCE.test(tail))) return [{ text: line, indent: 0 }]
  if (narrow) return [...rowsOf(head.trimEnd(), cells, 0), ...rowsOf(tail, cells, INDENT)]
  const [first, ...rest] = rowsOf(tail, cells, column)
  return [{ text: head + first.text, indent: 0 }, ...rest]
}
