import { expect, openSample, test } from './fixture.js'

test.use({ viewport: { width: 340, height: 260 } })

const run = (page, line) => page.evaluate((text) => wirehud.run(text), line)
const stopOf = async (page) => (await run(page, 'breaks')).data.stopped
const stateOf = (page) => page.evaluate(() => ({ ...state }))

/** A game on the page's time, whose box climbs by a fixed amount in each frame. `state.work` runs before it draws. */
async function openClimb(run, options = {}) {
  await run(async ({ pipeline, clock }) => {
    const game = await createGame({ width: 320, height: 240, pipeline })
    const hud = attach(game.renderer, { overlays: '-stats' })
    const state = { frames: 0, ticks: 0 }
    Object.assign(window, { game, state })
    game.box.name = 'box'
    hud.expose('frames', () => state.frames)
    if (clock) hud.clock.onTick(() => state.ticks++)
    requestAnimationFrame(function frame() {
      requestAnimationFrame(frame)
      state.frames++
      if (clock) hud.clock.advance(1 / 60)
      game.box.position.z = -(clock ? state.ticks : state.frames) / 1024
      window.work?.()
      game.render()
    })
    await hud.ready
  }, options)
}

test('in the lab, until reads an exposed name, and break nonfinite finds the moth', async ({ page }) => {
  await openSample(page, 'lab/?hold')
  expect((await run(page, 'lab moth; until flaps == 36')).text).toContain('it holds after 36 ticks')
  expect((await run(page, 'dump object("moth").position.x')).data).toBe(0.5)
  await run(page, 'break nonfinite; resume')
  await expect.poll(() => stopOf(page)).toMatchObject({ text: expect.stringMatching(/^moth .* position.x = NaN$/) })
  expect((await run(page, 'dump flaps')).data).toBe(41)
})

test("a break holds the page's time on the very frame, and until and step go on from there", async ({
  page,
  run: inPage,
}) => {
  await openClimb(inPage)
  const target = await page.evaluate(async () => {
    await wirehud.run('breaks')
    const frame = state.frames + 10
    await wirehud.run(`break when object("box").position.z == ${-frame / 1024}`)
    return frame
  })
  await expect.poll(() => stopOf(page)).toMatchObject({ kind: 'when' })
  await run(page, 'wait 0.1 seconds')
  expect((await stateOf(page)).frames).toBe(target)
  expect((await run(page, `until frames == ${target + 3}`)).text).toBe('it holds after 3 ticks')
  expect((await run(page, `break when frames == ${target + 5}; step 9`)).text).toMatch(
    /stepped 2 ticks, .*: break when/,
  )
  expect((await stateOf(page)).frames).toBe(target + 5)
})

for (const pipeline of ['plain', 'addons composer']) {
  test(`${pipeline}: the frame of a break is shown, and drawn again for an edit @long`, async ({
    page,
    run: inPage,
  }) => {
    await openClimb(inPage, { pipeline })
    await run(page, 'breaks; overlays off')
    // With nothing shown the overlay would fall asleep before this frame.
    const target = (await stateOf(page)).frames + 200
    await page.evaluate((frame) => {
      game.box.material = new THREE.MeshBasicMaterial({ color: 0 })
      window.work = () => game.box.material.color.set(state.frames === frame ? 0xff0000 : 0)
    }, target)
    await run(page, `break when frames == ${target}`)
    await expect.poll(() => page.evaluate(() => wirehud.clock.paused)).toBe(true)
    const middle = () =>
      page.evaluate(async () => {
        const bitmap = await createImageBitmap(await wirehud.capture({ only: 'world' }))
        return pictureOf(bitmap).at(160, 120) >> 16
      })
    expect(await middle()).toBeGreaterThan(200)
    await run(page, 'hide box')
    await expect.poll(middle).toBeLessThan(150)
    expect((await stateOf(page)).frames).toBe(target)
    await run(page, 'resume')
    await expect.poll(async () => (await stateOf(page)).frames).toBeGreaterThan(target + 5)
    expect(await stopOf(page)).toBeNull()
  })
}

test('a game on the clock that moves its objects as it draws stops on the right tick @long', async ({
  page,
  run: inPage,
}) => {
  await openClimb(inPage, { clock: true })
  await run(page, 'pause')
  const { ticks } = await stateOf(page)
  const at = (more) => `object("box").position.z <= ${-(ticks + more) / 1024}`
  expect((await run(page, `until ${at(12)}`)).text).toBe('it holds after 12 ticks')
  expect((await run(page, `break when ${at(15)}; step 30`)).text).toContain('stepped 3 ticks')
  await run(page, `break when ${at(25)}; resume`)
  await expect.poll(() => stopOf(page)).toMatchObject({ tick: ticks + 25 })
  expect([(await stateOf(page)).ticks, await page.evaluate(() => Object.hasOwn(performance, 'now'))]).toEqual([
    ticks + 25,
    false,
  ])
})

test('break errors pauses on a throw and on a rejection, and the page still gets both @long', async ({
  page,
  run: inPage,
  problems,
}) => {
  await openClimb(inPage)
  await run(page, 'break errors')
  const plant = (rejects) =>
    page.evaluate((later) => {
      const frame = state.frames + 5
      window.work = function steer() {
        if (state.frames !== frame) return
        if (!later) throw new Error('no rudder')
        void Promise.reject(new Error('no map'))
      }
      return frame
    }, rejects)
  const frame = await plant(false)
  await expect
    .poll(() => stopOf(page))
    .toMatchObject({ kind: 'error', text: 'no rudder', stack: expect.stringContaining('steer') })
  expect((await stateOf(page)).frames).toBe(frame)
  await plant(false)
  expect((await run(page, 'step 20')).text).toMatch(/^stepped 5 ticks, .*: break on an error: no rudder$/)
  await plant(true)
  expect((await run(page, 'until false within 50')).text).toMatch(/after [56] ticks: break on an error: no map$/)
  await plant(true)
  await run(page, 'resume')
  await expect.poll(() => stopOf(page)).toMatchObject({ text: 'no map' })
  await run(page, 'break errors off; resume')
  const last = await plant(false)
  await expect.poll(async () => (await stateOf(page)).frames).toBeGreaterThan(last + 3)
  expect(problems.splice(0)).toEqual(['no rudder', 'no rudder', 'no map', 'no map', 'no rudder'])
})

test("pause and resume stop an until of the page's time, and a break on tick says that it stands still @long", async ({
  page,
  run: inPage,
}) => {
  await openClimb(inPage)
  expect((await run(page, 'break when tick > 1e6')).text).toContain('ticks count only in steps')
  for (const verb of ['pause', 'resume']) {
    const { frames } = await stateOf(page)
    await page.evaluate(() => void (window.running = wirehud.run('until false within 100000')))
    await expect.poll(async () => (await stateOf(page)).frames).toBeGreaterThan(frames + 20)
    await run(page, verb)
    expect((await page.evaluate(() => running)).text).toMatch(/^it does not hold after .*: stopped before 100,000$/)
  }
})

test('a break is hit again after an edit has undone it, also by the last frame of a pause @long', async ({
  page,
  run: inPage,
}) => {
  await openClimb(inPage)
  await page.evaluate(() => (window.work = () => (game.box.scale.x = wirehud.clock.paused ? 2 : 1)))
  const hit = /^stepped (\d) ticks?, .*: break when/
  await run(page, 'break when object("box").scale.x == 2')
  expect((await run(page, 'step 5')).text.match(hit)[1]).toBe('0')
  await run(page, 'set box scale 1 1 1')
  expect((await run(page, 'step 5')).text.match(hit)[1]).toBe('1')
})

for (const words of ['', 'taken', 'renders', 'record']) {
  test(`R3F ${words}: until sees a component on the tick that mounts it, and a break holds its frame @long`, async ({
    page,
  }) => {
    await page.goto(`/test/games/?overlaid&spawns&${words}`)
    await expect.poll(() => page.evaluate(() => window.wirehud?.ready.then(() => state.frames > 2))).toBe(true)
    await run(page, 'breaks')
    const target = (await stateOf(page)).frames + 60
    await run(page, `break when object("ship").rotation.y >= ${target / 10}`)
    await expect.poll(() => stopOf(page)).toMatchObject({ kind: 'when' })
    await run(page, 'wait 0.1 seconds')
    expect((await stateOf(page)).frames).toBe(target)
    await page.evaluate((frame) => (state.bossFrame = frame), target + 7)
    expect((await run(page, 'until object("Boss")')).text).toBe('it holds after 7 ticks')
    expect((await run(page, 'break when !object("Boss"); step 20')).text).toContain('stepped 4 ticks')
  })
}

test("the playground's counts need no panel, and two runs give one hash @long", async ({ page }) => {
  const hashes = []
  for (let i = 0; i < 2; i++) {
    await openSample(page, `playground/?hold${i === 0 ? '' : '&overlays=physics,tree'}`)
    const { data: bodies } = await run(page, 'dump physics.bodies')
    expect((await run(page, 'drop 3; dump physics.bodies')).data).toBe(bodies + 3)
    expect((await run(page, 'until tick >= 30 && physics.contacts > 0')).data.held).toBe(true)
    await run(page, 'wait 2 frames')
    hashes.push((await run(page, 'dump')).data.hash)
  }
  expect(hashes[1]).toBe(hashes[0])
})

test("the engine's timeline plots an exposed value as it was @long", async ({ run }) => {
  const series = await run(async () => {
    const { attachDevtools, createHeadlessGame } = await loadEngine()
    const [{ renderer }, game] = [await createGame(), await createHeadlessGame()]
    const hud = attach(renderer)
    attachDevtools(game)
    hud.expose('twice', () => 2 * game.tickCount)
    const { ok, text } = await hud.run('edit; step 3; plot twice')
    return [ok || text, hud.read('timeline').join('\n')]
  })
  expect(series).toEqual([true, expect.stringContaining('plot from 0 to 6')])
})
