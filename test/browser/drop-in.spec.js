import { expect, test } from './fixture.js'
import { longUnless } from './tags.js'

test.use({ viewport: { width: 320, height: 240 } })
const stateOf = (page) => page.evaluate(() => ({ ...state }))

for (const game of ['raw', 'r160', 'split', 'async', 'probe', 'kept', 'fiber']) {
  test(`${game}: injected, it repeats, steps exactly, and freezes under a live console${longUnless(game, 'raw', 'fiber')}`, async ({
    hud,
    page,
  }) => {
    const open = () => hud.open(`/test/games/?${game}`, { step: 7, seed: 1, overlays: '-stats' })
    await open()
    const [first, picture] = [await stateOf(page), await hud.capture()]
    await open()
    expect([await stateOf(page), (await hud.capture()).equals(picture)]).toEqual([first, true])

    await hud.run('step 6')
    const stepped = await stateOf(page)
    expect([stepped.frames - first.frames, stepped.steps - first.steps]).toEqual([6, game === 'raw' ? 12 : 0])
    expect(stepped.seconds - first.seconds).toBeCloseTo(0.1, 6)

    await hud.run('resume')
    await expect.poll(async () => (await stateOf(page)).frames).toBeGreaterThan(stepped.frames + 3)
    await hud.run('pause')
    const [held, frozen, whole] = [await hud.capture({ only: 'game' }), await stateOf(page), await hud.capture()]
    await page.keyboard.type('`echo alive\n')
    await expect(page.getByRole('log')).toContainText('alive')
    expect([
      (await hud.capture()).equals(whole),
      (await hud.capture({ only: 'game' })).equals(held),
      await stateOf(page),
    ]).toEqual([false, true, frozen])
  })
}

test("a page's own overlay takes over however late it attaches, and the page gets its time back", async ({
  hud,
  page,
}) => {
  await hud.open('/test/games/?late', { step: 200 })
  const result = await page.evaluate(async () => {
    const [injected, before] = [wirehud, performance.now()]
    attachOwn()
    await own.ready
    return [wirehud === own, attachOwn() === wirehud, (await injected.run('help')).text, performance.now() > before]
  })
  expect(result).toEqual([true, true, 'this overlay was disposed', true])
  await expect.poll(async () => (await stateOf(page)).frames).toBeGreaterThan(210)
})

test("a script tag leaves the page's listener, clocks and randomness alone until the first pause", async ({ page }) => {
  await page.route('**/games/?raw', async (route) => {
    const before = `<script>
      const random = Math.random; let draws = 0; Math.random = () => (draws++, random())
      window.heard = []; window.__THREE_DEVTOOLS__ = new EventTarget()
      __THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => detail.isWebGLRenderer && heard.push(detail))
    </script><script src="/wirehud.js"></script><script>window.untouched = [draws, window.__THREE__]</script>`
    await route.fulfill({
      contentType: 'text/html',
      body: (await (await route.fetch()).text()).replace('<title>', `${before}<title>`),
    })
  })
  await page.route('/wirehud.js', (route) => route.fulfill({ path: 'dist/wirehud.js', contentType: 'text/javascript' }))
  await page.goto('/test/games/?raw')
  await page.waitForFunction(() => window.wirehud?.ready.then(() => true))
  const result = await page.evaluate(async () => {
    // A wrapper that passes through gives a time between two of the browser's own.
    const times = [
      Performance.prototype.now.call(performance),
      performance.now(),
      Performance.prototype.now.call(performance),
    ]
    const native = times[0] <= times[1] && times[1] <= times[2]
    await wirehud.run('pause')
    const { frames } = state
    await wirehud.run('wait 0.2 seconds; step 2')
    const { text } = await wirehud.run('speed 2')
    return [untouched, heard.length, native, state.frames - frames, document.characterSet, text]
  })
  // The page names no encoding, so its scripts are not read as UTF-8.
  expect(result).toEqual([[0, undefined], 1, true, 2, 'windows-1252', 'speed 2×'])
})

test('the option pageTime scales time, lets a busy wait end, and is undone by dispose @timed', async ({ run }) => {
  const result = await run(async () => {
    const { renderer, loop } = await createGame({ width: 64, height: 64 })
    const hud = attach(renderer, { pageTime: true })
    let [fired, frames] = [0, 0]
    loop(() => {
      frames++
      busy(1)
    })
    await hud.run('pause')
    setTimeout(() => fired++, 90)
    clearTimeout(setTimeout(() => (fired += 10), 20))
    const counts = []
    for (const line of ['wait 0.2 seconds', 'step 5', 'step 1']) {
      await hud.run(line)
      counts.push(fired)
    }
    await hud.run('speed 0.25; resume')
    const [start, realStart] = [performance.now(), Performance.prototype.now.call(performance)]
    await hud.run('wait 0.5 seconds')
    const rate = (performance.now() - start) / (Performance.prototype.now.call(performance) - realStart)
    hud.dispose()
    const before = frames
    // The game's loop asks for its frame first, so it has run by the second of these.
    await nextFrame()
    await nextFrame()
    return { counts, rate, runsOn: frames > before, native: !Object.hasOwn(performance, 'now') }
  })
  expect(result).toEqual({ counts: [0, 0, 1], rate: expect.closeTo(0.25, 1), runsOn: true, native: true })
})

test('in an XR session it says so once, and the game runs on', async ({ page, run }) => {
  const warnings = []
  page.on('console', (message) => {
    if (message.text().startsWith('wirehud')) warnings.push(message.text())
  })
  const xr = await run(async () => {
    const { renderer, frame, ticks } = await createGame()
    const bare = await frame()
    const hud = attach(renderer)
    // No headset is at hand, so the flag that a session raises is raised by hand.
    renderer.xr.isPresenting = true
    await ticks(2, () => draw.box(v(), 1))
    const [hidden, reply] = [(await frame()).diff(bare).count, await hud.run('channel')]
    renderer.xr.isPresenting = false
    return [hidden, reply.ok, (await frame()).diff(bare).count > 0]
  })
  expect(xr).toEqual([0, true, true])
  expect(warnings).toEqual([expect.stringContaining('in an XR session')])
})

test('a renderer on an OffscreenCanvas is refused, with the reason', async ({ run }) => {
  const attached = run(() => void attach(new THREE.WebGLRenderer({ canvas: new OffscreenCanvas(8, 8) })))
  await expect(attached).rejects.toThrow('needs a canvas element of the page')
})

test('with everything hidden it makes no GL call and stops measuring, but keeps a hitch and wakes @long', async ({
  run,
}) => {
  const result = await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    const calls = countCalls(game.gl, /^[a-z]/)
    let work = () => {}
    const frames = (count) => new Promise((resolve) => game.loop(() => (work(), --count === 0 && resolve())))
    const perFrame = async () => {
      await frames(2)
      const before = calls.total
      return (await frames(1), calls.total - before)
    }
    const bare = await perFrame()
    const hud = attach(game.renderer, { overlays: 'none' })
    hud.variable({ name: 'x', type: 'number', default: 0 })
    await hud.run('hud.hitchMs 400')
    work = () => draw.box(v(), 1)
    const awake = await perFrame()
    await frames(140)
    const [asleep, note] = [await perFrame(), hud.read('stats').at(-1)]
    await frames(140)
    // A frame whose only shape is dropped must not stop later ones from being cleared.
    for (work of [() => {}, () => draw.box(v(NaN), 1), () => draw.box(v(), 1)]) await frames(3)
    const { shapes } = (await hud.run('channel')).data[0]
    await frames(140)
    work = () => (hud.scope('planted', () => busy(450)), (work = () => draw.box(v(), 1)))
    await frames(3)
    const { text } = await hud.run('hitches; channel')
    return { same: [awake, asleep].map((count) => count === bare), note, shapes, text, fresh: hud.read('stats').at(-1) }
  })
  expect(result).toEqual({
    same: [true, true],
    note: expect.stringContaining('not measured while everything is hidden'),
    shapes: 1,
    text: expect.stringMatching(/planted[^]*default +on +1 shape/),
    fresh: expect.stringMatching(/^triangles/),
  })
})

test('a sleeping overlay paints the one frame that has a shape, under a later wrapper too @long', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    const { renderer } = game
    const hud = attach(renderer, { overlays: '-stats' })
    await hud.run('hud.hitchMs 2000')
    let [work, wrapped] = [null, 0]
    const frames = (count) => new Promise((resolve) => game.loop(() => (work?.(), --count === 0 && resolve())))
    const flash = async () => {
      await frames(140)
      // Reading a panel wakes the overlay, which then needs as long again to fall asleep.
      const slept = hud.read('stats').at(-1).includes('not measured')
      await frames(140)
      work = () => ((work = null), draw.point(v(), 0x00ff00))
      await frames(1)
      await Promise.resolve()
      return [slept, pictureOf(renderer.domElement).find(0x00ff00).count > 0]
    }
    const first = await flash()
    await frames(140)
    const ours = renderer.render
    const theirs = (renderer.render = (...args) => (wrapped++, ours.apply(renderer, args)))
    const second = await flash()
    hud.dispose()
    return [...first, ...second, wrapped, renderer.render === theirs]
  })
  expect(result).toEqual([true, true, true, true, 281, true])
})
