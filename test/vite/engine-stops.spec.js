import { expect } from '@playwright/test'
import { filesOf, playing } from './held-games.js'
import { open, run, test } from './project.js'

const start = async (page, project) => playing(page, await project({ files: filesOf('engine.js') }), 'engine.js')

test('on the engine, dump follows the steps of a stop, and the game goes on as it would have @long', async ({
  page,
  project,
}) => {
  const game = await start(page, project)
  await game.open('?hold')
  await game.say('step 16')
  const atSixteen = await game.value('dump all(age)')
  await game.say('step 64')
  const plain = { hash: await game.value('dump hash'), counts: await game.counts() }

  await game.open('?hold')
  await game.breakAt('age', 'if game.frames == 17')
  await game.say('step 100')
  expect(await game.value('dump tick')).toBe(16)
  expect(await game.value('dump all(age)')).toEqual(atSixteen)
  await game.say('continue')
  const [oldest, ...others] = atSixteen
  expect(oldest).toEqual({ ticks: 11 })
  const { data, text } = await game.say('dump all(age)')
  expect(data).toEqual([{ ticks: 12 }, ...others])
  expect(text).toContain(`the world before engine.js:${game.line('age')} ran. In updateEach`)

  await game.say('break remove')
  await game.breakAt('spawned')
  await game.say('continue')
  expect(await game.value('dump count(age)')).toBe(4)
  await game.say('step back')
  expect(await game.value('dump count(age)')).toBe(3)
  expect(Object.keys((await game.value('dump')).entities)).toHaveLength(4)
  expect((await game.say('dump sounds')).text).toContain('as they are now')

  await game.say('break remove')
  await game.breakAt('destroy')
  await game.say('step 100')
  expect(await game.value('dump count(age)')).toBe(4)
  await game.say('step in')
  expect(await game.value('dump count(age)')).toBe(3)
  while ((await game.counts()).frames < 80) await game.say(`step ${80 - (await game.counts()).frames}`)
  expect({ hash: await game.value('dump hash'), counts: await game.counts() }).toEqual(plain)
})

test('on the engine, replays and rewinds hit nothing, and an error is logged once the tick goes on @long', async ({
  page,
  project,
}) => {
  const logged = []
  page.on('console', (message) => logged.push(message.text()))
  const errors = () => logged.filter((text) => text.includes('too old')).length
  const game = await start(page, project)
  await game.open('?hold')
  await game.say('edit on; step 20')
  await game.breakAt('update')
  await game.say('step')
  const hits = async () => (await game.value('breaks')).debugger.breakpoints[0].hits
  await game.say('replay save')
  expect(await game.stop()).not.toBeNull()
  expect((await game.say('replay play')).text).toContain('all 21 ticks match')
  expect([await hits(), await game.stop()]).toEqual([1, null])
  for (const line of ['back 5', 'restart']) {
    await game.say('step')
    expect(await game.stop()).not.toBeNull()
    await game.say(line)
    expect(await game.stop()).toBeNull()
  }
  expect(await hits()).toBe(3)

  await game.say('break remove; break errors on')
  await game.open('?hold')
  await page.evaluate(() => (window.game.failAt = 7))
  expect((await game.say('step 100')).text).toContain('system "ageing" threw: too old')
  expect(await game.stop()).toMatchObject({ reason: 'error', line: game.line('throw') })
  expect(await game.value('print before')).toBe(7)
  expect(await game.value('dump count(age)')).toBe(2)
  expect([(await game.counts()).after, errors()]).toEqual([7, 0])
  await game.say('continue')
  await game.runsOn()
  const { frames, after } = await game.counts()
  expect([after, errors()]).toEqual([frames, 1])
})

test('a walk in the coin game ends at a stop, and later reaches the same hash @long', async ({ page, project }) => {
  const made = await project({ samples: ['coins'] })
  const game = playing(page, made, 'coins/rules.ts')
  await open(page, `${made.url}/coins/?hold`)
  await game.say('walk 4 4 within 40')
  const hash = await game.value('dump hash')

  await open(page, `${made.url}/coins/?hold`)
  const line = made.lineOf('coins/rules.ts', 'round.secondsLeft = Math.max')
  await game.say(`break at rules.ts:${line} hit 10`)
  expect(await game.value('walk 4 4')).toMatchObject({ steps: 10, stopped: `stopped at coins/rules.ts:${line}` })
  const left = await game.value('print round.secondsLeft')
  expect(await game.value('dump round.secondsLeft')).toBe(left)
  await game.say('step out')
  expect(await game.value('dump round.secondsLeft')).toBeCloseTo(left - 1 / 60, 9)
  await game.say('break remove; step 30')
  expect((await run(page, 'dump hash')).data).toBe(hash)
})
