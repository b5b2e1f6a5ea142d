import { expect, test } from './fixture.js'
import { longUnless } from './tags.js'

test.use({ viewport: { width: 340, height: 260 } })

const stateOf = (page) => page.evaluate(() => ({ ...state }))
const run = (page, line) => page.evaluate((text) => wirehud.run(text), line)
const idle = (page) => run(page, 'wait 0.3 seconds')

async function open(page, words) {
  await page.goto(`/test/games/?overlaid&${words}`)
  await expect.poll(() => page.evaluate(() => window.wirehud?.ready.then(() => state.frames > 2))).toBe(true)
}

/** The number of pixels of one colour, and the sum of their places. */
const pixels = (page, rgb) =>
  page.evaluate(async (wanted) => {
    const bitmap = await createImageBitmap(await wirehud.capture({ only: 'world' }))
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')
    context.drawImage(bitmap, 0, 0)
    const words = new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer)
    const places = [...words.keys()].filter((i) => words[i] === wanted)
    return { count: places.length, sum: places.reduce((sum, i) => sum + i, 0) }
  }, rgb)
const [RED, BLUE] = [0xff0000ff, 0xffff0000]

for (const words of ['controls', 'controls&renders', 'controls&taken']) {
  test(`${words}: useFrame holds, no delta is zero, shapes stay, and the camera controls still work${longUnless(words, 'controls&renders')}`, async ({
    page,
  }) => {
    await open(page, words)
    expect((await run(page, 'pause')).text).toMatch(/^paused at tick \d+$/)
    const [held, before] = [await stateOf(page), await pixels(page, RED)]
    await idle(page)
    const later = await stateOf(page)
    expect({ ...later, loops: 0 }).toEqual({ ...held, loops: 0 })
    expect(later.loops > held.loops, "the page's own frames go on unless its time was asked for").toBe(
      !words.includes('taken'),
    )
    expect([await pixels(page, RED), (await pixels(page, BLUE)).count > 10]).toEqual([before, true])

    await page.mouse.move(200, 200)
    await page.mouse.down()
    await page.mouse.move(240, 180, { steps: 3 })
    await page.mouse.up()
    await expect.poll(() => pixels(page, RED)).not.toEqual(before)
    await run(page, 'set ship color 0x00ff00'.replace('ship', await page.evaluate(() => `o${ship.id}`)))
    expect((await pixels(page, RED)).count).toBe(0)

    await run(page, 'step 5')
    await idle(page)
    const stepped = await stateOf(page)
    const grew = (name) => stepped[name] - held[name]
    expect([grew('frames'), grew('early'), grew('renders')]).toEqual([5, 5, words.includes('renders') ? 5 : 0])
    expect(grew('seconds')).toBeCloseTo(5 / 60, 9)

    await run(page, 'resume; speed 0; wait 0.1 seconds; speed 1')
    await expect.poll(async () => (await stateOf(page)).frames).toBeGreaterThan(stepped.frames + 2)
    const { minDelta, speed } = await stateOf(page)
    expect([minDelta > 0, Number.isFinite(speed), await page.evaluate(() => wirehud.notices)]).toEqual([true, true, []])
  })
}

test("a scene that moves in the page's own loop is held by the page's time, unless that is forbidden", async ({
  page,
}) => {
  await open(page, 'flies')
  expect((await run(page, 'pause')).text).toMatch(/^paused at tick \d+$/)
  const held = await stateOf(page)
  await idle(page)
  expect(await stateOf(page)).toEqual(held)
  await run(page, 'step 3')
  expect(await stateOf(page)).toMatchObject({ steps: held.steps + 3, frames: held.frames + 3 })

  await open(page, 'flies&forbidden')
  const problem = /still moves: ship\. .*pageTime: false/
  expect((await run(page, 'pause')).text).toMatch(problem)
  expect(await page.evaluate(() => wirehud.notices.map(({ text }) => text))).toContainEqual(
    expect.stringMatching(problem),
  )
  const { steps } = await stateOf(page)
  await expect.poll(async () => (await stateOf(page)).steps).toBeGreaterThan(steps)
})

for (const words of ['taken', 'pagetime']) {
  test(`${words}: under injection, a game with a loop of its own repeats${longUnless(words, 'taken')}`, async ({
    hud,
    page,
  }) => {
    const shot = async () => {
      await hud.open(`/test/games/?overlaid&flies&${words}`, { step: 7, golden: true })
      return [await stateOf(page), (await hud.capture()).toString('base64')]
    }
    const first = await shot()
    expect(first[0]).toMatchObject({ frames: 7, seconds: expect.closeTo(7 / 60, 9) })
    expect(await shot()).toEqual(first)
  })
}
