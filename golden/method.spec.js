// Checks on the goldens themselves: that they repeat, and that they can fail.
import { HudPage } from 'wirehud/playwright'
import { drawOnlyForCaptures, expect, test } from '../test/browser/fixture.js'

for (const [what, from, to] of [
  ['glyph', '0O1lI', '0O1 I'],
  ['line', 'length: 12 * 6', 'length: 11 * 6'],
]) {
  test(`one missing ${what} fails the comparison`, async ({ hud, page }, { config }) => {
    test.skip(
      config.updateSnapshots === 'changed' || config.updateSnapshots === 'all',
      'it would be taken as the new golden',
    )
    await page.addInitScript(drawOnlyForCaptures)
    await page.route('**/gallery/shapes.ts*', async (route) => {
      const source = await (await route.fetch()).text()
      expect(source).toContain(from)
      await route.fulfill({ contentType: 'text/javascript', body: source.replace(from, to) })
    })
    await hud.open('/samples/gallery/', { step: 60 })
    await expect(hud).not.toMatchGolden('shapes-1x')
  })
}

test('?golden gives the same bytes in three fresh browser processes @long', async ({
  playwright,
  launchOptions,
  baseURL,
}) => {
  const shots = []
  for (let i = 0; i < 3; i++) {
    const browser = await playwright.chromium.launch(launchOptions)
    const hud = new HudPage(await browser.newPage({ baseURL }))
    await hud.page.addInitScript(drawOnlyForCaptures)
    await hud.open('/samples/playground/', { step: 185, overlays: 'gpu,physics' })
    shots.push(await hud.capture().finally(() => browser.close()))
  }
  expect(shots.map((shot) => shot.equals(shots[0]))).toEqual([true, true, true])
  expect(shots[0]).toMatchSnapshot('gpu.png')
})
