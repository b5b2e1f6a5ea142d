import { expect } from '@playwright/test'
import { filesOf, playing } from './held-games.js'
import { open, run, test } from './project.js'

const RED = [255, 0, 0]

async function start(page, project, script, query, options) {
  const game = playing(page, await project({ files: filesOf(script), options }), script)
  await game.open(query)
  return game
}

/** A hit lets its own frame finish and no other run, whether the game runs freely or is stepped. */
async function checkHolds(game, script) {
  await game.breakAt('update', 'hit 3')
  await game.say('resume')
  await game.stopped()
  const before = await game.value('print before')
  const held = await game.counts()
  expect(held.frames).toBe(before + 1)
  if ('draws' in held) expect(held.draws).toBe(held.frames)
  const place = `stopped at ${script}:${game.line('update')}`
  expect(await game.notices()).toContain(`${place}. This is a recording`)

  await game.breakAt('update', `if before == ${before + 7}`)
  expect((await game.say('step 100')).text).toMatch(new RegExp(`^stepped 7 ticks, now at \\d+: ${place}$`))
  expect(await game.value('print before')).toBe(before + 7)
  await game.breakAt('update', `if before == ${before + 9}`)
  expect(await game.value('until false')).toMatchObject({ held: false, steps: 2, stopped: place })
  await game.say('step 2')
  expect(await game.stop()).toBeNull()
  expect(await game.notices()).not.toContain('stopped at')
  await game.idle()
  expect((await game.counts()).frames).toBe(before + 12)

  await game.breakAt('update')
  await game.say('step')
  await game.say('continue')
  await game.stopped()
  expect((await game.counts()).frames).toBe(before + 14)
  await game.say('break remove')
}

async function checkRedraws(game) {
  expect(await game.middle()).toEqual(RED)
  await game.say('set box material.color #0000ff')
  expect(await game.middle()).toEqual([0, 0, 255])
}

test('a stop holds a plain game after its frame, ends steps, and lets go again @long', async ({ page, project }) => {
  const game = await start(page, project, 'plain.js')
  await checkHolds(game, 'plain.js')
  await checkRedraws(game)
  expect((await game.say('dump frames')).text).toContain('This is the end of the frame')
  await game.say('resume')
  expect(await game.stop()).toBeNull()
  await game.runsOn()

  await game.say('break next')
  await game.stopped()
  await page.evaluate(() => window.wirehud.dispose())
  await game.runsOn()
})

for (const [script, query, draws] of [
  ['plain.js', '?hold', true],
  ['plain.js', '?record', true],
  ['clock.js', '', true],
  ['clock.js', '?hold', false],
  ['nodes.js', '', true],
  ['fiber.jsx', '', true],
  ['fiber.jsx', '?own', true],
  ['engine.js', '', false],
]) {
  test(`a stop holds ${script}${query}, and disposing lets it go @long`, async ({ page, project }) => {
    const game = await start(page, project, script, query)
    await checkHolds(game, script)
    if (draws) await checkRedraws(game)
    await game.breakAt('update')
    await page.evaluate(() => window.wirehud.dispose())
    await game.runsOn()
  })
}

test('a stop in a handler, a timer or an async function holds the game @long', async ({ page, project }) => {
  const game = await start(page, project, 'plain.js')
  for (const [mark, count] of Object.entries({ key: 'keys', timer: 'beats' })) {
    await game.breakAt(mark)
    if (mark === 'key') await page.keyboard.press('a')
    expect((await game.stopped()).line).toBe(game.line(mark))
    const then = await game.value('print game')
    expect(await game.counts()).toMatchObject({ frames: then.frames, [count]: then[count] + 1 })
    expect(await game.middle()).toEqual(RED)
    await game.say('break remove; continue')
  }

  await game.breakAt('before await')
  await page.keyboard.press('l')
  await game.stopped()
  await game.say('step over; step over')
  expect((await game.stopped()).line).toBe(game.line('after await'))
  expect(await game.value('print first')).toBe('map!')
  expect(await game.value('print game.loaded')).toBe('')
  const { frames } = await game.counts()
  await game.idle()
  expect(await game.counts()).toMatchObject({ frames, loaded: 'map!' })
})

test('a stored breakpoint holds the game after its first frame, or in the frame of the hit @long', async ({
  page,
  project,
}) => {
  const game = await start(page, project, 'plain.js')
  await game.breakAt('start')
  await game.open()
  expect(await game.stopped()).toMatchObject({
    line: game.line('start'),
    notes: ['The game was starting, and could only be held after frame 1.'],
  })
  expect(await game.counts()).toMatchObject({ frames: 1, draws: 1 })
  await checkRedraws(game)

  await game.say('break remove')
  await game.breakAt('update', 'if before == 1')
  await game.open()
  await game.stopped()
  expect(await game.counts()).toMatchObject({ frames: 2, draws: 2 })
  await game.say('break remove')
  await game.open()
  await game.runsOn()
})

test('what the tools run of the game hits no breakpoint, and a rewind ends a stop @long', async ({ page, project }) => {
  const game = await start(page, project, 'plain.js', '?snapshots')
  await game.say('edit on; overlay own on; step 5')
  for (const mark of ['redraw', 'expose', 'panel', 'restore']) await game.breakAt(mark)
  await game.say('break next')
  await checkRedraws(game)
  await game.say('dump frames; why box; draws; seek 1; back 2')
  const { stop, waiting, breakpoints } = (await game.value('breaks')).debugger
  expect({ stop, waiting, hits: breakpoints.map(({ hits }) => hits) }).toEqual({
    stop: null,
    waiting: true,
    hits: [0, 0, 0, 0],
  })

  await game.say('breaks clear')
  await game.breakAt('click')
  await game.say('click own/more')
  expect((await game.stopped()).line).toBe(game.line('click'))
  await game.say('back 1')
  expect(await game.stop()).toBeNull()
})

test('a watched replay ends at a breakpoint, and a rewind runs past it @long', async ({ page, project }) => {
  const game = await start(page, project, 'plain.js', '?record&hold')
  await game.say('step 20')
  const { frames } = await game.counts()
  await game.breakAt('update', 'if before == 9')
  const reloaded = async (line) => {
    await Promise.all([page.waitForEvent('load'), run(page, line)])
    await page.waitForFunction(() => window.wirehud)
    await page.evaluate(() => window.wirehud.ready.then(() => {}))
  }
  await reloaded('back 3')
  expect(await game.stop()).toBeNull()
  expect((await game.counts()).frames).toBe(frames - 3)

  await game.say('replay save')
  await reloaded('replay play')
  await game.stopped()
  expect((await game.counts()).frames).toBe(10)
  expect((await game.say('replay')).text).toContain(`stopped at plain.js:${game.line('update')}: played 10 of`)
  await game.say('continue')
  await game.runsOn()
})

test('a stop says so where the game cannot be held @long', async ({ page, project }) => {
  const game = await start(page, project, 'plain.js', '', { debug: true, pageTime: false })
  await game.breakAt('update', 'hit 2')
  expect((await game.stopped()).notes.join()).toContain('The game is not held: nothing listens to the clock')
  expect(await game.notices()).toContain('the game runs on')
  await game.runsOn()
})

test('break errors stops at the line that threw, and the page hears of it once @long', async ({ page, project }) => {
  const errors = []
  page.on('pageerror', ({ message }) => errors.push(message))
  const game = await start(page, project, 'plain.js')
  await game.say('break errors on')
  const failAt = await page.evaluate(() => (window.game.failAt = window.game.frames + 5))
  expect(await game.stopped()).toMatchObject({ reason: 'error', line: game.line('throw'), error: 'out of 2' })
  expect(await game.value('print lives')).toBe(3)
  expect((await game.value('stack')).frames.map(({ name }) => name)).toEqual(['fail', 'update'])
  expect((await game.value('breaks')).stopped).toMatchObject({ kind: 'error', text: 'out of 2' })
  expect(await game.counts()).toMatchObject({ frames: failAt + 1, draws: failAt + 1, heard: 1 })
  await game.say('continue')
  await game.runsOn()

  await page.keyboard.press('r')
  expect(await game.stopped()).toMatchObject({ line: game.line('throw'), error: 'out of 4' })
  await game.say('continue')
  await game.runsOn()
  expect((await game.counts()).heard).toBe(2)
  expect(errors).toEqual(['out of 2', 'out of 4'])

  // This game never draws, so it is never ready.
  await page.goto(`${page.url()}?broken`)
  await page.waitForFunction(() => window.wirehud)
  expect(await game.stopped()).toMatchObject({ line: game.line('throw'), error: 'out of 6' })
  expect((await game.value('breaks')).breakOnErrors).toBe(true)
  await game.say('breaks clear')
  await game.open()
  expect((await game.value('breaks')).breakOnErrors).toBe(false)
})

test('with nothing armed, the plugin lets the overlay sleep @long', async ({ page, project }) => {
  const game = await start(page, project, 'plain.js')
  /** It sleeps after 120 frames, and a read wakes it. */
  const sleeps = async () => {
    const { frames } = await game.counts()
    await page.waitForFunction((before) => window.game.frames > before + 140, frames)
    return page.evaluate(() => window.wirehud.read('stats').join().includes('Frames are not measured'))
  }
  // A hitch would wake it too.
  await game.say('overlay stats off; overlay own off; hud.hitchMs 2000')
  await expect.poll(sleeps).toBe(true)
  await game.breakAt('key')
  expect(await sleeps()).toBe(false)
  await game.say('break remove')
  await expect.poll(sleeps).toBe(true)
})

test('a stop holds the marble run, which draws through a composer @long', async ({ page, project }) => {
  const made = await project({ samples: ['r3f'] })
  const game = playing(page, made, 'r3f/marble-run.tsx')
  await open(page, `${made.url}/r3f/`)
  await game.say(`break at marble-run.tsx:${made.lineOf('r3f/marble-run.tsx', 'translation().y > -8')} hit 20`)
  await game.stopped()
  const hash = await game.value('dump hash')
  await game.say('step over; step back')
  await game.idle()
  expect(await game.value('dump hash')).toBe(hash)
  await game.say('break remove; continue')
  await expect.poll(() => game.value('dump hash')).not.toBe(hash)
})
