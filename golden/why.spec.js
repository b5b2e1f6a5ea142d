import { drawOnlyForCaptures, expect, test } from '../test/browser/fixture.js'

test.use({ viewport: { width: 720, height: 400 } })

test('lab: the verb and the inspector say why a crate is not seen @long', async ({ hud, page }) => {
  await page.addInitScript(drawOnlyForCaptures)
  await hud.open('/samples/lab/?step=60&overlays=-stats')
  const { data } = await hud.run('lab crate covered; wait 2; select crate; overlay inspector; why')
  expect(data).toEqual({ reasons: [{ code: 'covered', text: expect.stringContaining('by "board"') }] })
  await expect.poll(() => hud.read('inspector')).toContainEqual(expect.stringMatching(/^Why: it is covered by "board"/))
  // The pond shows the reflection of the frame before, so that one must be drawn too.
  await page.evaluate(() => wirehud.capture())
  await expect(hud).toMatchGolden('why')
})

test('lab: a reason does not move the control that is under the pointer @long', async ({ hud, page }) => {
  await page.addInitScript(drawOnlyForCaptures)
  await hud.open('/samples/lab/?step=60&overlays=-stats')
  await hud.run('lab crate none; wait 2; select crate; overlay inspector; wait 2')
  const rows = () => hud.read('inspector')
  const isVisible = async () => (await hud.run('describe')).data.offScreen === null
  // The rows above it are 20 pixels high.
  const shown = (await rows()).filter((row) => !row.includes('Ctrl+'))
  const y = 20 + 20 * shown.findIndex((row) => row.startsWith('visible'))
  for (const visible of [false, true, false]) {
    await page.mouse.click(690, y)
    await expect.poll(isVisible).toBe(visible)
  }
  await page.mouse.move(100, 300)
  await expect.poll(rows).toContain('Why: it is hidden')
})
