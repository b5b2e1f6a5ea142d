// The free camera in whole games: under R3F, with pointer lock, and on the engine.
import { expect, openSample, test } from './fixture.js'

const must = async (page, line) => {
  const { ok, text, data } = await page.evaluate((command) => wirehud.run(command), line)
  expect(ok, text).toBe(true)
  return data ?? text
}
const notices = (page) => page.evaluate(() => wirehud.notices.map(({ text }) => text).join('\n'))
const leftOf = async (page, row) => (await must(page, `describe ${row}`)).screenRect?.x

test.describe('under R3F', () => {
  test.use({ viewport: { width: 340, height: 260 } })

  /** The leftmost red column of the screen itself, which no capture has asked to be painted. */
  const shipOnScreen = async (page) =>
    page.evaluate(
      async (png) => {
        const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob())
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')
        context.drawImage(bitmap, 0, 0)
        const words = new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer)
        return words.reduce((left, word, i) => (word === 0xff0000ff ? Math.min(left, i % bitmap.width) : left), 999)
      },
      (await page.screenshot()).toString('base64'),
    )

  for (const [words, first] of [
    ['demand', 'echo'],
    ['controls', 'pause'],
    ['controls&renders', 'pause'],
    ['controls&taken', 'pause'],
  ]) {
    test(`${words}: it flies, and controls and pointer events hear nothing @long`, async ({ page }) => {
      await page.goto(`/test/games/?overlaid&${words}`)
      await page.waitForFunction(() => window.wirehud && window.three)
      await page.evaluate(() => wirehud.ready)
      await must(page, `${first}; freecam speed 1; freecam at 0 0 6 0 0 0; wait 0.3 seconds`)
      // The controls' own update changes the last digits.
      const game = () =>
        page.evaluate(() => [state.frames, state.touches, ...three().camera.position].map((n) => n.toFixed(6)))
      const [before, left] = [await game(), await shipOnScreen(page)]
      await page.mouse.click(190, 128)
      await page.mouse.down()
      await page.mouse.move(215, 128, { steps: 3 })
      await page.mouse.up()
      await expect.poll(() => shipOnScreen(page)).toBeLessThan(left - 10)
      await page.keyboard.down('KeyD')
      await expect.poll(() => shipOnScreen(page)).toBeLessThan(left - 60)
      await page.keyboard.up('KeyD')
      expect(await game()).toEqual(before)
      expect(await notices(page)).toMatch(/^(paused.*\n)?free camera: .*$/)
    })
  }
})

test('a shooter keeps its pointer lock, and neither walks, turns nor fires @long', async ({ page }) => {
  await page.addInitScript(() => {
    window.__THREE_DEVTOOLS__ = new EventTarget()
    __THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
      if (detail.isScene) (window.scenes ??= []).push(detail)
    })
    window.named = (name) => scenes.map((scene) => scene.getObjectByName(name)).find(Boolean)
    // Headless Chromium floods a page that really has the lock with events.
    Element.prototype.requestPointerLock = function () {
      Object.defineProperty(document, 'pointerLockElement', { value: this, configurable: true })
      document.dispatchEvent(new Event('pointerlockchange'))
    }
  })
  await page.setViewportSize({ width: 480, height: 320 })
  await openSample(page, 'arena/')
  await page.getByRole('button', { name: 'Click to play' }).click()
  const player = () => page.evaluate(() => named('player').matrixWorld.elements.map((value) => value.toFixed(2)))
  await must(page, 'freecam; focus crystal; freecam on; freecam speed 1')
  const [before, left] = [await player(), await leftOf(page, 'crystal')]
  await page.evaluate(() => addEventListener('mousedown', () => (window.fired = true)))
  await page.mouse.move(240, 100)
  await page.mouse.move(280, 100)
  await page.mouse.down()
  await page.mouse.up()
  const turned = await leftOf(page, 'crystal')
  expect(turned).not.toBe(left)
  await page.keyboard.down('KeyA')
  await expect.poll(() => leftOf(page, 'crystal')).toBeGreaterThan(turned + 20)
  await page.keyboard.up('KeyA')
  expect([await player(), await page.evaluate(() => window.fired)]).toEqual([before, undefined])
  await expect(page.locator('#menu')).toBeHidden()
})

test("the time bar's button, the context menu and the store work without the engine @long", async ({ run, page }) => {
  await run(async () => {
    const game = await createGame({ width: 900, height: 600 })
    game.box.name = 'box'
    window.wirehud = attach(game.renderer, { overlays: '-stats' })
    game.render()
    await wirehud.ready
    window.store = (await loadEngine()).devtools.getState
    store().setFreeCamera(true)
  })
  await expect.poll(() => notices(page)).toContain('free camera')
  await must(page, 'edit on; overlay tree off; wait; click "time/free camera"')
  await expect.poll(() => notices(page)).toBe('')
  await page.mouse.click(450, 300, { button: 'right' })
  await expect.poll(() => run(() => wirehud.read('menu').join())).toContain('focus camera')
  await must(page, 'click "menu/focus camera"')
  await expect.poll(() => notices(page)).toContain('looking at box')
  await must(page, 'edit off')
  expect([await notices(page), await run(() => store().focusedId)]).toEqual(['', null])
})

test.describe('on the engine', () => {
  test.use({ viewport: { width: 480, height: 320 } })
  const following = async (page) => (await must(page, 'describe 3')).relations.followedBy !== undefined

  test("the game's camera goes on following, and held keys fly the free one @long", async ({ page }) => {
    await openSample(page, 'coins/?hold')
    const own = await leftOf(page, 3)
    await must(page, 'culling freeze; freecam at 5 20 20 5 0 0; freecam speed 2')
    const placed = await leftOf(page, 3)
    expect([placed < own - 20, await following(page)]).toEqual([true, true])
    await must(page, 'keys a')
    await expect.poll(() => leftOf(page, 3)).toBeGreaterThan(placed + 10)
    await must(page, 'keys; freecam off; culling follow')
    expect(await leftOf(page, 3)).toBe(own)
  })

  test('where frames cannot be drawn again, the engine flies its own camera @long', async ({ page }) => {
    await page.addInitScript(() => {
      window.__THREE_DEVTOOLS__ = new EventTarget()
      __THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
        if (!detail.isScene) return
        detail.onBeforeRender = (renderer, scene, camera) => {
          // The picture in a description has a camera with another range.
          if (camera !== window.own && camera.far === window.own?.far) throw new Error('not my camera')
          window.last = camera
        }
      })
    })
    await openSample(page, 'coins/?hold')
    await page.evaluate(() => void (window.own = last))
    const { text } = await page.evaluate(() => wirehud.run('freecam at 5 20 20 5 0 0'))
    expect([text, await following(page)]).toEqual([expect.stringContaining('flown but not placed'), true])
    expect([await must(page, 'freecam'), await following(page)]).toEqual(['free camera on', false])
    await page.keyboard.down('KeyD')
    await expect.poll(() => page.evaluate(() => own.position.x)).toBeGreaterThan(1)
    await page.keyboard.up('KeyD')
  })
})
