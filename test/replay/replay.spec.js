// What is played live under ?record comes out the same in a fresh page. The games' own diaries and pixels are the judges.
import { readFileSync, writeFileSync } from 'node:fs'
import { expect, HudPage, test } from 'wirehud/playwright'
import { diaryOf, frames, hold, openLive, run, save } from './recording.js'

const VIEWPORT = { width: 320, height: 240 }
test.use({ viewport: VIEWPORT })

const fileOf = (info) => info.outputPath('replay.json')
const freshHud = async (context) => new HudPage(await context.newPage())
const pictureOf = (page) => new HudPage(page).capture({ only: 'game' })

async function drop(page, text) {
  await page.keyboard.press('`')
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([content], 'glitch.json'))
    return transfer
  }, text)
  await page.locator('canvas').dispatchEvent('drop', { dataTransfer, clientX: 100, clientY: 100 })
}

/** Waits for a page that reloads to play a replay, and gives the result. */
async function playedAfterReload(page, start) {
  await Promise.all([page.waitForEvent('domcontentloaded'), start()])
  await expect.poll(() => page.evaluate(() => Boolean(window.wirehud))).toBe(true)
  await page.evaluate(() => wirehud.ready)
  return (await run(page, 'replay')).data.played
}

async function expectSameInFreshPage(page, context, info, url) {
  await save(page, fileOf(info))
  const hud = await freshHud(context)
  const result = await hud.replay(fileOf(info), { url, draw: true })
  expect(result).toMatchObject({ ok: true, frame: (await run(page, 'replay')).data.frames })
  expect(await diaryOf(hud.page)).toEqual(await diaryOf(page))
  expect((await hud.capture({ only: 'game' })).equals(await pictureOf(page))).toBe(true)
  return hud
}

test('the arena is played live, saved from the console, and reaches the same picture in a fresh page', async ({
  page,
  context,
}, info) => {
  await openLive(page, '/samples/arena/?record')
  await run(page, 'mouse click 160 120; keys w; wait 3; mouse move 40 5; mouse click; wait 2; keys')
  const download = page.waitForEvent('download')
  await page.keyboard.type('`pause; replay save glitch\n')
  await (await download).saveAs(fileOf(info))
  const { data: z } = await run(page, 'dump object("player").position.z')
  expect(z).toBeLessThan(13)

  const hud = await freshHud(context)
  expect((await hud.replay(fileOf(info))).text).toMatch(/played \d+ frames, and each matched/)
  expect((await hud.run('dump object("player").position.z')).data).toBe(z)
  expect((await hud.capture({ only: 'game' })).equals(await pictureOf(page))).toBe(true)
})

test('clocks, random numbers, timers, idle callbacks, loads, input and a resize all repeat @long', async ({
  page,
  context,
}, info) => {
  await page.route('**/map.png', (route) => setTimeout(() => route.continue(), 150))
  await openLive(page, '/test/replay/?record&slow')
  for (const key of 'dlita') await hold(page, key)
  await page.mouse.move(250, 150, { steps: 5 })
  await page.setViewportSize({ width: 400, height: 260 })
  await expect.poll(async () => (await diaryOf(page)).join()).toContain('loaded')
  await frames(page, 3)
  const hud = await expectSameInFreshPage(page, context, info, '/test/replay/?slow')
  expect((await diaryOf(hud.page)).join()).toMatch(/idle.*timeout/)
})

test('the game runs at its normal speed, and the seed decides its numbers @timed @long', async ({ page }) => {
  await openLive(page, '/test/replay/?record=7&overlays=none')
  const read = () => page.evaluate(() => [performance.now(), document.timeline.currentTime])
  const [game, real] = await read()
  await frames(page, 90)
  const [gameEnd, realEnd] = await read()
  expect((gameEnd - game) / (realEnd - real)).toBeCloseTo(1, 1)
  const firstNumber = async (seed) => {
    await openLive(page, `/test/replay/?record=${seed}&hold`)
    return (await diaryOf(page))[0].split(' ').at(-1)
  }
  expect(await firstNumber(7)).toBe(await firstNumber(7))
  expect(await firstNumber(8)).not.toBe(await firstNumber(7))
})

test('pauses, steps, speeds and the overlay itself do not disturb a recording @long', async ({
  page,
  context,
}, info) => {
  await openLive(page, '/test/replay/?record')
  await run(page, 'pause; keys d; step 4; keys; speed 0.25; resume; wait 3; speed 2; overlay gpu; overlay memory')
  await run(page, 'select ship; freecam on; viewmode normals; wait 3; viewmode lit; freecam off; doctor; speed 1')
  await run(page, 'pause; seek 2; seek; resume; wait 2')
  await page.keyboard.type('`dddd')
  await expectSameInFreshPage(page, context, info)
})

test('a menu before the renderer is part of the recording @long', async ({ page, context }, info) => {
  await page.goto('/test/replay/?menu&record')
  // The recording has begun once the page's clock runs.
  const startMs = await page.evaluate(() => performance.now())
  await expect.poll(() => page.evaluate(() => performance.now())).toBeGreaterThan(startMs)
  await page.getByRole('button').click()
  await page.evaluate(() => wirehud.ready)
  await hold(page, 'd')
  await expectSameInFreshPage(page, context, info, '/test/replay/?menu')
})

test("under plain attach, the game's clock, verbs and variables repeat @long", async ({ page, context }, info) => {
  await openLive(page, '/test/replay/attached.html?record')
  await run(page, 'lift 2; wait 3; pause; step 5; wait 2; resume; warp -1; speed 0.5; wait 3; reset lift; wait 3')
  await run(page, 'pause; wait 2')
  const { data: position } = await run(page, 'dump object("ship").position')
  await save(page, fileOf(info))
  const hud = await freshHud(context)
  await hud.replay(fileOf(info))
  expect(position.z).toBe(-1)
  expect((await hud.run('dump object("ship").position')).data).toEqual(position)
})

test("React's own commits fall in the same frames @long", async ({ page, context }, info) => {
  await openLive(page, '/test/replay/fiber.html?record')
  for (const key of 'abc') await hold(page, key, 5)
  await page.mouse.move(250, 200, { steps: 20 })
  await run(page, 'pause; step 3; resume; wait 5')
  await expectSameInFreshPage(page, context, info)
})

test("text that troika's worker lays out arrives in the same frame @long", async ({ page, context }, info) => {
  await openLive(page, '/test/replay/fiber.html?record')
  await page.keyboard.press('t')
  await expect.poll(async () => (await diaryOf(page)).join()).toContain('sign')
  await frames(page, 3)
  await expectSameInFreshPage(page, context, info)
})

test('a dropped file plays in a fresh page, and a bad one leaves the game alone @long', async ({ page }, info) => {
  await openLive(page, '/test/replay/?record')
  await hold(page, 'd')
  await save(page, fileOf(info))
  const [diary, text] = [await diaryOf(page), readFileSync(fileOf(info), 'utf8')]

  await openLive(page, '/test/replay/')
  const bad = [
    [text.slice(0, -40), /cut short/],
    [text.replace(/"version": ?3/, '"version":4'), /version 4.*Update wirehud/],
    ['{"scores":[1]}', /no wirehud replay/],
    [readFileSync('test/engine/game-subject/replay-v1.json', 'utf8'), /engine/],
  ]
  await page.evaluate(() => (window.untouched = true))
  for (const [file, message] of bad) {
    await drop(page, file)
    await expect(page.getByRole('log')).toContainText(message)
    await page.keyboard.press('Escape')
  }
  expect(await page.evaluate(() => [window.untouched, wirehud.clock.paused, sessionStorage.length])).toEqual([
    true,
    false,
    0,
  ])
  expect(await playedAfterReload(page, () => drop(page, text))).toMatchObject({ ok: true })
  expect(await diaryOf(page)).toEqual(diary)
})

test('a difference is named by its frame and object, with a likely cause @long', async ({ page, context }, info) => {
  await openLive(page, '/test/replay/?record')
  await frames(page, 12)
  await page.keyboard.press('k')
  await expect.poll(async () => (await run(page, 'dump object("rock").position.z')).data).not.toBe(0)
  await frames(page, 3)
  expect(await save(page, fileOf(info))).toMatch(/cannot repeat.*worker/i)
  const hud = await freshHud(context)
  await expect(hud.replay(fileOf(info))).rejects.toThrow(/rock[^]*worker/)
  await expect(hud.replay(fileOf(info), { url: '/test/replay/?changed' })).rejects.toThrow(/frame 7\b/)
  expect((await hud.run('replay')).data.played).toMatchObject({ frame: 7, object: expect.stringContaining('rock') })
})

test('an edit is named as the cause, and a password is not in the file @long', async ({ page, context }, info) => {
  await openLive(page, '/test/replay/?record')
  await page.locator('input').click()
  await page.keyboard.type('qzqzq')
  await run(page, 'hide ship; wait 3')
  expect(await save(page, fileOf(info))).toMatch(/password[^]*hide ship/)
  const { readTape } = await import('../../dist/console/replay/tape-file.js')
  const { events } = await readTape(readFileSync(fileOf(info), 'utf8'))
  expect(JSON.stringify(events)).not.toMatch(/Key[QZ]|"[qz]+"/)
  await expect((await freshHud(context)).replay(fileOf(info))).rejects.toThrow(/ship[^]*hide ship/)
})

test('back reloads, runs forward without drawing, and the recording goes on from there @long', async ({
  page,
  context,
}, info) => {
  await page.addInitScript(() => {
    const drawElements = Reflect.get(WebGL2RenderingContext.prototype, 'drawElements')
    window.boxesDrawn = 0
    WebGL2RenderingContext.prototype.drawElements = function (mode, count, ...rest) {
      window.boxesDrawn += count === 36
      drawElements.call(this, mode, count, ...rest)
    }
  })
  await openLive(page, '/test/replay/?record')
  await page.keyboard.down('d')
  await frames(page, 40)
  await run(page, 'pause; step 1')
  const [diary, picture] = [await diaryOf(page), await pictureOf(page)]
  await run(page, 'step 5')

  expect(await playedAfterReload(page, () => run(page, 'back 5'))).toMatchObject({ ok: true })
  expect(await diaryOf(page)).toEqual(diary)
  expect((await pictureOf(page)).equals(picture)).toBe(true)
  expect(await page.evaluate(() => boxesDrawn)).toBeLessThan(30)

  // The key that was held then is let go, since nobody holds it now.
  await run(page, 'resume; wait 2')
  const x = await page.evaluate(() => ship.position.x)
  await frames(page, 3)
  expect(await page.evaluate(() => ship.position.x)).toBe(x)
  await hold(page, 'a')
  await expectSameInFreshPage(page, context, info)
})

for (const words of ['target&reads', 'r180&fallback', 'menu']) {
  test(`a simulation on WebGPURenderer replays, and back reaches the same picture: ${words} @long`, async ({
    page,
    context,
  }, info) => {
    const url = `/test/replay/node.html?${words}`
    if (words === 'menu') {
      await page.goto(`${url}&record`)
      await page.getByRole('button').waitFor()
      const startMs = await page.evaluate(() => performance.now())
      await expect.poll(() => page.evaluate(() => performance.now())).toBeGreaterThan(startMs)
      await page.getByRole('button').click()
      await expect.poll(() => page.evaluate(() => window.wirehud?.ready.then(() => true))).toBe(true)
    } else await openLive(page, `${url}&record`)
    await hold(page, 'd', 8)
    await run(page, 'pause; step 2; wait 2; speed 0.5; resume; wait 3; pause; step 1')
    const [diary, picture] = [await diaryOf(page), await pictureOf(page)]
    expect(diary.length > 8).toBe(words.includes('reads'))
    await run(page, 'step 5')
    expect((await pictureOf(page)).equals(picture)).toBe(false)
    await expectSameInFreshPage(page, context, info, url)

    expect(await playedAfterReload(page, () => run(page, 'back 5'))).toMatchObject({ ok: true })
    expect(await diaryOf(page)).toEqual(diary)
    expect((await pictureOf(page)).equals(picture)).toBe(true)
  })
}

test('on WebGPURenderer, shader time that was paused, stepped and scaled with the clock repeats @long', async ({
  page,
  context,
}, info) => {
  await openLive(page, '/test/replay/node.html?clock&record')
  await run(page, 'wait 3; pause; step 5; wait 2; speed 0.5; resume; wait 3; pause; step 2; wait 2')
  await save(page, fileOf(info))
  const hud = await freshHud(context)
  await hud.replay(fileOf(info), { url: '/test/replay/node.html?clock' })
  expect((await hud.capture({ only: 'game' })).equals(await pictureOf(page))).toBe(true)
})

test('the fixture records a held game, and its run follows a reload @long', async ({ hud }) => {
  await hud.open('/test/replay/', { record: 3 })
  await hud.run('keys d; step 30')
  const { data } = await hud.run('back 15')
  expect(data.ok).toBe(true)
  expect((await hud.run('dump object("ship").position.x')).data).toBeCloseTo(0.25, 9)
})

test('Escape stops a replay, and real keys do not reach the game while it plays @long', async ({ page }) => {
  await openLive(page, '/test/replay/?record&hold')
  await run(page, 'step 900; replay save')
  await Promise.all([page.waitForEvent('domcontentloaded'), run(page, 'replay play')])
  const notices = () => page.evaluate(() => window.wirehud?.notices.map(({ text }) => text).join())
  await expect.poll(notices).toMatch(/replaying: \d+ of 901 frames/)
  await page.keyboard.press('d')
  await page.keyboard.press('Escape')
  await page.evaluate(() => wirehud.ready)
  expect((await run(page, 'replay')).data.played.text).toMatch(/^stopped: played \d+ of 901 frames/)
  expect((await diaryOf(page)).join()).not.toContain('KeyD')
})

test('a file runs none of the overlay’s own verbs @long', async ({ page, hud }, info) => {
  await openLive(page, '/test/replay/?record')
  await frames(page, 3)
  await save(page, fileOf(info))
  const { readTape, writeTape } = await import('../../dist/console/replay/tape-file.js')
  const tape = await readTape(readFileSync(fileOf(info), 'utf8'))
  const events = [{ kind: 'line', line: 'hide ship', frame: 0, turn: 0 }, ...tape.events]
  writeFileSync(fileOf(info), await writeTape({ ...tape, events }))
  await hud.replay(fileOf(info), { check: false })
  expect(await page.evaluate(() => ship.visible)).toBe(true)
})

for (const sample of ['gallery', 'lab', 'orrery', 'playground', 'r3f', 'workshop'])
  test(`the ${sample} sample replays to the same picture @long`, async ({ page, context }, info) => {
    await openLive(page, `/samples/${sample}/?record&overlays=none`)
    await page.mouse.move(100, 100)
    await page.mouse.down()
    await page.mouse.move(180, 130, { steps: 3 })
    await page.mouse.up()
    await hold(page, 'w', 5)
    await save(page, fileOf(info))
    const hud = await freshHud(context)
    await hud.replay(fileOf(info), { draw: true })
    expect((await hud.dump()).hash).toBe((await run(page, 'dump')).data.hash)
    expect((await hud.capture({ only: 'game' })).equals(await pictureOf(page))).toBe(true)
  })

test('a game on the engine keeps its own replays under ?record, and the fixture plays them @long', async ({
  page,
  context,
}, info) => {
  await openLive(page, '/samples/coins/?record&overlays=none')
  await run(page, 'pause; keys w; step 20')
  await save(page, fileOf(info))
  expect(JSON.parse(readFileSync(fileOf(info), 'utf8')).version).toBe(1)
  const { hash } = (await run(page, 'dump')).data
  await page.close()
  expect(await (await freshHud(context)).replay(fileOf(info), { url: '/samples/coins/' })).toMatchObject({ hash })
})

test('a gamepad and a finger repeat @long', async ({ browser, baseURL }, info) => {
  const context = await browser.newContext({ hasTouch: true, viewport: VIEWPORT, baseURL })
  const page = await context.newPage()
  await openLive(page, '/test/replay/?record&overlays=none')
  await run(page, 'gamepad lx=0.7; wait 3; gamepad off')
  await page.touchscreen.tap(200, 120)
  await frames(page, 2)
  await expectSameInFreshPage(page, context, info)
  expect((await diaryOf(page)).join()).toMatch(/stick 0.7.*touch 200/)
  await context.close()
})

test('without the flag, replay save says how to record, and a bad seed is refused @long', async ({ hud }) => {
  await hud.open('/test/replay/')
  expect((await hud.reply('replay save')).text).toContain('Add ?record')
  await expect(hud.open('/test/replay/?hud.record=soon')).rejects.toThrow(/\?hud\.record takes/)
})

test('a stored file of version 3 still plays @long', async ({ hud }) => {
  expect(await hud.replay('test/console/replay/replay-v3.json')).toMatchObject({ ok: true })
})
