import { HudPage } from 'wirehud/playwright'
import { expect, openSample, test } from './fixture.js'
import { longUnless } from './tags.js'

test.use({ viewport: { width: 320, height: 240 } })

const stateOf = (page) => page.evaluate(() => ({ ...state }))
const runLine = (page, line) => page.evaluate((text) => wirehud.run(text), line)
const noticesOf = (page) => page.evaluate(() => wirehud.notices.map(({ text }) => text).join('\n'))

async function openGame(page, query) {
  await page.goto(`/test/games/?${query}`)
  await expect.poll(() => page.evaluate(() => window.wirehud?.ready.then(() => true))).toBe(true)
}

test('attach alone holds the game, and each step is one tick by every clock', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    const hud = attach(game.renderer, { overlays: '-stats' })
    const [byStamp, byNow] = [new THREE.Timer(), new THREE.Timer()]
    const deltas = []
    game.renderer.setAnimationLoop((stamp) => {
      deltas.push([byStamp.update(stamp).getDelta(), byNow.update().getDelta()])
      busy(3)
      game.render()
    })
    await hud.ready
    const untouched = !Object.hasOwn(performance, 'now')
    const { text } = await hud.run('pause')
    deltas.length = 0
    await hud.run('wait 0.2 seconds')
    const inPause = deltas.length
    await hud.run('step 5')
    const stepped = deltas.splice(0)
    await hud.run('resume; wait 0.2 seconds')
    return { untouched, text, inPause, stepped, runsOn: deltas.length > 0 }
  })
  const tick = expect.closeTo(1 / 60, 9)
  expect(result).toEqual({
    untouched: true,
    text: 'paused at tick 0 (only steps are counted in this game)',
    inPause: 0,
    stepped: Array(5).fill([tick, tick]),
    runsOn: true,
  })
})

test("a game on the clock keeps the page's frames, and a pause names what still moves", async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    const hud = attach(game.renderer, { overlays: '-stats' })
    hud.clock.onTick(() => {})
    game.box.name = 'crate'
    let spins = false
    game.loop(() => {
      hud.clock.advance(1 / 60)
      game.camera.position.x += 0.001
      if (spins) game.box.rotation.y += 0.01
    })
    await hud.ready
    const calm = (await hud.run('pause')).text
    spins = true
    const moving = (await hud.run('resume; pause')).text
    await hud.run('resume')
    return { calm, moving, native: !Object.hasOwn(performance, 'now'), notices: hud.notices }
  })
  expect(result).toEqual({
    calm: expect.stringMatching(/^paused at tick \d+$/),
    moving: expect.stringMatching(/but this still moves: crate\. Move that into hud\.clock\.onTick\.$/),
    native: true,
    notices: [],
  })
})

test('under wirehud/auto a GSAP tween holds, and moves by the ticks that are stepped', async ({ page }) => {
  await openGame(page, 'tween')
  await runLine(page, 'pause')
  const held = await stateOf(page)
  await runLine(page, 'wait 0.3 seconds')
  expect(await stateOf(page)).toEqual(held)
  await runLine(page, 'step 30')
  // GSAP reads whole milliseconds, and may skip a frame that comes within 4 ms of the last.
  expect(Math.abs((await stateOf(page)).seconds - held.seconds - 0.5)).toBeLessThan(0.02)
})

test('a game that kept its timers is held under wirehud/auto, and a later overlay says what it cannot hold', async ({
  page,
}) => {
  await openGame(page, 'kept')
  await runLine(page, 'pause')
  const held = await stateOf(page)
  await runLine(page, 'wait 0.3 seconds')
  expect([await stateOf(page), await noticesOf(page)]).toEqual([held, 'paused at tick 0'])

  await openGame(page, 'kept&late')
  const problem = /still moves: crate.*wirehud\/auto/
  expect((await runLine(page, 'pause')).text).toMatch(problem)
  expect(await noticesOf(page)).toMatch(problem)
})

test('?step works with attach alone, repeats under injection, and lets a slow game reach its clock', async ({
  page,
  hud,
}) => {
  await openGame(page, 'attached&step=6')
  const held = await stateOf(page)
  await runLine(page, 'wait 0.2 seconds')
  expect([(await stateOf(page)).frames, await noticesOf(page)]).toEqual([held.frames, 'paused at tick 6'])

  await hud.open('/test/games/?attached', { step: 6, seed: 1 })
  const first = await stateOf(page)
  await hud.open('/test/games/?attached', { step: 6, seed: 1 })
  expect([await stateOf(page), first.steps]).toEqual([first, 12])

  await hud.open('/test/games/?slow', { step: 6 })
  expect((await stateOf(page)).steps).toBe(6)
})

for (const words of ['waiting', 'waiting&record']) {
  test(`a held game that waits for time before it starts is given just that time: ${words} @long`, async ({
    page,
    hud,
  }) => {
    await hud.open(`/test/games/?${words}`, { step: 3, seed: 1 })
    const { waitedMs, gaveUp } = await stateOf(page)
    expect([waitedMs, gaveUp]).toEqual([850, undefined])
  })
}

for (const words of ['pagetime', 'clock&fallback', 'pagetime&r180&timer']) {
  test(`?step gives the same shader time and simulation in every run on WebGPURenderer: ${words} @long`, async ({
    page,
  }) => {
    const pictureAt = async (step) => {
      await page.goto(`/test/replay/node.html?${words}&step=${step}&golden`)
      await expect.poll(() => page.evaluate(() => window.wirehud?.ready.then(() => true))).toBe(true)
      return new HudPage(page).capture({ only: 'game' })
    }
    const first = await pictureAt(7)
    expect([first.equals(await pictureAt(7)), first.equals(await pictureAt(9))]).toEqual([true, false])
  })
}

test('under injection, overlays that forbid page time give it back, and each steps its own clock', async ({
  page,
  hud,
}) => {
  await hud.open('/test/games/?pair', { step: 6, timeout: 15_000 })
  const { frames } = await stateOf(page)
  await expect.poll(() => stateOf(page)).toMatchObject({ steps: 6, seconds: 6 })
  await expect.poll(async () => (await stateOf(page)).frames).toBeGreaterThan(frames)
})

test("the page's timers and Date behave as the browser's, and three other timers run in real time", async ({ run }) => {
  const result = await run(async () => {
    const { renderer, loop } = await createGame({ width: 64, height: 64 })
    const hud = attach(renderer)
    loop()
    await hud.run('pause')
    const fired = []
    clearTimeout(String(setTimeout(() => fired.push('timeout'), 20)))
    clearInterval(String(setInterval(() => fired.push('interval'), 20)))
    cancelAnimationFrame(String(requestAnimationFrame(() => fired.push('frame'))))
    setTimeout((word) => fired.push(word), '20', 'kept')
    await hud.run('step 3')
    class Birthday extends Date {}
    const dates = [
      new Date().constructor === Date,
      new Birthday().constructor === Birthday,
      new Date(5).getTime() === 5,
    ]
    await Promise.all([
      new Promise((resolve) => requestIdleCallback(resolve, { timeout: 50 })),
      scheduler.postTask(() => {}, { delay: 30 }),
      new Promise((resolve) => AbortSignal.timeout(30).addEventListener('abort', resolve)),
    ])
    await hud.run('resume; wait 0.2 seconds')
    hud.dispose()
    return { fired, dates: [...dates, new Date().constructor === Date] }
  })
  expect(result).toEqual({ fired: ['kept'], dates: [true, true, true, true] })
})

test("a second overlay takes the page's time after one that left a frame waiting @long", async ({ run }) => {
  const frames = await run(async () => {
    const { renderer, scene, camera } = await createGame()
    const counts = []
    let count = 0
    for (let i = 0; i < 3; i++) {
      const hud = attach(renderer, { pageTime: true })
      renderer.setAnimationLoop(() => (count++, renderer.render(scene, camera)))
      await hud.run('pause')
      const before = count
      await hud.run('step 2')
      counts.push(count - before)
      hud.dispose()
      await new Promise((resolve) => setTimeout(resolve, 60))
    }
    renderer.setAnimationLoop(null)
    return counts
  })
  expect(frames).toEqual([2, 2, 2])
})

test('a disposed overlay lets go of the keys that it held, and of the page @long', async ({ run }) => {
  const seen = await run(async () => {
    const { renderer } = await createGame()
    const hooks = () => [Reflect.get(Element.prototype, 'setPointerCapture'), Object.hasOwn(window, 'addEventListener')]
    const [before, heard] = [hooks(), []]
    for (const type of ['keydown', 'keyup']) addEventListener(type, ({ code }) => heard.push(`${type} ${code}`))
    const hud = attach(renderer)
    await hud.run('keys w')
    const hooked = hooks()[0] !== before[0]
    hud.dispose()
    return { heard, hooked, restored: hooks().every((hook, i) => hook === before[i]) }
  })
  expect(seen).toEqual({ heard: ['keydown KeyW', 'keyup KeyW'], hooked: true, restored: true })
})

for (const [way, stop] of [
  ['page', 'pause'],
  ['page', 'resume'],
  ['clock', 'Escape'],
  ['clock', 'pause'],
  ['page', 'Escape at the console'],
]) {
  test(`a long step of the ${way} shows its progress, stops on ${stop}, and gives the true count${longUnless(stop, 'pause', 'Escape')}`, async ({
    run,
    page,
  }) => {
    await run(async (onClock) => {
      const game = await createGame({ width: 64, height: 64 })
      const hud = attach(game.renderer, { overlays: '-stats' })
      window.state = { ticks: 0, escapes: 0 }
      const work = () => (state.ticks++, busy(1))
      if (onClock) hud.clock.onTick(work)
      game.loop(onClock ? null : work)
      document.addEventListener('keydown', () => state.escapes++)
      await hud.run('pause')
      state.ticks = 0
      window.stepping = hud.run('step 100000')
    }, way === 'clock')
    await expect.poll(() => noticesOf(page)).toMatch(/stepping: [\d,]+ of 100,000 ticks/)
    if (stop.endsWith('console')) await page.keyboard.press('`')
    if (stop.startsWith('Escape')) await page.keyboard.press('Escape')
    else await runLine(page, stop)
    const { text, data } = await page.evaluate(() => stepping)
    const count = data.tick.toLocaleString('en')
    expect(text).toBe(`stepped ${count} ticks, now at ${data.tick}: stopped before 100,000`)
    expect(await noticesOf(page)).not.toContain('stepping')
    expect(await page.evaluate(() => wirehud.wantsKeyboard)).toBe(stop.endsWith('console'))
    if (stop === 'resume') return
    await runLine(page, 'wait 0.2 seconds')
    expect(await stateOf(page)).toEqual({ ticks: data.tick, escapes: 0 })
  })
}

test('a step of the page stays only a few frames ahead of the GPU', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    const hud = attach(game.renderer)
    let frames = 0
    game.loop(() => frames++)
    await hud.run('pause')
    frames = 0
    // A GPU that never finishes.
    game.gl.getSyncParameter = () => game.gl.UNSIGNALED
    const stepping = hud.run('step 50')
    while (frames < 4) await hud.run('wait 0.05 seconds')
    await hud.run('wait 0.3 seconds')
    const ahead = frames
    delete game.gl.getSyncParameter
    await stepping
    return [ahead, frames]
  })
  expect(result).toEqual([4, 50])
})

test('until leaves the page responsive, and pause stops it', async ({ page }) => {
  await openSample(page, 'coins/?hold')
  await page.evaluate(() => void (window.running = wirehud.run('until tick < 0 within 100000')))
  await expect.poll(() => noticesOf(page), { intervals: [10] }).toContain('stepping')
  const paused = await runLine(page, 'pause')
  const { text, data } = await page.evaluate(() => running)
  expect([text, data.steps]).toEqual([
    expect.stringMatching(/does not hold.*stopped before 100,000$/),
    paused.data.tick,
  ])
})

for (const way of ['clock', 'page']) {
  test(`a speed that the ${way} cannot reach is lowered, and a notice gives the speed reached @timed`, async ({
    run,
    page,
  }) => {
    await run(async (onClock) => {
      const game = await createGame({ width: 64, height: 64 })
      const hud = attach(game.renderer, { overlays: '-stats' })
      const timer = new THREE.Timer()
      const tick = () => {
        window.ticks++
        for (const end = realNow() + 2; realNow() < end;);
      }
      const realNow = () => Performance.prototype.now.call(performance)
      if (onClock) hud.clock.onTick(tick)
      window.perFrame = []
      game.loop(() => {
        window.ticks = 0
        const seconds = timer.update().getDelta()
        if (onClock) hud.clock.advance(seconds)
        else for (let i = 0; i < Math.min(seconds * 60, 1500); i++) tick()
        perFrame.push(ticks)
      })
      await hud.run('wait 0.2 seconds; speed 100')
    }, way === 'clock')
    // A tick takes an eighth of its own length, so no more than 8.4× is possible.
    await expect.poll(() => noticesOf(page)).toMatch(/^speed 100× is more than the game can do: it runs at \d(\.\d)?×$/)
    expect(await page.evaluate(() => Math.max(...perFrame.slice(-5)))).toBeLessThan(150)
    await runLine(page, 'speed 1')
    expect(await noticesOf(page)).toBe('')
  })
}

test("dragging a game's own orbit controls in a pause shows the new view, and runs no frame", async ({ run, page }) => {
  await run(async () => {
    const game = await createGame()
    const { OrbitControls } = await loadOrbitControls()
    const hud = attach(game.renderer, { overlays: '-stats' })
    const controls = new OrbitControls(game.camera, game.renderer.domElement)
    window.state = { frames: 0 }
    game.loop(() => (state.frames++, controls.update()))
    await hud.run('pause')
    window.before = await captured(hud)
  })
  const held = await stateOf(page)
  await page.mouse.move(200, 200)
  await page.mouse.down()
  await page.mouse.move(250, 180)
  await page.mouse.up()
  await expect.poll(() => run(async () => (await captured(wirehud)).diff(before).count)).toBeGreaterThan(1000)
  expect([await stateOf(page), await noticesOf(page)]).toEqual([held, 'paused at tick 0'])
})

test("a selected object's place on screen follows an edit in a pause", async ({ run }) => {
  const [before, after] = await run(async () => {
    const game = await createGame()
    const { devtools } = await loadEngine()
    const hud = attach(game.renderer)
    const id = `o${game.box.id}`
    game.loop()
    await hud.run(`edit; select ${id}; pause`)
    const left = () => devtools.getState().screenRects[id].x
    const first = left()
    await hud.run(`set ${id} position 1 0 0`)
    return [first, left()]
  })
  expect(after - before).toBeGreaterThan(30)
})
