import { drawOnlyForCaptures, expect, test } from '../test/browser/fixture.js'

test.use({ viewport: { width: 720, height: 405 } })

test('workshop: the timeline shows an earlier frame', async ({ hud, page }) => {
  await page.addInitScript(drawOnlyForCaptures)
  await hud.open('/samples/workshop/?step=2&overlays=-stats,-variables,skeletons')
  await hud.run('edit; overlay tree off; overlay inspector off; overlay timeline on; step 40; arm wave; step 80')
  await hud.run('select wrist; plot object("wrist").rotation.z; seek 60')
  await expect(hud).toMatchGolden('look-back')
})
