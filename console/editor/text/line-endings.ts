import type { Text } from '@codemirror/state'
import { Comparison, linesOf } from './line-diff.ts'

/**
 * A document as its file is to hold it: with the byte order mark and the line endings of `original`. Where those are
 * mixed, each line keeps its own, and a new line gets the commonest.
 */
export function fileText(doc: Text, original: string): string {
  const mark = original.startsWith('\ufeff') ? '\ufeff' : ''
  const endings: string[] = original.match(/\r\n?|\n/g) ?? []
  const count = (ending: string): number => endings.filter((each) => each === ending).length
  const [usual] = ['\n', '\r\n', '\r'].sort((a, b) => count(b) - count(a))
  if (count(usual) === endings.length) return mark + doc.sliceString(0, doc.length, usual)

  const comparison = new Comparison(linesOf(original), doc)
  const lines = doc.toJSON()
  let text = mark
  let last = ''
  for (let i = 0; i < lines.length - 1; i++) {
    const { line, state } = comparison.toOld(i + 1)
    const ending = (state !== 'lost' && endings[line - 1]) || usual
    // A lone CR and the LF of an empty line after it would read as one line break.
    last = last === '\r' && lines[i] === '' && ending === '\n' ? '\r\n' : ending
    text += lines[i] + last
  }
  return text + lines.at(-1)
}
