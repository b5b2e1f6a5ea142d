import { expect, openSample, test } from './fixture.js'

test.use({ viewport: { width: 640, height: 480 } })
const read = (page, panel) => expect.poll(() => page.evaluate((name) => wirehud.read(name), panel))

test('the workshop, by keyboard: find, an alias on a bind, and its script', async ({ page }) => {
  await openSample(page, 'workshop/?hold')
  await page.keyboard.press('Backquote')
  await page.keyboard.insertText('find shake; alias next toggle depth; bind shift+g next; exec tour')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('log')).toContainText(/arm wave \[seconds\].*lights on.*skeletons on.*waving for 2 s/)
  for (const key of ['Escape', 'Shift+KeyG']) await page.keyboard.press(key)
  await read(page, 'variables').toContain('depth top')
})

test("the gallery, by mouse: a button, and the tab with the system's fonts", async ({ page }) => {
  await openSample(page, 'gallery/?hold')
  await page.mouse.click(500, 62)
  await read(page, 'widgets').toContain('clicks 1')
  await page.mouse.click(570, 42)
  await read(page, 'widgets').toContain('Japanese こんにちは世界')
})
