import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readBreakpoint, readPath } from '../../../console/verbs/debugger-words.ts'
import { addLineDebuggerVerbs } from '../../../console/verbs/line-debugger.ts'
import { breakLine, localsLine } from '../../../console/remote/driver/debug-lines.ts'
import { parse } from '../../../console/parser.ts'
import { lineFollower, lineHashes } from '../../../engine/debugger/session/follow-line.ts'
import { openDesk } from '../../console/desk.js'
import { openGame, openPage } from './session.js'

const GAME = `let hp = 10
const ship = { name: 'red one', get secret() { throw new Error('a getter ran') } }

export function frame() {
  // Each frame hurts.
  hp -= 1
  ship.hp = hp
}`

const places = ({ session }) => session.breakpoints.map(({ line, problem }) => problem || line)

test('a condition and a hit count choose the stop', async () => {
  const page = await openGame(GAME)
  await page.breakAt('ship.hp', 'hit 2 if hp % 3 == 0 && ship.name == "red one"')
  let frames = 1
  while (!(await page.frame())) frames++
  expect([frames, await page.run('print hp'), page.session.breakpoints[0].hits]).toEqual([4, 6, 2])
})

test('a condition that cannot be read stops the game and says so, and runs no getter', async () => {
  const page = await openGame(GAME)
  await page.breakAt('hp -= 1', 'if ship.secret')
  await page.frame()
  expect(page.session.stop.notes).toEqual([expect.stringMatching(/condition could not be read.*is a getter/)])
})

test('a callback on the line of its caller stops too, and a line stops once for each run', async () => {
  const page = await openGame(`
    const listeners = []
    listeners.push((n) => n + 1)
    export function frame() {
      if (listeners.length > 0) listeners.forEach((listener) => listener(4))
    }`)
  await page.breakAt('listeners.push', 'if n == 4')
  await page.breakAt('listeners.length')
  await page.frame()
  expect(await page.walk('continue')).toEqual(['listeners.push((n) => n + 1)'])
  expect(await page.walk('continue')).toEqual([undefined])
})

test.each([
  ['break at game.mjs', 'write <file>:<line>'],
  ['break at game.mjs:6 when hp', 'write <file>:<line>'],
  ['break at game.mjs:0', 'a line is a whole number from 1'],
  ['break at game.mjs:99', 'Its last is on line 7'],
  ['break at gmae.mjs:6', 'Did you mean "game.mjs"?'],
  ['break at index.ts:6', 'could be a/index.ts or b/index.ts'],
  ['break at game.mjs:6 hit 0', 'a hit count is a whole number from 1'],
  ['break at game.mjs:6 if hpp < 3', 'Did you mean "hp"?'],
  ['break at game.mjs:6 if hp = 3', 'Compare with =='],
  ['break at game.mjs:6 if alert(1)', 'only these can be called'],
  ['break at a/index.ts:6 if 1 +', 'bad expression'],
  ['break remove game.mjs:7', 'there is no breakpoint at'],
  ['continue', 'not stopped at a line'],
])('%s is refused, and changes nothing', async (line, message) => {
  const page = openPage(new Map(), ['a/index.ts', 'b/index.ts'])
  await page.load(GAME)
  await page.run('break at game.mjs:6')
  const before = page.session.breakpoints
  expect(await page.reply(line)).toMatchObject({ ok: false, text: expect.stringContaining(message) })
  expect(page.session.breakpoints).toEqual(before)
})

test('a line with no statement moves a breakpoint on, and the same line removes it', async () => {
  const page = await openGame(GAME)
  expect((await page.reply('break at ./GAME:5:3')).text).toBe('breakpoint at game.mjs:6. Line 5 starts no statement')
  await page.run('break remove game.mjs:5')
  expect(await page.frame()).toBeUndefined()
})

test('a breakpoint waits for its file, and catches its top level', async () => {
  const page = openPage(new Map(), ['game.mjs'])
  expect((await page.run('break at game.mjs:2')).problem).toBe('its file has not loaded')
  await page.load(GAME)
  await page.session.settled()
  expect([page.session.stop.line, await page.run('print hp')]).toEqual([2, 10])
})

test.each([
  ['lines are added above', (text) => `// One.\n// Two.\n${text}`, 8],
  ['it is rewritten under a new comment', (text) => text.replace('hp -= 1', '// More.\n  hp -= 2'), 7],
  ['it is wrapped in a block', (text) => text.replace('hp -= 1', 'if (hp > 0) {\n    hp -= 1\n  }'), 7],
  ['it moves', (text) => text.replace('  hp -= 1\n  ship.hp = hp', '  ship.hp = hp\n  void 0\n  hp -= 1'), 8],
  ['line endings change', (text) => `\n${text}`.replaceAll('\n', '\r\n'), 7],
  ['it is commented out', (text) => text.replace('hp -= 1', '// hp -= 1'), 'no statement starts on its line'],
  ['it is deleted', (text) => text.replace('  hp -= 1\n', ''), 'its line was deleted'],
])('a breakpoint follows a hot update and a reload when %s', async (_, edit, expected) => {
  const page = await openGame(GAME)
  await page.run('break at game.mjs:6')
  const stored = new Map(page.items)
  await page.load(edit(GAME))
  expect(places(page)).toEqual([expected])

  const reloaded = openPage(stored)
  await reloaded.load(edit(GAME))
  await reloaded.frame()
  expect([places(reloaded), reloaded.session.stop?.line]).toEqual([[expected], Number(expected) || undefined])
})

test('version 1 of the stored breakpoints opens, and what cannot be read is left alone', async () => {
  const data = {
    'game.mjs': {
      lines: '1l4kl6s lzz93d 1r5jk7d h2hkqt 1ox4xji 1tudb8f g106ax 2rppop',
      breakpoints: [{ line: 6, condition: 'hp < 10', fromHit: 2, deleted: false }],
    },
  }
  const page = openPage(new Map([['wirehud.breakpoints', JSON.stringify({ version: 1, data })]]))
  await page.load(`\n${GAME}`)
  expect(page.session.breakpoints).toEqual([
    { file: 'game.mjs', line: 7, condition: 'hp < 10', fromHit: 2, hits: 0, problem: '' },
  ])

  const broken = '{"version":1,"data":{"game.mjs":{"lines":"","breakpoints":[{"line":"six"}]}}}'
  const other = openPage(new Map([['wirehud.breakpoints', broken]]))
  await other.load(GAME)
  await other.run('break at game.mjs:6')
  expect([other.items.get('wirehud.breakpoints'), other.warnings[0]]).toEqual([
    broken,
    expect.stringContaining('forget'),
  ])
})

test('a line that no edit touches is found again', () => {
  const edits = fc.array(fc.constantFrom('keep', 'keep', 'delete', 'insert', 'rewrite'), {
    minLength: 1,
    maxLength: 40,
  })
  fc.assert(
    fc.property(edits, (list) => {
      const before = list.map((_, i) => `line ${i}`)
      const after = list.flatMap(
        (edit, i) => ({ keep: [before[i]], delete: [], insert: ['}', before[i]], rewrite: [`new ${i}`] })[edit],
      )
      const follow = lineFollower(lineHashes(before.join('\n')), lineHashes(after.join('\n')))
      before.forEach((text, i) => {
        const found = follow(i + 1).map((line) => after[line - 1])
        if (after.includes(text)) expect(found).toEqual([text])
        else expect(found.filter((other) => before.includes(other))).toEqual([])
      })
    }),
  )
})

test('the lines that the fixture and MCP write are read back whole', () => {
  const word = (line, index) => parse(line).statements[0][index].text
  const condition = fc.stringMatching(/^[a-z][ -~]{0,20}[a-z"']$/).filter((text) => !/\shit\s/i.test(text))
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z][a-z /.;-]{0,12}$/), condition, fc.nat(9), (name, text, hit) => {
      const line = breakLine(`${name}.ts:12`, { condition: text, hit })
      expect(readBreakpoint(word(line, 2))).toEqual({ name: `${name}.ts`, line: 12, condition: text, fromHit: hit })
    }),
  )
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme' })), (path) => {
      expect(readPath(word(localsLine(0, path), 2))).toEqual(path)
    }),
  )
})

test.each(['break at a.ts:1', 'break next', 'continue', 'step back', 'stack', 'locals', 'print 1'])(
  'without the plugin, %s says how to add it',
  async (line) => {
    const desk = openDesk()
    addLineDebuggerVerbs(desk.prompt.verbs)
    expect(await desk.run(line)).toMatchObject({ ok: false, text: expect.stringContaining('wirehud({ debug: true })') })
  },
)
