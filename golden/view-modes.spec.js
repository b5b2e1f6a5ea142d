import { drawOnlyForCaptures, expect, test } from '../test/browser/fixture.js'

test.use({ viewport: { width: 640, height: 360 } })

test('lab: each view mode, and solo @long', async ({ hud, page }) => {
  await page.addInitScript(drawOnlyForCaptures)
  await hud.open('/samples/lab/', { step: 30, overlays: '-stats', viewmode: 'wireframe' })
  await expect.soft(hud).toMatchGolden('viewmode-wireframe')
  for (const mode of ['unlit', 'normals', 'uv', 'draws']) {
    await hud.run(`viewmode ${mode}`)
    await expect.soft(hud).toMatchGolden(`viewmode-${mode}`)
  }
  await hud.run('lab smoke; viewmode overdraw')
  await expect.soft(hud).toMatchGolden('viewmode-overdraw')
  await hud.run('lab smoke 0; viewmode lit; solo "chrome ball"')
  await expect.soft(hud).toMatchGolden('solo')
})
