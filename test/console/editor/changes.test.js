import fc from 'fast-check'
import { expect, test } from 'vitest'
import { hunksOf, MAX_COMPARED_LINES, oldLinesOf } from '../../../console/editor/changes.ts'
import { Comparison, kindOf, MAX_CHANGED_LINES, revertOf } from '../../../console/editor/text/line-diff.ts'
import { TextBuffer } from '../../../console/editor/text/text-buffer.ts'
import { editing } from './desk.js'

const numbered = (count, word) => Array.from({ length: count }, (_, i) => `${word}${i}`).join('\n')

test('added, modified and deleted lines are gone through in turn, and a revert is one undo step', async () => {
  const desk = await editing('|a\nnew\nb\nC\nd\nf\n', { index: 'a\r\nb\r\nc\r\nc2\r\nd\r\ne\r\nf\r\n' })
  const { tab } = desk.editor
  const next = (key) => {
    desk.press(`ctrl+alt+${key}`)
    return [tab.buffer.caretLine.number, kindOf(desk.editor.pinned), ...oldLinesOf(tab, desk.editor.pinned)].join(' ')
  }
  expect(['ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowUp', 'ArrowUp'].map(next)).toEqual([
    '2 added',
    '4 modified c c2',
    '6 deleted e',
    '2 added',
    '6 deleted e',
    '4 modified c c2',
  ])
  desk.press('meta+alt+z')
  expect([desk.shown, desk.editor.pinned, hunksOf(tab).length]).toEqual(['a\nnew\nb\n|c\nc2\nd\nf\n', null, 2])
  desk.press('ctrl+z')
  expect([desk.text, tab.dirty]).toEqual(['a\nnew\nb\nC\nd\nf\n', false])
})

test.each([
  ['outside git', 'a', undefined, 'git does not track this file'],
  ['in a huge file', '\n'.repeat(MAX_COMPARED_LINES), 'b', 'files of up to 20,000 lines'],
  [
    'in a rewritten file',
    numbered(MAX_CHANGED_LINES, 'a'),
    numbered(MAX_CHANGED_LINES, 'b'),
    'up to 1,000 lines differ',
  ],
])('there are no markers %s, and it says why', async (_, text, index, why) => {
  const desk = await editing(text, { index })
  desk.press('ctrl+alt+ArrowDown')
  expect([hunksOf(desk.editor.tab), desk.status]).toEqual([[], expect.stringContaining(why)])
})

const lines = fc.array(fc.constantFrom('', 'a', 'b', 'c', '}'), { minLength: 1, maxLength: 14 })

test('reverting hunks in any order gives the old text, and so does taking it at once', () => {
  fc.assert(
    fc.property(lines, lines, fc.infiniteStream(fc.nat()), (old, now, picks) => {
      const buffer = new TextBuffer(now.join('\n'))
      for (let reverts = 0; buffer.doc.toString() !== old.join('\n'); reverts++) {
        const { hunks } = new Comparison(old, buffer.doc)
        buffer.edit(revertOf(buffer.doc, hunks[picks.next().value % hunks.length], old))
        expect([buffer.undoSteps.length, reverts < 28]).toEqual([reverts + 1, true])
      }
      buffer.setText(now.join('\n'))
      expect(buffer.doc.toJSON()).toEqual(now)
    }),
    { numRuns: 300 },
  )
})

test('a line that is mapped has the same text, and maps back', () => {
  fc.assert(
    fc.property(lines, lines, (old, now) => {
      const comparison = new Comparison(old, new TextBuffer(now.join('\n')).doc)
      old.forEach((text, i) => {
        const { line, state } = comparison.toNew(i + 1)
        if (state === 'same') expect(now[line - 1]).toBe(text)
        if (state !== 'lost') expect(comparison.toOld(line)).toEqual({ line: i + 1, state })
      })
    }),
    { numRuns: 300 },
  )
})
