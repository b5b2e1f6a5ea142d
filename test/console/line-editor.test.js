import fc from 'fast-check'
import { expect, test } from 'vitest'
import { testPrompt } from './prompt.js'

function typed(text) {
  const { editor } = testPrompt()
  editor.edit(text)
  return editor
}

test.each([
  ['gi', 'give '],
  ['give SW', 'give sword '],
  ['give m', 'give "magic hat" '],
  ['help; rep', 'help; replay '],
  ['replay sa', 'replay save '],
  ['teleport 1 2 3 ye', 'teleport 1 2 3 yellow '],
  ['say Ad', 'say Ada '],
  ['nothing', 'nothing'],
])('Tab turns %j into %j', (before, after) => {
  const editor = typed(before)
  editor.tab()
  expect(editor.text).toBe(after)
})

test('with several matches Tab lists them, then cycles', () => {
  const editor = typed('give s')
  const seen = [1, 1, 1, 1, -1].map((direction) => {
    editor.tab(direction)
    return editor.text
  })
  expect(seen).toEqual(['give s', 'give sword', 'give shield', 'give sword', 'give shield'])
  expect(editor.choices).toEqual(['sword', 'shield'])
})

test.each([
  ['gi', 've <sword|shield|magic hat> [count]'],
  ['give sw', 'ord [count]'],
  ['give sword ', '[count]'],
  ['teleport 1 2 ', '<to> [tint]'],
  ['', ''],
])('the hint after %j is %j', (text, hint) => {
  expect(typed(text).hint).toBe(hint)
})

test('history skips repeats, and coming back restores the draft', () => {
  const editor = typed('')
  for (const line of ['one', 'two', 'two', ' ']) {
    editor.edit(line)
    editor.submit()
  }
  editor.edit('draft')
  const seen = [1, 1, 1, -1, -1, -1].map((direction) => {
    editor.recall(direction)
    return editor.text
  })
  expect(seen).toEqual(['two', 'one', 'one', 'two', 'draft', 'draft'])
})

test('after any keys, the caret is inside the text and the history holds what was submitted', () => {
  const text = fc.array(fc.constantFrom('give', 's', ' ', ';', '"', 'replay', 'm', '日')).map((parts) => parts.join(''))
  const key = fc.oneof(
    fc.tuple(fc.constant('edit'), text, fc.integer({ min: -2, max: 30 }), fc.integer({ min: -2, max: 30 })),
    fc.tuple(fc.constantFrom('tab', 'recall'), fc.constantFrom(1, -1)),
    fc.tuple(fc.constantFrom('submit', 'search')),
    fc.tuple(fc.constant('endSearch'), fc.boolean()),
  )
  fc.assert(
    fc.property(fc.array(key, { maxLength: 40, size: 'max' }), (keys) => {
      const editor = typed('')
      const submitted = []
      for (const [method, ...args] of keys) {
        const tail = editor.text.slice(editor.caret)
        const { searching } = editor
        const line = editor[method](...args)
        if (line && line !== submitted.at(-1)) submitted.push(line)
        if (method === 'tab' && !searching) expect(editor.text.slice(editor.caret)).toBe(tail)
        for (const end of [editor.caret, editor.anchor]) expect(end >= 0 && end <= editor.text.length).toBe(true)
        if (editor.found) expect(editor.found.toLowerCase()).toContain(editor.text.toLowerCase())
        expect(typeof editor.hint).toBe('string')
      }
      expect(editor.history).toEqual(submitted)
    }),
  )
})
