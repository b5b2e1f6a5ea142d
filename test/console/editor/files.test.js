import { Text } from '@codemirror/state'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { StoredTabs } from '../../../console/editor/files/stored-tabs.ts'
import { diagnosticLine } from '../../../console/editor/status.ts'
import { linesOf } from '../../../console/editor/text/line-diff.ts'
import { fileText } from '../../../console/editor/text/line-endings.ts'
import { Storage } from '../../../engine/base/storage.ts'
import { deskOf, editing, memorySources, settle } from './desk.js'

async function save(desk) {
  desk.press('ctrl+s')
  await settle()
}

test.each([
  ['\ufeffa\r\nb\r\n', '\ufeffxa\r\ny\r\nb\r\n'],
  ['a\nb', 'xa\ny\nb'],
  ['a\nb\r\nc\nd', 'xa\ny\nb\r\nc\nd'],
])('a save keeps the mark and the line endings of %j', async (before, after) => {
  const desk = await editing(before)
  desk.type('x')
  desk.press('End')
  desk.type('\ny')
  await save(desk)
  expect([desk.files['a.ts'], desk.editor.tab.dirty, desk.status]).toEqual([after, false, 'saved a.ts'])
})

test('any file is written back as it was read, and any lines are read back as they were written', () => {
  const file = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '\r') })
  fc.assert(
    fc.property(file, file, (text, other) => {
      expect(fileText(Text.of(linesOf(text)), text)).toBe(text)
      expect(linesOf(fileText(Text.of(linesOf(other)), text))).toEqual(linesOf(other))
    }),
  )
})

test('a diagnostic follows its line, and goes with the save that mends it', async () => {
  const desk = await editing('a\n|b')
  desk.type('@@')
  await save(desk)
  desk.press('ctrl+Home', 'Enter')
  expect(desk.status).toBe('line 3 does not compile: Unexpected @')
  desk.press('ctrl+End', 'ctrl+Backspace', 'ctrl+Backspace')
  await save(desk)
  expect(diagnosticLine(desk.editor.tab)).toBe(0)
})

test('without edit, nothing changes, and it says how to allow it', async () => {
  const desk = await editing('a|', { writable: false })
  for (const act of [() => desk.type('x'), () => desk.press('Backspace'), () => desk.press('ctrl+s')]) {
    act()
    await settle()
    expect([desk.text, desk.editor.message.text]).toEqual(['a', expect.stringContaining('wirehud({ edit: true })')])
  }
})

test('a clean tab follows the disk, and its caret stays on its line', async () => {
  const desk = await editing('a\nb|b\n')
  await desk.sources.write('a.ts', 'new\na\nbb\nend')
  expect([desk.shown, desk.editor.tab.dirty, desk.editor.bar]).toEqual(['new\na\nb|b\nend', false, null])
})

test.each([
  ['is heard of', (desk) => desk.sources.write('a.ts', 'theirs')],
  ['is found by the save', (desk) => Object.assign(desk.files, { 'a.ts': 'theirs' })],
])('a change on disk that %s is overwritten only when asked', async (_, change) => {
  const desk = await editing('|')
  desk.type('mine')
  await change(desk)
  await save(desk)
  desk.press('Enter')
  await save(desk)
  expect([desk.files['a.ts'], desk.text, desk.editor.bar.text]).toEqual(['theirs', 'mine', 'a.ts has changed on disk.'])
  desk.files['a.ts'] = 'theirs again'
  await desk.choose('overwrite it')
  expect(desk.files['a.ts']).toBe('theirs again')
  desk.press('Tab', 'Tab', 'Enter')
  await settle()
  expect([desk.files['a.ts'], desk.editor.bar]).toEqual(['mine', null])
})

test('loading the text on disk can be undone', async () => {
  const desk = await editing('|')
  desk.type('mine')
  await desk.sources.write('a.ts', 'theirs')
  await desk.choose('load it')
  expect([desk.text, desk.editor.tab.dirty]).toEqual(['theirs', false])
  desk.press('ctrl+z')
  expect(desk.text).toBe('mine')
})

test('what is typed during a save stays unsaved, and a file that is deleted keeps its text', async () => {
  const desk = await editing('|')
  desk.type('a')
  desk.press('ctrl+s')
  desk.type('b')
  await desk.sources.write('a.ts', '')
  expect([desk.files['a.ts'], desk.text, desk.editor.tab.dirty, desk.editor.tab.conflict]).toEqual([
    'a',
    'ab',
    true,
    false,
  ])
  await desk.sources.write('a.ts', undefined)
  await save(desk)
  expect([desk.text, desk.status]).toEqual(['ab', 'there is no a.ts'])
})

test('closing a tab with unsaved text asks first', async () => {
  const desk = await editing('|')
  const { workspace } = desk.editor
  desk.type('x')
  desk.press('alt+w', 'Enter', 'Escape')
  expect(desk.text).toBe('x')
  desk.press('alt+w')
  await desk.choose('save')
  expect([desk.files['a.ts'], workspace.tabs]).toEqual(['x', []])
  await desk.editor.show({ file: 'a.ts' })
  desk.type('y')
  desk.press('alt+w')
  await desk.choose('discard')
  expect([desk.files['a.ts'], workspace.active]).toEqual(['x', null])
})

test('the picker opens a file by a part of its path, or goes to a line', async () => {
  const desk = await editing('')
  const pick = async (chord, text) => {
    desk.press(chord)
    desk.fill(text)
    desk.press('Enter')
    await settle()
  }
  await pick('ctrl+p', 'nothing')
  expect(desk.status).toBe('no file has "nothing" in its path')
  await pick('ctrl+p', 'B.t:2')
  expect([desk.shown, desk.editor.bar]).toEqual(['one\n|two\nthree\n', null])
  await pick('ctrl+g', ':3')
  expect(desk.shown).toBe('one\ntwo\n|three\n')
  desk.press('alt+PageDown')
  expect(desk.editor.tab.path).toBe('a.ts')
})

function memoryStore(entries = {}) {
  return {
    entries,
    getItem: (key) => entries[key] ?? null,
    setItem: (key, value) => Object.assign(entries, { [key]: value }),
    removeItem: (key) => delete entries[key],
  }
}

/** A page that has just loaded. */
async function load(files, store) {
  const desk = deskOf(memorySources(files))
  const stored = new StoredTabs(new Storage(store && (() => store), 'wirehud', () => {}), desk.editor.workspace)
  const state = await stored.restore()
  const unload = () => {
    stored.write({ typing: true, size: null })
    return stored.holdsDrafts
  }
  return Object.assign(desk, { state, unload })
}

test('tabs, carets, drafts and undo come back after a reload', async () => {
  const files = { 'a.ts': 'a', 'b.ts': 'b' }
  const store = memoryStore()
  const first = await load(files, store)
  await first.editor.show({ file: 'b.ts' })
  first.type('saved ')
  await save(first)
  await first.editor.show({ file: 'a.ts' })
  first.type('draft')
  expect(first.unload()).toBe(true)

  const second = await load(files, store)
  expect([second.shown, second.editor.tab.conflict, second.state.typing]).toEqual(['draft|a', false, true])
  second.press('ctrl+z')
  expect(second.text).toBe('a')
  second.press('alt+PageUp', 'ctrl+z', 'ctrl+z')
  expect(second.text).toBe('b')
  second.unload()
  expect(JSON.parse(store.entries['wirehud.tabs']).data.drafts).toEqual({
    'b.ts': { text: 'b', hash: 'hash of saved b' },
  })
})

const VERSION_1 =
  '{"version":1,"data":{"typing":false,"size":[0.5,0.5],"active":"a.ts","markers":false,' +
  '"tabs":[{"path":"a.ts","place":[1,2,0,0],"hash":"","undo":[[[[1],1],0,0]]},{"path":"gone.ts","place":[0,0,0,0],"hash":"h","undo":[]}],' +
  '"drafts":{"a.ts":{"text":"xa","hash":"hash of a"}}}}'

test.each([
  ['is as it was', 'a', { dirty: true, conflict: false, problem: '' }],
  ['has changed', 'other', { dirty: true, conflict: true }],
  ['was saved just before the reload', 'xa', { dirty: false, conflict: false }],
  ['is gone', undefined, { dirty: true, problem: 'there is no a.ts' }],
])('version 1 gives its draft back when the file %s', async (_, text, expected) => {
  const desk = await load({ 'a.ts': text }, memoryStore({ 'wirehud.tabs': VERSION_1 }))
  const { tabs, markers } = desk.editor.workspace
  const [{ dirty, conflict, problem }] = tabs
  expect([desk.shown, tabs.length, markers, desk.state.size]).toEqual(['x«a»', 1, false, [0.5, 0.5]])
  expect({ dirty, conflict, problem }).toMatchObject(expected)
  desk.press('ctrl+z')
  expect(desk.text).toBe('a')
})

test.each([
  ['is off', () => null],
  ['is full', () => ({ ...memoryStore(), setItem: () => JSON.parse('full') })],
  ['holds a newer version', () => memoryStore({ 'wirehud.tabs': '{"version":2}' })],
])('a draft is known not to be kept where storage %s', async (_, store) => {
  const desk = await load({ 'a.ts': '' }, store())
  await desk.editor.show({ file: 'a.ts' })
  expect(desk.unload()).toBe(true)
  desk.type('x')
  expect(desk.unload()).toBe(false)
})

test('a draft whose file could not be read at first is saved with the line endings of that file', async () => {
  const files = {}
  const drafts = { 'a.ts': { text: 'x\ny', hash: 'hash of x\r\n' } }
  const data = { tabs: [], drafts, size: null }
  const desk = await load(files, memoryStore({ 'wirehud.tabs': JSON.stringify({ version: 1, data }) }))
  files['a.ts'] = 'x\r\n'
  await save(desk)
  expect(files['a.ts']).toBe('x\r\ny')
})

test("a page never replaces another page's draft", async () => {
  const files = { 'a.ts': '' }
  const store = memoryStore()
  const pages = [await load(files, store), await load(files, store), await load(files, store)]
  for (const [i, page] of pages.entries()) {
    await page.editor.show({ file: 'a.ts' })
    page.type(['one', 'two', ''][i])
  }
  expect(pages.map((page) => page.unload())).toEqual([true, false, true])
  expect((await load(files, store)).text).toBe('one')
})
