import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openGame } from './session.js'

const GAME = `
export let frames = 0
function double(n) {
  const twice = n * 2
  return twice
}
export function frame() {
  let total = 0
  ;[1, 2, 3].forEach((n) => {
    const part = double(n)
    total += part
  })
  frames++
}`

test('steps go in, over, out and back through a frame that has finished', async () => {
  const page = await openGame(GAME)
  await page.breakAt('const part', 'if n == 2')
  expect([await page.frame(), page.held, page.game.frames]).toEqual(['const part = double(n)', true, 1])
  expect(await page.locals()).toMatchObject({ n: 2, total: 2, part: '(no value yet)' })
  expect(await page.walk('step in', 'step over')).toEqual(['const twice = n * 2', 'return twice'])
  expect((await page.run('stack')).frames.map(({ line }) => line)).toEqual([5, 10, 9])
  expect(await page.walk('step back', 'step back', 'step over')).toEqual([
    'const twice = n * 2',
    'const part = double(n)',
    'total += part',
  ])
  // Not the callback's next call.
  expect(await page.walk('step out')).toEqual(['frames++'])
  expect(await page.locals()).toMatchObject({ total: 12, frames: 0 })
})

test('a step past the end of the recording runs one more frame, and the game stays held', async () => {
  const page = await openGame(GAME)
  await page.breakAt('frames++')
  await page.frame()
  expect(await page.walk('step over')).toEqual(['let total = 0'])
  expect([page.game.frames, page.held, page.session.waiting]).toEqual([2, true, false])
  expect((await page.reply('step back')).text).toContain('first recorded statement')
})

test('continue goes to each later hit of the frame before it lets the game run', async () => {
  const page = await openGame(GAME)
  await page.breakAt('total += part')
  await page.frame()
  const seen = []
  while (page.session.stop) {
    seen.push([await page.run('print n'), page.held])
    await page.run('continue')
  }
  expect([seen, page.held, page.game.frames]).toEqual([[1, 2, 3].map((n) => [n, true]), false, 1])
})

test('a breakpoint that is set during a stop is judged on the recording, and ends a step over', async () => {
  const page = await openGame(GAME)
  await page.run('break next')
  expect(await page.frame()).toBe('let total = 0')
  await page.breakAt('return twice', 'if twice > 2 hit 2')
  expect((await page.walk('step over', 'step over'))[1]).toBe('return twice')
  expect([await page.run('print n'), page.session.stop.reason]).toEqual([3, 'breakpoint'])
  await page.run('step back; continue')
  expect(page.session.breakpoints[0].hits).toBe(2)
})

const WAITING = `
export const gate = {}
async function fetchLevel() {
  const before = 1
  const level = await new Promise((resolve) => Object.assign(gate, { resolve }))
  return level + before
}
export function frame() {
  if (!gate.resolve) void fetchLevel()
  gate.frames = 1
}`

test('a step over an await waits for that call, while other code runs', async () => {
  const page = await openGame(WAITING)
  await page.breakAt('const level')
  await page.frame()
  expect([await page.walk('step over'), page.held, page.session.waiting]).toEqual([[undefined], false, true])
  expect(await page.frame()).toBeUndefined()
  page.game.gate.resolve(7)
  await expect.poll(() => page.source).toBe('return level + before')
  expect([await page.locals(), page.held]).toMatchObject([{ level: 7 }, true])
})

test('an await that ends during the stop is not lost', async () => {
  const page = await openGame(WAITING)
  await page.breakAt('const level')
  await page.frame()
  const { length } = page.session.stop
  page.game.gate.resolve(7)
  await expect.poll(() => page.session.stop.length).toBeGreaterThan(length)
  expect(await page.walk('step over')).toEqual(['return level + before'])
  expect(page.session.stop.notes).toEqual(['This ran during the stop, in code that a pause does not hold.'])
  expect(await page.walk('step back')).toEqual([expect.stringContaining('const level')])
})

test('a loop that a pause does not hold adds no hits, so continue lets go', async () => {
  const page = await openGame(GAME)
  await page.breakAt('frames++')
  for (let i = 0; i < 3; i++) await page.frame()
  expect([await page.walk('continue'), page.held]).toEqual([[undefined], false])
})

test('an error after a hit is reached by continue, and the first error stands', async () => {
  const page = await openGame(`
    export function frame(ship = null) {
      const speed = 3
      ship.x += speed
    }`)
  const crash = () => {
    try {
      page.game.frame.call()
    } catch (error) {
      return page.session.uncaught(error)
    }
  }
  expect([crash(), page.held]).toEqual([false, false])
  page.session.setBreakOnErrors(true)
  await page.breakAt('const speed')
  expect(crash()).toBe(true)
  await page.session.settled()
  expect(crash()).toBe(true)
  const { stop } = await page.run('continue')
  expect(stop).toMatchObject({ reason: 'error', source: 'ship.x += speed', error: expect.stringContaining('null') })
  expect(await page.locals()).toEqual({ ship: null, speed: 3 })
  expect(await page.walk('continue')).toEqual([undefined])
})

test('a step over a call that is too long to record still arrives, and a cut is told', async () => {
  const page = await openGame(`
    function heavy() {
      let sum = 0
      for (let i = 0; i < 20000; i++) sum += i
      return sum
    }
    export function frame() {
      const sum = heavy()
      return sum + 1
    }`)
  await page.breakAt('const sum')
  await page.frame()
  expect(page.session.stop.length).toBeLessThanOrEqual(5000)
  expect(await page.walk('step over')).toEqual(['return sum + 1'])
  expect(await page.run('print sum')).toBe((20000 * 19999) / 2)
  expect(page.session.stop.notes).toEqual([expect.stringMatching(/full, and lacks 35,5\d\d statements/)])
  expect(await page.walk('step back', 'step in')).toEqual(['const sum = heavy()', 'let sum = 0'])
  expect(page.session.stop.notes).toEqual([])

  await page.run('continue; break remove')
  await page.breakAt('let sum')
  await page.frame()
  expect(page.session.stop.notes).toEqual(['The recording was cut after 5,000 statements.'])
  expect(await page.reply('step out')).toMatchObject({ ok: false, text: expect.stringContaining('was cut') })
})

test('when the host goes, the stop ends', async () => {
  const page = await openGame(GAME)
  await page.run('break next')
  await page.frame()
  page.disconnect()
  expect(page.session.holding).toBe(false)
  expect((await page.reply('locals')).text).toContain('not stopped at a line')
})

test('a step back undoes a step over, and values repeat', async () => {
  const page = await openGame(GAME)
  await fc.assert(
    fc.asyncProperty(fc.nat(14), async (depth) => {
      page.session.leave()
      await page.run('break next')
      await page.frame()
      for (let i = 0; i < depth; i++) await page.run('step in')
      const { position, frames } = page.session.stop
      const before = await page.locals()
      const { stop } = await page.run('step over')
      fc.pre(stop.frames.length === frames.length && stop.position > position)
      expect([(await page.run('step back')).stop.position, await page.locals()]).toEqual([position, before])
    }),
    { numRuns: 30 },
  )
})
