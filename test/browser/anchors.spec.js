import { expect, test } from './fixture.js'

/** After each of some frames, how many pixels the red ball's and the green ball's tags are from the middles of their pixels. */
async function misses() {
  const canvas = document.querySelector('canvas')
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true })
  const found = []
  for (let frame = 0; frame < 4; frame++) {
    await new Promise(requestAnimationFrame)
    copy.drawImage(canvas, 0, 0)
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height)
    for (const [channel, id] of ['red', 'green'].entries()) {
      let [x, y, count] = [0, 0, 0]
      for (let i = 0; i < data.length; i += 4) {
        if (data[i + channel] < 128 || data[i + 1 - channel] > 20 || data[i + 2] > 20) continue
        x += ((i / 4) % canvas.width) + 0.5
        y += Math.floor(i / 4 / canvas.width) + 0.5
        count++
      }
      const [tag, box] = [document.getElementById(id), canvas].map((each) => each.getBoundingClientRect())
      found.push(Math.hypot(tag.x + tag.width / 2 - box.x - x / count, tag.bottom - box.y - y / count))
    }
  }
  return Math.max(...found)
}

test('an anchored Screen lies on the pixels of its entity, in the same frame', async ({ page }) => {
  await page.goto('/test/browser/anchors.html?overlays=-stats')
  const run = (line) => page.evaluate((text) => wirehud.run(text), line)
  const [red, green] = [page.locator('#red'), page.locator('#green')]
  const orderOf = (tag) => tag.evaluate(({ parentNode }) => Number(parentNode.style.zIndex))
  await expect(red).toBeVisible()
  await expect(green).toHaveText('-3')
  await expect(page.locator('#behind')).toBeHidden()
  await page.evaluate(() => wirehud.ready)

  const renders = await page.evaluate(() => window.renders)
  expect(await page.evaluate(misses)).toBeLessThan(1)
  expect(await page.evaluate(() => window.renders)).toBe(renders)
  expect(await orderOf(red)).toBeGreaterThan(await orderOf(green))

  await run('pause; set 2 transform.z -8')
  await expect(green).toHaveText('-8')
  await expect(green).toBeHidden()
  await run('set 2 transform.z -1; set 1 transform.z -4; freecam at 5 2 6 0 0 -2')
  await expect(green).toBeVisible()
  expect(await page.evaluate(misses)).toBeLessThan(1)
  expect(await orderOf(red)).toBeLessThan(await orderOf(green))

  await run('hide 1; delete 2')
  await expect(red).toBeHidden()
  await expect(green).toHaveCount(0)
  await run('undo')
  await expect(green).toBeVisible()
})
