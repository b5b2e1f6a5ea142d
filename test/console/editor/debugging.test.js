import { expect, test } from 'vitest'
import { breakpointsIn, stopLineIn, valueAt } from '../../../console/editor/debug-lines.ts'
import { Storage } from '../../../engine/base/storage.ts'
import { keep } from '../../../engine/debugger/kept-value.ts'
import { DebugSession } from '../../../engine/debugger/session/index.ts'
import { editing } from './desk.js'

const CODE = `const size = 1
function other(speed) { return speed + size }
class Ball {
  move(speed) {
    const { spot } = this
    spot.x += speed * this.mass + all[0].x
    all.forEach((size) => use(size, { speed }))
  }
  stop() { return this.mass }
}`
const VARIABLES = { speed: 3, spot: { x: 4, xRate: 5 }, this: { mass: 6 }, size: 1 }

/** The real session, over a recorder that has one statement on each line with code, and records line 6. */
async function debugging() {
  const script = { path: 'a.ts', text: CODE }
  script.sites = [1, 2, 5, 6, 7, 9].map((line) => ({ script, line, column: 1, names: Object.keys(VARIABLES) }))
  const variables = Object.entries(VARIABLES).map(([name, value]) => ({
    name,
    scope: name === 'size' ? 'module' : 'local',
    value: keep(value, { depth: 2, fields: 16, values: 64 }),
  }))
  const statement = { site: script.sites[3], call: { name: 'move' }, caller: null, variables, hit: false }
  const recording = { statements: [statement], start: 0, cut: false, missedHits: 0 }
  const recorder = { scripts: new Map([['a.ts', script]]), arm() {}, finish: () => null, thrown: () => recording }
  const session = new DebugSession(recorder, new Storage(null, '', () => {}))
  const desk = await editing(CODE, { session })
  const stop = () => {
    session.setBreakOnErrors(true)
    session.uncaught(new Error('oops'))
  }
  const goTo = (line) => desk.editor.show({ file: 'a.ts', line })
  return Object.assign(desk, { session, stop, goTo, marked: () => [...breakpointsIn(desk.editor.tab, session).keys()] })
}

test("breakpoints are set on the running text's lines, and shown on the buffer's", async () => {
  const desk = await debugging()
  desk.type('use()\n')
  await desk.goTo(1)
  desk.press('F9')
  expect(desk.status).toBe('the game does not run line 1 yet. Save the file first')
  await desk.goTo(7)
  desk.press('F9')
  expect([desk.session.breakpoints[0].line, desk.marked()]).toEqual([6, [7]])
  desk.type('x')
  expect(desk.marked()).toEqual([7])
  desk.press('shift+ArrowDown', 'Delete', 'shift+End', 'Delete')
  expect(desk.marked()).toEqual([])
  desk.press('ctrl+z', 'ctrl+z', 'ctrl+z')
  await desk.goTo(7)
  desk.press('F9')
  expect(desk.session.breakpoints).toEqual([])
})

test('a condition and a hit count are entered in a bar, which stays open on a mistake', async () => {
  const desk = await debugging()
  await desk.goTo(6)
  desk.press('shift+F9')
  desk.fill('sped > 2')
  desk.press('Enter')
  expect([desk.status, desk.session.breakpoints]).toEqual([expect.stringContaining('speed'), []])
  desk.fill('speed > 2')
  desk.press('Tab')
  desk.fill('many')
  desk.press('Enter')
  expect(desk.status).toBe('from hit takes a whole number from 1, got "many"')
  desk.fill('3')
  desk.press('Enter')
  expect(desk.session.breakpoints).toMatchObject([{ line: 6, condition: 'speed > 2', fromHit: 3 }])
  desk.press('shift+F9')
  expect(desk.editor.bar.fields.map(({ text }) => text)).toEqual(['speed > 2', '3'])
})

test('a stop follows its line, and is not marked once that line is changed', async () => {
  const desk = await debugging()
  desk.stop()
  desk.press('Enter')
  expect(stopLineIn(desk.editor.tab, desk.session)).toMatchObject({ line: 7, state: 'same', kind: 'error' })
  expect(desk.status).toBe('line 7 threw: oops')
  await desk.goTo(7)
  desk.type('// ')
  expect(desk.status).toMatch(/^stopped at a line that has been changed since it ran: spot\.x \+= /)
})

test.each([
  ['move(|speed)', 'speed 3'],
  ['{ |spot }', 'spot {'],
  ['spot.|x +=', 'spot.x 4'],
  ['this.|mass +', 'this.mass 6'],
  ['{ |speed }))', 'speed 3'],
  ['speed + |size', 'size 1'],
  ['other(|speed)', ''],
  ['return |speed', ''],
  ['return this.|mass', ''],
  ['use(|size', ''],
  ['all[0].|x', ''],
  ['|const size', ''],
])('at %j the recorded value is %j', async (place, expected) => {
  const desk = await debugging()
  desk.stop()
  const found = valueAt(desk.editor.tab, desk.session, CODE.indexOf(place.replace('|', '')) + place.indexOf('|'))
  expect(found ? `${found.path.join('.')} ${found.local.text[0]}` : '').toBe(expected)
})

test("completion offers a stop's variables and their fields first, with their values", async () => {
  const desk = await debugging()
  desk.stop()
  desk.press('ctrl+End', 'Enter')
  desk.type('s')
  expect(desk.editor.completion.choices.map(({ word }) => word)).toEqual(['speed', 'spot', 'size', 'stop'])
  desk.type('pot.')
  expect(desk.editor.completion.choices).toEqual([
    { word: 'x', value: '4' },
    { word: 'xRate', value: '5' },
  ])
  desk.press('ArrowUp', 'Tab')
  expect(desk.shown).toMatch(/spot\.xRate\|$/)
})
