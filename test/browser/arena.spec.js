import { expect, openSample, test } from './fixture.js'

test.use({ viewport: { width: 480, height: 320 } })

test('the arena is played with keys and the mouse, and its menu returns', async ({ page }) => {
  // three announces each scene to its devtools, which gives this test the game's objects without the overlay's help.
  await page.addInitScript(() => {
    window.__THREE_DEVTOOLS__ = new EventTarget()
    __THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
      if (detail.isScene) (window.scenes ??= []).push(detail)
    })
    window.named = (name) => scenes.map((scene) => scene.getObjectByName(name)).find(Boolean)
  })
  // Headless Chromium floods a locked page with events until it stalls. The next test takes a real lock, briefly.
  await page.addInitScript(() => {
    const lockTo = (element) => {
      Object.defineProperty(document, 'pointerLockElement', { value: element, configurable: true })
      document.dispatchEvent(new Event('pointerlockchange'))
    }
    Element.prototype.requestPointerLock = function () {
      lockTo(this)
    }
    document.exitPointerLock = () => lockTo(null)
  })
  await openSample(page, 'arena/')
  const place = (name) => page.evaluate((wanted) => named(wanted).position.toArray(), name)
  for (const name of ['crystal', 'drone 1']) {
    const before = await place(name)
    await expect.poll(() => place(name)).not.toEqual(before)
  }

  await page.getByRole('button', { name: 'Click to play' }).click()
  await expect(page.locator('#menu')).toBeHidden()
  await page.keyboard.down('KeyW')
  await expect.poll(async () => (await place('player'))[2]).toBeLessThan(12.5)
  await page.keyboard.up('KeyW')

  await page.evaluate(() => {
    const aim = () => {
      const [player, drone] = [named('player'), named('drones').children[0]]
      player.localToWorld(drone.position.set(0, 0, -2))
      drone.updateMatrixWorld()
    }
    addEventListener('mousedown', aim, { capture: true })
  })
  await page.mouse.down()
  await page.mouse.up()
  await expect(page.locator('#score')).toHaveText('10')

  await page.evaluate(() => document.exitPointerLock())
  await expect(page.getByRole('button', { name: 'Click to play' })).toBeVisible()
})

test('from pointer lock, the console opens over the menu, holds the game and edits it, and the menu returns @long', async ({
  page,
  hud,
}) => {
  await page.goto('/samples/arena/?overlays=-stats')
  await page.getByRole('button', { name: 'Click to play' }).click()
  await expect(page.locator('#menu')).toBeHidden()
  await page.keyboard.type('`pause\n')
  await expect(page.getByRole('log')).toContainText('paused at tick 0')
  await expect.poll(() => page.evaluate(() => document.elementFromPoint(240, 300).tagName)).toBe('CANVAS')

  const held = await hud.capture({ only: 'game' })
  const sameAfter = async (line) => {
    await hud.run(line)
    return (await hud.capture({ only: 'game' })).equals(held)
  }
  const lines = ['wait 0.3 seconds', 'hide crystal', 'show crystal', 'step 5']
  const same = []
  for (const line of lines) same.push(await sameAfter(line))
  expect(same).toEqual([true, false, true, false])
  expect(await page.evaluate(() => wirehud.notices.map(({ text }) => text))).toEqual(['paused at tick 5'])

  await page.keyboard.press('`')
  await expect(page.getByRole('button', { name: 'Click to play' })).toBeVisible()
})
