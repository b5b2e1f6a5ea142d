import { expect, openSample, test } from './fixture.js'

test.use({ viewport: { width: 480, height: 320 } })

test('the arena is played with pointer lock, keys and the mouse, and its menu returns', async ({ page }) => {
  // three announces each scene to its devtools, which gives this test the game's objects without the overlay's help.
  await page.addInitScript(() => {
    window.__THREE_DEVTOOLS__ = new EventTarget()
    __THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
      if (detail.isScene) (window.scenes ??= []).push(detail)
    })
    window.named = (name) => scenes.map((scene) => scene.getObjectByName(name)).find(Boolean)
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
