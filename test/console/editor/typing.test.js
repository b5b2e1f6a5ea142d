import { Text } from '@codemirror/state'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { pressKey } from '../../../console/editor/keys.ts'
import { bracketsAt } from '../../../console/editor/text/brackets.ts'
import { columnOf, offsetAt } from '../../../console/editor/text/columns.ts'
import { Syntax, TOKENS } from '../../../console/editor/text/syntax.ts'
import { TextBuffer } from '../../../console/editor/text/text-buffer.ts'
import { realNow } from '../../../engine/base/real-now.ts'
import { editing } from './desk.js'

vi.mock('../../../engine/base/real-now.ts', { spy: true })

const FAMILY = '👨‍👩‍👧'

test.each([
  ['a|b', ['shift+ArrowRight'], 'a«b»'],
  [`|${FAMILY}e\u0301x`, ['ArrowRight', 'ArrowRight'], `${FAMILY}e\u0301|x`],
  [`a${FAMILY}|`, ['Backspace'], 'a|'],
  ['|größe.$x  += 1', ['ctrl+ArrowRight', 'alt+ArrowRight', 'ctrl+shift+ArrowRight'], 'größe.«$x»  += 1'],
  ['one two  |', ['ctrl+Backspace'], 'one |'],
  ['  ab|c', ['Home'], '  |abc'],
  ['  ab|c', ['meta+ArrowLeft', 'Home'], '|  abc'],
  ['abcd|e\nx\n世界z', ['ArrowDown', 'ArrowDown'], 'abcde\nx\n世界|z'],
  ['\tx\nabcd|e', ['ArrowUp'], '\t|x\nabcde'],
  ['a|\nb', ['Delete'], 'a|b'],
  ['a\n|b\nc', ['ctrl+shift+End'], 'a\n«b\nc»'],
  ['a|b', ['meta+a'], '«ab»'],
  ['  a|', ['Enter'], '  a\n  |'],
  ['  a\n  |', ['Enter'], '  a\n\n  |'],
  ['f({|})', ['Enter'], 'f({\n  |\n})'],
  ['{\n\tif (a) {|', ['Enter'], '{\n\tif (a) {\n\t\t|'],
  ['{\n    a\n        |b', ['Backspace'], '{\n    a\n    |b'],
  ['|  a', ['Enter'], '\n  |a'],
  ['a|', ['Tab'], 'a |'],
  ['|a\n\nb\nc', ['shift+ArrowDown', 'shift+ArrowDown', 'shift+ArrowDown', 'Tab'], '  «a\n\n  b\n»c'],
  ['{\n  a\n b|', ['ctrl+a', 'shift+Tab'], '«{\na\nb»'],
])('%j after %j is %j', async (before, keys, after) => {
  const desk = await editing(before)
  desk.press(...keys)
  expect(desk.shown).toBe(after)
})

test('a closing bracket goes under its opening line, past brackets in strings', async () => {
  const desk = await editing('  if (a) {\n    b("{")|')
  desk.type('\n}')
  expect(desk.shown).toBe('  if (a) {\n    b("{")\n  }|')
})

test('typing is undone a word at a time, and a move ends the word', async () => {
  const desk = await editing('|')
  desk.type('one two')
  desk.press('Home')
  desk.type('x')
  expect([1, 2, 3].map(() => desk.press('ctrl+z') && desk.shown)).toEqual(['|one two', 'one|', '|'])
  desk.press('meta+shift+z', 'ctrl+y')
  expect(desk.text).toBe('one two')
})

test('keys that type, and those of the browser and the debugger, are no commands', async () => {
  const desk = await editing('a|')
  for (const chord of ['`', 'z', 'constructor', 'F5', 'F10', 'shift+F11', 'ctrl+alt+c', 'ctrl+v', 'ctrl+r', 'Escape'])
    expect(desk.press(chord), chord).toBe(false)
  // AltGr+M on a Hungarian keyboard under Windows.
  expect(pressKey(desk.editor, { key: '<', code: 'KeyM', ctrlKey: true, altKey: true })).toBe(false)
})

test('a page moves the caret and the view together, and the view follows the caret sideways', async () => {
  const desk = await editing(`|${'x'.repeat(300)}${'\n'.repeat(99)}`)
  const { buffer, viewport } = desk.editor.tab
  const after = (...keys) => {
    desk.press(...keys)
    viewport.fit(buffer, 10, 40)
    return [buffer.caretLine.number, viewport.firstLine, viewport.firstColumn]
  }
  expect(after('End')).toEqual([1, 1, 264])
  expect(after('PageDown')).toEqual([10, 10, 0])
  expect(after('ctrl+End')).toEqual([100, 91, 0])
  viewport.fit(buffer, 4, 40)
  expect(viewport.firstLine).toBe(97)
})

test('columns count tabs and wide characters, and a point falls between characters', () => {
  const text = `a\t世e\u0301\u200b${FAMILY}z`
  const starts = [0, 1, 2, 3, 5, 6, 14, 15]
  const columns = [0, 1, 4, 6, 7, 8, 10, 11]
  expect(starts.map((offset) => columnOf(text, offset))).toEqual(columns)
  expect(columns.map((column) => offsetAt(text, column))).toEqual(starts)
  expect([offsetAt(text, 5.5), offsetAt(text, 5.5, true)]).toEqual([3, 2])
})

test('brackets match past strings, comments and regular expressions', async () => {
  const code = 'f(")", /\\)/, [1] /* ) */, `)${(2)}`)'
  const { buffer, syntax } = (await editing(code)).editor.tab
  const at = (caret) => bracketsAt(buffer.doc, caret, syntax.isCode)
  expect(at(2)).toEqual([1, code.length - 1])
  expect(at(code.length)).toEqual([code.length - 1, 1])
  expect(at(4)).toEqual([])
  expect(at(code.indexOf('${') + 2)).toEqual([code.indexOf('{'), code.indexOf('}')])
})

test('find goes round the file, takes its text plainly, and replaces one or all', async () => {
  const desk = await editing('a.b aXb |A.B a.b')
  desk.press('ctrl+f')
  desk.fill('a.b')
  expect([desk.shown, desk.editor.bar.text]).toEqual(['a.b aXb «A.B» a.b', '2 of 3'])
  desk.press('Enter', 'Enter')
  expect(desk.shown).toBe('«a.b» aXb A.B a.b')
  desk.press('shift+Enter', 'Tab')
  desk.fill('$&a.b')
  desk.press('Enter')
  expect(desk.shown).toBe('«a.b» aXb A.B $&a.b')
  await desk.choose('Aa')
  desk.fill('')
  await desk.choose('all')
  expect([desk.text, desk.status]).toEqual([' aXb A.B $&', 'replaced 2 matches'])
  desk.press('Escape', 'ctrl+z')
  expect(desk.text).toBe('a.b aXb A.B $&a.b')
})

test("completion offers the file's words while typing, but not in a comment or for a number", async () => {
  // The parser gets 2 ms for each key, which a busy machine can use up.
  vi.mocked(realNow).mockReturnValue(0)
  onTestFinished(() => vi.mocked(realNow).mockRestore())
  const desk = await editing('const speed = 1, spin = speed, sp = 2\n|')
  const words = () => desk.editor.completion?.choices.map(({ word }) => word)
  desk.type('s')
  expect(words()).toEqual(['speed', 'spin', 'sp'])
  desk.press('ArrowDown', 'Enter')
  desk.type(' + sp\n')
  expect(desk.shown).toMatch(/\nspin \+ sp\n\|$/)
  desk.type('1')
  expect(words()).toBeUndefined()
  desk.type(' // spe')
  expect(words()).toBeUndefined()
  desk.press('ctrl+ ')
  expect(words()).toEqual(['speed'])
  expect([desk.press('Escape'), words()]).toEqual([true, undefined])
})

const tokenNames = (syntax, from, to) => [...syntax.tokens(from, to)].map((index) => TOKENS[index])

test('highlighting names the tokens, and they move with an edit until the parser has caught up', () => {
  const syntax = new Syntax('a.tsx')
  const buffer = new TextBuffer('let a: T = f("s", 1) // c', (changes) => syntax.changed(changes))
  const kinds = () =>
    ['let', 'a', 'T', 'f', '"', '1', 'c'].map(
      (text) => tokenNames(syntax, 0, buffer.doc.length)[buffer.doc.toString().indexOf(text)],
    )
  const expected = ['keyword', 'plain', 'type', 'function', 'string', 'number', 'comment']
  syntax.advance(buffer.doc, 0, Infinity)
  expect(kinds()).toEqual(expected)
  buffer.replace('\n\n\n')
  expect(kinds()).toEqual(expected)
})

test('the parser stops at its budget and near the view, and goes on from there', () => {
  const doc = Text.of(Array.from({ length: 3000 }, (_, i) => `const a${i} = "text"`))
  const syntax = new Syntax('a.js')
  expect(syntax.advance(doc, 100, -1)).toBe(false)
  expect(syntax.advance(doc, 100, Infinity)).toBe(true)
  expect(syntax.tree.length).toBeLessThan(doc.length / 10)
  syntax.advance(doc, doc.length, Infinity)
  expect(tokenNames(syntax, doc.length - 1, doc.length)).toEqual(['string'])
})

test('after any edits and interrupted parses, the colours are those of a fresh parse', () => {
  const lines = ['', 'const a = "x"', '/* c */', 'function f() { return 1 }', 'g(`t`) // d']
  const start = Array.from({ length: 600 }, (_, i) => lines[i % lines.length]).join('\n')
  const step = fc.tuple(fc.nat(599), fc.constantFrom(...lines), fc.nat(9000), fc.constantFrom(-1, Infinity))
  fc.assert(
    fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
      const syntax = new Syntax('a.ts')
      const buffer = new TextBuffer(start, (changes) => syntax.changed(changes))
      for (const [line, text, upTo, budget] of steps) {
        const { from, to } = buffer.line(line)
        buffer.replace(text, '', from, to)
        for (let i = 0; i < 50; i++) syntax.advance(buffer.doc, upTo, budget)
      }
      const { doc } = buffer
      const fresh = new Syntax('a.ts')
      for (const each of [syntax, fresh]) each.advance(doc, doc.length, Infinity)
      expect(syntax.tokens(0, doc.length).join('')).toBe(fresh.tokens(0, doc.length).join(''))
    }),
    { numRuns: 12 },
  )
})

test('any keys can all be undone and redone, and never split a character', async () => {
  const keys = ['Enter', 'Tab', 'shift+Tab', 'Backspace', 'Delete', 'ctrl+Backspace', 'ctrl+Delete', 'ctrl+z', 'ctrl+y']
  const moves = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Home', 'End', 'ctrl+ArrowLeft', 'ctrl+ArrowRight']
  const text = fc.string({
    unit: fc.constantFrom('a', 'bc', ' ', '\t', '\n', '{', '}', '世', '😀', '.'),
    maxLength: 30,
  })
  const action = fc.oneof(
    fc.constantFrom(...keys, ...moves, ...moves.map((move) => `shift+${move}`)).map((chord) => ({ chord })),
    text.map((typed) => ({ typed })),
  )
  await fc.assert(
    fc.asyncProperty(text, fc.array(action, { maxLength: 40, size: 'max' }), async (start, actions) => {
      const desk = await editing(start)
      const { buffer } = desk.editor.tab
      for (const { chord, typed } of actions) {
        if (chord) desk.press(chord)
        else desk.type(typed.slice(0, 6).toWellFormed())
        expect([desk.status, desk.shown.isWellFormed()]).toEqual(['', true])
      }
      const { text: end } = desk
      const steps = buffer.undoSteps.length
      for (let i = 0; i < steps; i++) buffer.undo()
      expect([desk.text, desk.editor.tab.dirty]).toEqual([start, false])
      for (let i = 0; i < steps; i++) buffer.redo()
      expect(desk.text).toBe(end)
    }),
    { numRuns: 40 },
  )
})
