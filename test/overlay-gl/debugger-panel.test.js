import { expect, test, vi } from 'vitest'
import { theme } from '../../overlay-gl/ui/theme.ts'
import { LONG_TEXT, openDebugger, settle } from './debugger-game.js'

const CHORD = { ctrlKey: true, altKey: true }

async function stopped() {
  const game = openDebugger()
  await game.hit()
  return game
}

const marked = (rows) => rows.filter((row) => row.includes(' * ')).map((row) => /(\w+) \*/.exec(row)[1])

test.each([
  [null, /import wirehud from 'wirehud\/vite'/],
  [{ debugger: null }, /write wirehud\(\{ debug: true \}\)/],
])('with %j from the plugin, the panel says what to add and no key is taken', (link, advice) => {
  const { read, keyboard } = openDebugger({ link })
  expect(read()).toEqual(['debugger off', expect.stringMatching(advice)])
  expect(keyboard.shortcut).toBeUndefined()
})

test('a stop opens the panel, which is not stored, and a step does not undo closing it', async () => {
  const { switches, hit, session, chosen, key } = openDebugger()
  switches.enabled = false
  await hit()
  expect([switches.shows('debugger'), chosen]).toEqual([true, []])
  switches.show('debugger', false)
  await session.step('over')
  expect(switches.shows('debugger')).toBe(false)
  key('F5')
  await settle()
  await hit()
  expect(switches.shows('debugger')).toBe(true)
})

test('a stop shows its place, that it is a recording, the stack and the variables by scope', async () => {
  const { read } = await stopped()
  expect(read().slice(0, 14)).toEqual([
    'debugger recorded statement 3 of 4',
    'continue | over | in | out | back | break next (off)',
    'break on errors off',
    'A recording: the frame has finished, and values are as they were at this statement.',
    'step at src/ball.ts:11',
    'call stack 2 frames',
    '> bounce src/ball.ts:11',
    'frame src/ball.ts:3',
    'variables in bounce',
    '▾ local',
    expect.stringMatching(/^▸ ball \{name: /),
    '  fall -5',
    '▾ module',
    '  GRAVITY 9.8',
  ])
})

test("an error's message is in the error colour, with the stop's notes under it", async () => {
  const { session, recording, read, paint } = openDebugger()
  recording.cut = true
  session.setBreakOnErrors(true)
  session.uncaught(new Error('boom'))
  await settle()
  expect(read().slice(4, 7)).toEqual(['error at src/ball.ts:11', 'boom', 'The recording was cut after 4 statements.'])
  expect(paint().filter(({ rgb }) => rgb === theme.error)).toHaveLength('erroratsrc/ball.ts:11boom'.length)
})

test('a button that is off says why, and break next is lit until it is pressed again', async () => {
  const { click, read, paint, boxOf, tipAt, switches, session, interaction } = openDebugger()
  switches.set('debugger', true)
  paint()
  const { x, y } = boxOf('over')
  expect(tipAt([x, y])).toMatch(/F10 or Ctrl\/Cmd\+Alt\+O\nOff: the game is not stopped/)
  interaction.down(x, y, false)
  interaction.up(x, y)
  paint()
  await settle()
  expect([interaction.tip, read()[3]]).toEqual(['', 'over is off: the game is not stopped at a line'])
  await expect(click('over')).rejects.toThrow('over is off: the game is not stopped at a line')
  await click('break next')
  expect(read()[1]).toContain('[break next]')
  await click('break next')
  expect([session.waiting, read()[1].includes('[')]).toEqual([false, false])
})

test('what an action throws is shown until the stop changes, and no control moves', async () => {
  const { click, read, paint, boxOf, session } = await stopped()
  const boxes = () => {
    paint()
    return ['continue', 'back', 'break next', 'break on errors', 'call stack', 'variables', 'watch'].map((label) => {
      const { x, y } = boxOf(label)
      return [x, y]
    })
  }
  const before = boxes()
  await click('back')
  await click('back')
  expect(boxes()).toEqual(before)
  await expect(click('back')).rejects.toThrow('this is the first recorded statement')
  await settle()
  expect(read()[3]).toBe('back is off: this is the first recorded statement')
  expect(boxes()).toEqual(before)
  await session.step('in')
  expect(read()[3]).toMatch(/^A recording/)

  vi.spyOn(session, 'step').mockRejectedValue(new Error('the recording was cut'))
  await click('over')
  expect(read()[3]).toBe('the recording was cut')
})

test('what is unfolded stays so across steps, which mark what they changed', async () => {
  const { click, clickRow, read, session } = await stopped()
  await clickRow('variables', 'ball')
  await clickRow('variables', 'velocity')
  expect(read()).toContain('      y -5')
  expect(marked(read())).toEqual([])
  await click('over')
  expect(read()).toContain('      y * 4')
  expect(marked(read())).toEqual(['velocity', 'y', 'rise'])

  // The marks are those of the last step, though no paint came between the two.
  await session.step('back')
  await session.step('back')
  expect(marked(read())).toEqual([])
  await click('back')
  expect(read()).toContain('  seconds 0.5')
})

test('variables are asked for only when the stop, the frame or what is unfolded changes', async () => {
  const { session, paint, read, clickRow } = await stopped()
  const locals = vi.spyOn(session, 'locals')
  session.setBreakpoint('src/ball.ts', 12)
  await settle()
  paint()
  read()
  expect(locals).not.toHaveBeenCalled()
  await clickRow('variables', 'ball')
  paint()
  await clickRow('call stack', 'frame')
  expect(read()).toEqual(expect.arrayContaining(['> frame src/ball.ts:3', 'variables in frame', '  seconds 0.5']))
  expect(locals.mock.calls).toEqual([
    [0, []],
    [0, ['ball']],
    [1, []],
  ])
})

test('a long list scrolls in its pane, marks what is read now, and counts the rest', async () => {
  const { clickRow, read, paint, rowAt, tipAt, interaction, layout } = await stopped()
  await clickRow('variables', 'ball')
  expect(tipAt(rowAt('variables', 'name'))).toBe(`name "${LONG_TEXT}"`)
  expect(tipAt(rowAt('variables', 'fall'))).toBe('')
  const { height } = layout.lastBox
  await clickRow('variables', 'trail')
  interaction.wheel(...rowAt('variables', 'trail'), 10_000)
  expect(read()).toEqual(expect.arrayContaining(['      99 99 (now)', '      30 more']))
  expect(tipAt(rowAt('variables', '99'))).toContain('may have changed since the statement')
  expect(layout.lastBox.height).toBe(height)
  paint([800, 600])
  expect(layout.lastBox.height).toBeLessThan(height)
})

test.each([
  [1280, 720],
  [800, 600],
])('with three watches and three breakpoints, the last row is in sight at %d by %d', async (...size) => {
  const { click, session, paint, boxOf } = await stopped()
  for (const expression of ['fall', 'GRAVITY', 'ball']) await click('watch', expression)
  for (const line of [10, 11, 12]) session.setBreakpoint('src/ball.ts', line, { condition: 'GRAVITY > 0' })
  paint(size)
  const { y, height } = boxOf('remove src/ball.ts:12')
  expect(y + height + 16).toBeLessThanOrEqual(size[1] - 8)
})

test('at a stop, a tall panel above makes room', async () => {
  const above = (ui) => ui.list('rows', -1, Array.from({ length: 60 }), { rows: 60 })
  const { hit, paint, boxOf } = openDebugger({ above })
  await hit()
  // The layout knows a panel's height from the paint before.
  paint()
  paint()
  expect(boxOf('watch').y).toBeLessThan(712 - 20)
})

test('watches follow the steps, say why they have no value, and are limited', async () => {
  const { click, read, session } = await stopped()
  await click('watch', 'ball.velocity.y * 2')
  await click('watch', 'rise')
  expect(read()).toEqual(expect.arrayContaining(['ball.velocity.y * 2 -10', expect.stringMatching(/^rise .*"rise"/)]))
  await click('over')
  expect(read()).toEqual(expect.arrayContaining(['ball.velocity.y * 2 8', 'rise 4']))
  session.continue()
  expect(read()).toContain('rise not stopped')
  await click('remove rise')
  expect(read().join()).not.toContain('rise')
  for (let n = 1; n <= 8; n++) await click('watch', `${n}`)
  expect(read()[3]).toBe('the list holds 8 watches. Remove one, or type print 8')
})

test('breakpoints show conditions, hits and problems, and can be opened and removed', async () => {
  const { click, read, session, view } = openDebugger()
  session.setBreakpoint('src/ball.ts', 11, { condition: 'fall < 0', fromHit: 3 })
  session.setBreakpoint('src/later.ts', 5)
  expect(read().slice(-5)).toEqual([
    'breakpoints 2',
    'src/ball.ts:11 0 hits',
    '  if fall < 0, from hit 3',
    'src/later.ts:5 0 hits',
    '  its file has not loaded',
  ])
  view.show.mockRejectedValue(new Error('there is no such file'))
  await click('open src/later.ts:5')
  expect([view.show.mock.calls, read()[3]]).toEqual([[[{ file: 'src/later.ts', line: 5 }]], 'there is no such file'])
  await click('remove src/later.ts:5')
  expect(session.breakpoints.map(({ line }) => line)).toEqual([11])
})

test.each([
  ['F10', {}, 'over'],
  ['F11', {}, 'in'],
  ['F11', { shiftKey: true }, 'out'],
  ['F10', { shiftKey: true }, 'back'],
  ['KeyO', CHORD, 'over'],
  ['KeyI', CHORD, 'in'],
  ['KeyU', CHORD, 'out'],
  ['KeyP', CHORD, 'back'],
  ['KeyO', { metaKey: true, altKey: true, altGraph: true, key: 'ø' }, 'over'],
])('%s with %j steps %s', async (code, more, kind) => {
  const { key, session } = await stopped()
  const step = vi.spyOn(session, 'step')
  expect(key(code, more)).toBe(true)
  await settle()
  expect(step.mock.calls).toEqual([[kind]])
})

test("AltGr, other modifiers, the user's binds and a key that the game holds are left alone", async () => {
  const { key, binds, session } = await stopped()
  binds.add('f10').add('ctrl+alt+i')
  const taken = [
    key('KeyC', { ...CHORD, altGraph: true, key: 'ć' }),
    key('KeyC', { ctrlKey: true }),
    key('F5', { ctrlKey: true }),
    key('F5', { shiftKey: true }),
    key('F10'),
    key('KeyI', CHORD),
    key('KeyO', { ...CHORD, repeat: true }),
  ]
  await settle()
  expect([taken.includes(true), session.stop.line]).toEqual([false, 11])
})

test('function keys are taken only during a stop, and a held F5 continues once', async () => {
  const { key, hit, host, session } = openDebugger()
  key('KeyB', CHORD)
  await settle()
  expect([session.waiting, key('F5'), key('F10'), key('F11')]).toEqual([true, false, false, false])
  await hit()
  expect(key('F5')).toBe(true)
  await settle()
  expect([session.stop, key('F5', { repeat: true })]).toEqual([null, true])
  await hit()
  expect(key('F5', { repeat: true })).toBe(true)
  await settle()
  expect(host.run).toHaveBeenCalledTimes(1)
  key('KeyC', CHORD)
  await settle()
  expect([host.run.mock.calls.length, key('F5')]).toEqual([2, false])
})

test('between a step and its stop the keys stay taken, and F5 ends a wait that goes on', async () => {
  const { key, host, session } = await stopped()
  let finishTick
  host.step.mockReturnValue(new Promise((resolve) => (finishTick = resolve)))
  key('F11', { shiftKey: true })
  await settle()
  expect([session.stop, key('F11', { shiftKey: true, repeat: true })]).toEqual([null, true])
  finishTick()
  await settle()
  expect([session.waiting, host.step.mock.calls.length, key('F5')]).toEqual([true, 1, true])
  await settle()
  expect([session.waiting, key('F5')]).toEqual([false, false])
})

test('a key that fails opens the panel, which says why', async () => {
  const { key, read, switches } = openDebugger()
  expect(key('KeyO', CHORD)).toBe(true)
  await settle()
  expect([switches.shows('debugger'), read()[3]]).toEqual([true, 'over is off: the game is not stopped at a line'])
})
