import fc from 'fast-check'
import { expect, test } from 'vitest'
import { chordsOf } from '../../console/key-names.ts'
import { readChord } from '../../console/read-chord.ts'
import { joinLines } from '../../console/parser.ts'
import { Registry } from '../../console/registry.ts'
import { decodeScript } from '../../console/dropped-file.ts'
import { receiveSharedVerbs, registerVerb } from '../../console/shared-verbs.ts'
import { openDesk } from './desk.js'

test('an alias runs its line, takes more words along, and gives way to a later verb', async () => {
  const { run, prompt } = openDesk()
  await run('alias Hi "echo one; echo"')
  expect((await run('HI "two  words"; echo three')).text).toBe('one\ntwo  words\nthree')
  const undo = prompt.verbs.add({ name: 'hi', run: () => 'verb' })
  await run('alias hi echo again')
  expect((await run('hi')).text).toBe('verb')
  undo()
  expect((await run('hi')).text).toBe('again')
  expect((await run('unalias hi; hi')).text).toContain('unknown verb "hi"')
})

test.each([
  ['alias a a; a', 'a: alias "a" calls itself: a → a'],
  ['alias a b; alias b "wait; a"; a', 'b: alias "a" calls itself: a → b → a'],
  ['alias echo x', 'alias: "echo" is a verb. Choose another name.'],
  ['alias __proto__', 'alias: no alias is named "__proto__".'],
  ['bind ctlr+g x', 'bind: "ctlr" is no modifier. Use ctrl, alt, shift, meta.'],
  ['bind spcae x', 'bind: "spcae" is no key. Did you mean "space"?'],
  ['bind ` x', 'bind: ` opens the console. Choose another key.'],
  ['unbind g', 'unbind: g is not bound. Type bind for the list.'],
  [
    'exec constructor',
    'exec: no script is named "constructor". Drop its file on the open console, or call hud.script(name, text).',
  ],
  ['wait 0.5', 'wait: n takes whole frames, got 0.5. Try: wait 0.5 seconds'],
  ['wait 601 seconds', 'wait: n takes up to 600 seconds, got 601.'],
  ['watch nothing', expect.stringContaining('unknown verb "nothing"')],
  ['alias e echo; alias w "e; watch w"; w', expect.stringContaining('up to 16 lines are watched')],
])('%s fails', async (line, reason) => {
  const { ok, text } = await openDesk().run(line)
  expect([ok, text.split('\n').at(-1)]).toEqual([false, reason])
})

test('aliases that multiply stop at the limit, and so do deep ones', async () => {
  const { run } = openDesk()
  await run('alias n0 echo x')
  for (let i = 1; i <= 16; i++) await run(`alias n${i} "${`n${i - 1};`.repeat(i < 13 ? 10 : 1)}"`)
  expect(await run('n12')).toMatchObject({ ok: false, text: expect.stringContaining('up to 10,000 statements') })
  expect((await run('n16')).text).toContain('nest up to 16 deep')
})

test('replies are printed as they come, so a line can clear its own output, and wait holds the rest back', async () => {
  const desk = openDesk()
  desk.prompt.verbs.add({ name: 'frames', run: () => String(desk.frames) })
  expect((await desk.run('echo gone; clear; frames; wait 3; frames')).text).toBe('gone\n0\n3')
  expect(desk.prompt.scrollback.lines.map(({ text }) => text)).toEqual(['0', '3'])
  expect((await desk.run('copy')).data).toBe('0\n3')
})

const CLEAN = '# set-up\necho "two words"\necho \'é\' // why\n\necho last'
const SAVED = {
  clean: Buffer.from(CLEAN),
  'CRLF and a BOM': Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n\r\n')}\r\n`),
  'CR alone': Buffer.from(CLEAN.replaceAll('\n', '\r')),
  'curly quotes': Buffer.from(CLEAN.replace('"two words"', '“two words”').replace("'é'", '‘é’')),
  'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
  'UTF-16, big-endian': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
  'Windows-1252': Buffer.from(CLEAN, 'latin1'),
}
test.each(Object.keys(SAVED))('a script saved as %s runs like a clean one', async (name) => {
  const { run, prompt } = openDesk()
  prompt.scripts.add('Set Up.cfg', decodeScript(name, SAVED[name]))
  expect(await run('exec set up')).toMatchObject({ ok: true, text: 'two words\né\nlast' })
})

test('a failing script names its line, and a bad one is refused whole', async () => {
  const { run, prompt } = openDesk()
  prompt.scripts.add('a', 'echo one\r\n\r\nwait 0,5\necho never')
  prompt.scripts.add('b', 'echo never\n  echo "open')
  prompt.scripts.add('c', 'exec c')
  expect((await run('exec a')).text).toMatch(/^one\na line 3: wait: n takes .* not a decimal comma[^\n]*$/)
  expect((await run('exec b')).text).toBe('b line 2: the quote at column 8 is never closed')
  expect((await run('exec c')).text).toBe('c line 1: script "c" calls itself: c → c')
  expect(() => prompt.scripts.add('d', 'x'.repeat(100_001))).toThrow('up to 100,000 characters')
  expect(() => decodeScript('a.png', Uint8Array.of(137, 80, 0, 0))).toThrow('is not a text file')
  expect(joinLines(CLEAN)).toBe(`echo "two words"; echo 'é'; echo last`)
})

test.each([
  ['Shift+Control+G', { key: 'G', code: 'KeyG', ctrlKey: true, shiftKey: true }, true],
  ['g', { key: 'G', code: 'KeyG', shiftKey: true }, false],
  ['a', { key: 'a', code: 'KeyQ' }, true],
  ['q', { key: 'a', code: 'KeyQ' }, false],
  ['KeyG', { key: 'п', code: 'KeyG' }, true],
  ['alt+g', { key: '©', code: 'KeyG', altKey: true }, true],
  ['shift+1', { key: '!', code: 'Digit1', shiftKey: true }, true],
  ['?', { key: '?', code: 'Slash', shiftKey: true }, true],
  ['ctrl++', { key: '+', code: 'Equal', ctrlKey: true, shiftKey: true }, true],
  ['1', { key: '1', code: 'Numpad1' }, false],
  ['space', { key: ' ', code: 'Space' }, true],
  ['up', { key: 'ArrowUp', code: 'ArrowUp' }, true],
])('bind %s and the press %j', (typed, press, fires) => {
  expect(chordsOf(press).includes(readChord(typed))).toBe(fires)
})

test("a module's verb reaches consoles from before and after it, until it is undone", () => {
  const [before, after] = [new Registry(), new Registry()]
  const leave = receiveSharedVerbs(before)
  const undo = registerVerb({ name: 'water calm', run() {} })
  receiveSharedVerbs(after)()
  expect([before.has('water'), after.has('water')]).toEqual([true, true])
  undo()
  expect(before.has('water')).toBe(false)
  expect(() => registerVerb({ name: 'no;name', run() {} })).toThrow('cannot name a verb')
  leave()
})

test('Ctrl+R finds the newest match, then older ones, and never runs the words searched for', () => {
  const { editor } = openDesk().prompt
  editor.history = ['step 1', 'overlay gpu', 'STEP 5', 'pause']
  editor.search()
  editor.edit('step')
  expect(editor.found).toBe('STEP 5')
  editor.search()
  editor.search()
  expect(editor.submit()).toBe('step 1')
  editor.search()
  editor.edit('quit')
  expect([editor.submit(), editor.searching]).toEqual(['', true])
})

test('any lines of aliases, scripts and watches end in a reply', async () => {
  const word = fc.constantFrom(
    'alias',
    'a',
    'b',
    'watch',
    'exec',
    'bind',
    'echo',
    'wait',
    'unalias',
    ';',
    ';',
    '"',
    '"a; b"',
    '"b; a"',
  )
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(word, { maxLength: 8 }), { maxLength: 8 }), async (lines) => {
      const { run, prompt } = openDesk()
      prompt.scripts.add('a', 'b; exec a')
      for (const words of lines) expect((await run(words.join(' '))).text.length).toBeLessThanOrEqual(20_000)
    }),
  )
})
