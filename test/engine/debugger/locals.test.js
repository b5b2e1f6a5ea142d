import { expect, test } from 'vitest'
import { openGame } from './session.js'

const GAME = `
export const getters = { runs: 0 }
export function frame() {
  const [none, nan, big, text] = [undefined, NaN, 2n ** 70n, 'a "b"']
  const many = Array.from({ length: 1000 }, (_, i) => i)
  const deep = { a: { b: { c: { d: { e: 1 } } } } }
  const ship = { at: { x: 3, y: 4, z: 0 }, tags: new Map([['k', 1]]), get speed() { return getters.runs++ } }
  ship.self = ship
  ship.at.x = 30
  deep.a.b.c.d.e = 2
  many[900] = -1
}`

async function stopped() {
  const page = await openGame(GAME)
  await page.breakAt('ship.at.x = 30')
  await page.frame()
  return page
}

test('a primitive is itself, and an object is as it was before the line ran', async () => {
  const page = await stopped()
  expect(await page.locals()).toMatchObject({ none: undefined, nan: NaN, big: 2n ** 70n, text: 'a "b"' })
  expect(await page.locals('0 ship.self.at')).toEqual({ x: 3, y: 4, z: 0 })
  expect(await page.locals('ship')).toMatchObject({ at: '{x: 3, y: 4, z: 0}', speed: '(getter)' })
  expect(await page.locals('ship.tags[0]')).toEqual({ 0: 'k', 1: 1 })
  await page.run('step over')
  expect([await page.locals('ship at x'), page.game.getters.runs]).toEqual([{ x: 30 }, 0])
})

test('what lies beyond the recording is marked as read now, and a list is bounded', async () => {
  const page = await stopped()
  expect((await page.run('locals deep.a.b.c.d')).locals).toMatchObject([{ name: 'e', value: 2, now: true }])
  expect((await page.reply('locals many[900]')).text).toMatch(/^now +900 +-1\n.*may have changed/)
  const { locals, more } = await page.run('locals many')
  expect([locals.length, more, locals[0].now, locals[99].now]).toEqual([100, 900, false, true])
})

test('an expression reads recorded values, and never a later one', async () => {
  const page = await stopped()
  expect(await page.run('print distance(ship.at, ship.self.at) + ship.at.x * many.length')).toBe(3000)
  expect(await page.run('print ship.self == ship')).toBe(true)
  expect(await page.run('print ship.at')).toEqual({ x: 3, y: 4, z: 0 })
  for (const [expression, message] of [
    ['deep.a.b.c.d.e', 'was not recorded'],
    ['many[900]', 'was not recorded'],
    ['sum(many)', 'was not recorded'],
    ['ship.speed', 'is a getter'],
    ['ship.at.w', 'there is no field "w"'],
    ['ship.constructor', 'there is no field'],
    ['shp', 'Did you mean "ship"?'],
    ['object("ship")', 'Use dump'],
  ])
    expect(await page.reply(`print ${expression}`)).toMatchObject({ ok: false, text: expect.stringContaining(message) })
})

test.each([
  ['locals 4', 'The stack has 1 frame'],
  ['stack 1', 'The stack has 1 frame'],
  ['locals shp', 'Did you mean "ship"?'],
  ['locals ship.att', 'Did you mean "at"?'],
  ['locals text.x', 'has no field "x"'],
  ['locals many[', 'a path is a variable and its fields'],
])('%s is refused', async (line, message) => {
  expect(await (await stopped()).reply(line)).toMatchObject({ ok: false, text: expect.stringContaining(message) })
})

test('the private fields that a method mentions are variables, and no private getter runs', async () => {
  const page = await openGame(`
    export let reads = 0
    class Ship {
      #config = { speed: 3 }
      #fuel = 2
      get #range() { return reads++ }
      fly() {
        for (const step of [1, 2]) {
          this.#fuel -= step * this.#config.speed
        }
        return this.#range
      }
    }
    export const frame = () => new Ship().fly()`)
  await page.breakAt('this.#fuel -=', 'if this.#fuel < 0 && "this.#".length == 6')
  await page.frame()
  expect(await page.locals()).toEqual({ step: 2, this: 'Ship {}', 'this.#fuel': -1, 'this.#config': '{speed: 3}' })
  expect([await page.run('print this.#config.speed'), await page.locals('this.#config')]).toEqual([3, { speed: 3 }])
  expect(page.game.reads).toBe(1)
})
