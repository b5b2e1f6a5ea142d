import { expect, test } from './fixture.js'
import { longUnless } from './tags.js'

test.beforeEach(({ page }) => page.goto('/test/browser/react.html'))

for (const [overlay, timeStep] of [
  ['first', undefined],
  ['last', 1 / 30],
]) {
  test(`<Overlay /> mounted ${overlay} finds physics and the composer, and step 5 is five physics steps${longUnless(overlay, 'last')}`, async ({
    page,
  }) => {
    const result = await page.evaluate(
      async (options) => {
        show({ ...options, composer: true, flags: '?overlays=physics,-stats&step=7' })
        const hud = await mounted()
        await hud.ready
        const atReady = seen.steps
        await hud.run('step 5')
        const picture = await captured(hud)
        const dots = [0x00ff00, 0x0000ff].map((rgb) => picture.find(rgb).count > 10)
        const passes = hud.read('gpu').map((row) => row.split(' ')[0])
        return {
          atReady,
          ...seen,
          elapsed: three().clock.elapsedTime,
          rows: hud.read('physics').slice(0, 2),
          dots,
          passes,
        }
      },
      { overlay, timeStep },
    )
    expect(result).toMatchObject({
      atReady: 7,
      steps: 12,
      rows: ['physics step 12', 'awake 1'],
      dots: [true, true],
      passes: ['gpu', 'scene', 'bloom', 'effects', 'unattributed', 'overlay'],
    })
    expect(result.seconds).toBeCloseTo(12 * (timeStep ?? 1 / 60), 9)
    expect(result.elapsed).toBeCloseTo(result.seconds, 9)
  })
}

test('pause and speed work through the delta, and step 5 is exact from any remainder', async ({ page }) => {
  const { paused, stepped, speed } = await page.evaluate(async () => {
    show()
    const hud = await mounted()
    await hud.ready
    const during = async (line) => {
      await hud.run(line)
      const before = { ...seen, at: three().clock.oldTime }
      for (let i = 0; i < 12; i++) await nextFrame()
      return {
        steps: seen.steps - before.steps,
        rate: (seen.seconds - before.seconds) / ((three().clock.oldTime - before.at) / 1000),
      }
    }
    const speed = (await during('speed 0.25')).rate
    const paused = await during('pause')
    const before = seen.steps
    await during('step 5')
    return { paused, stepped: seen.steps - before, speed }
  })
  expect([paused, stepped]).toEqual([{ steps: 0, rate: 0 }, 5])
  expect(speed).toBeCloseTo(0.25, 5)
})

test('a capture soon after load waits for Suspense and for late colliders', async ({ page }) => {
  const result = await page.evaluate(async () => {
    let finish
    show({ flags: '?overlays=physics,-stats&hold', loading: new Promise((resolve) => (finish = resolve)) })
    const hud = await mounted()
    let early = false
    const capture = captured(hud).finally(() => (early = true))
    for (let i = 0; i < 40; i++) await nextFrame()
    const tooEarly = early
    finish()
    return { tooEarly, wire: (await capture).find(0x3dff6e).count > 64 + 20 }
  })
  expect(result).toEqual({ tooEarly: false, wire: true })
})

test('a demand loop goes idle with the overlay on, and typing wakes it', async ({ page }) => {
  const idleFrames = () =>
    page.evaluate(async () => {
      let quiet = 0
      while (quiet < 20) {
        const last = seen.frames
        await nextFrame()
        quiet = last === seen.frames ? quiet + 1 : 0
      }
      return seen.frames
    })
  await page.evaluate(async () => {
    show({ frameloop: 'demand', physics: false, flags: '?overlays=gpu' })
    const hud = await mounted()
    await hud.ready
    // Reading a pixel waits for the GPU, so its timer results are due while the overlay still looks for them.
    const gl = three().gl.getContext()
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4))
  })
  await idleFrames()
  await expect.poll(() => page.evaluate(() => figures(wirehud, 'gpu', 'scene'))).toHaveLength(1)
  const before = await idleFrames()
  await page.keyboard.type('`help')
  await expect.poll(idleFrames).toBeGreaterThan(before)
})

test('unmounting <Physics> or <Overlay> leaves the game running as it was @long', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const until = async (done) => {
      while (!done()) await nextFrame()
    }
    show({ overlay: false })
    await until(() => seen.steps > 0)
    const methods = () => [three().gl.render, three().clock.getDelta, three().gl.info.reset]
    const before = methods()
    show({ flags: '?overlays=physics' })
    const hud = await mounted()
    await hud.ready
    show({ physics: false })
    await until(() => hud.read('physics')[0] === 'physics no world')
    show()
    await until(() => hud.read('physics')[1] === 'awake 1')
    await hud.run('pause')
    show({ overlay: false })
    await until(() => !window.wirehud)
    const { steps } = seen
    await until(() => seen.steps > steps)
    return methods().map((method, i) => method === before[i])
  })
  expect(result).toEqual([true, true, true])
})

test('the hooks work inside and outside the Canvas, before the overlay mounts, and undo themselves', async ({
  page,
}) => {
  const options = { physics: false, tools: true, frameloop: 'demand', flags: '?set=inside.size:4' }
  const state = (name) => expect.poll(() => page.evaluate((key) => [seen[key]?.size, seen[key]?.count], name))
  await page.evaluate((given) => show({ ...given, overlay: 'none' }), options)
  await state('inside').toEqual([1, 0])
  await page.evaluate((given) => show(given), options)
  await state('inside').toEqual([4, 0])
  await page.evaluate(() => wirehud.run('inside add 2; outside.size 7'))
  await state('inside').toEqual([4, 2])
  await page.evaluate(() => wirehud.run('inside add 3; click inside/size 5'))
  await state('inside').toEqual([5, 5])
  await state('outside').toEqual([7, 0])
  await page.evaluate(() => seen.outside.setSize(2))
  await expect.poll(() => page.evaluate(() => wirehud.read('outside'))).toEqual(['outside', 'size 2', 'count 0'])
  await page.evaluate((given) => show({ ...given, tools: false }), options)
  await expect.poll(() => page.evaluate(async () => (await wirehud.run('find side')).data)).toEqual([])
})
