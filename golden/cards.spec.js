import { drawOnlyForCaptures, expect, test } from '../test/browser/fixture.js'

test.use({ viewport: { width: 720, height: 720 } })

test("lab: the inspector's cards, reached and undone by the console @long", async ({ hud, page }) => {
  await page.addInitScript(drawOnlyForCaptures)
  await hud.open('/samples/lab/?step=2&overlays=-stats')
  await hud.run('lab puppet; edit; overlay time off; overlay timeline off; step 20; select puppet')
  // The uniforms that onBeforeCompile adds are there once the puppet has been drawn.
  await page.evaluate(() => wirehud.capture())
  await hud.run('set puppet uniforms.glow 0.5; set puppet Sway.time 0.5; set puppet stout 1; delete puppet; undo; undo')
  await hud.run('click inspector/Transform; click inspector/Sway')
  expect((await hud.run('props puppet')).text).toBe('Sway-time={0.5}\nuniforms-glow-value={0.5}')
  await expect.soft(hud).toMatchGolden('cards')
  await hud.run('click inspector/MeshStandardMaterial; click inspector/Animation; click inspector/Uniforms')
  await hud.run('click "inspector/map: cloth"; click inspector/Geometry; click inspector/attributes')
  await expect.soft(hud).toMatchGolden('cards-texture')
})
