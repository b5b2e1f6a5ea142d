import { drawOnlyForCaptures, expect, test } from '../test/browser/fixture.js'

test.use({ viewport: { width: 720, height: 405 } })

test("lab: the free camera shows what the game's camera culls @long", async ({ hud, page }) => {
  await page.addInitScript(drawOnlyForCaptures)
  await hud.open('/samples/lab/?step=60&overlays=-stats')
  await hud.run('lab stare; wait 2; culling freeze; freecam at 5 11 13 -2 0.5 0')
  await expect(hud).toMatchGolden('free-camera')
})
