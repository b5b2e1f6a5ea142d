import { drawOnlyForCaptures, expect, test } from '../test/browser/fixture.js'

test.use({ viewport: { width: 960, height: 480 } })

test('doctor: the panel, a finding chosen by mouse, and its outlines @long', async ({ hud, page }) => {
  await page.addInitScript(drawOnlyForCaptures)
  await hud.open('/samples/lab/', { overlays: '-stats' })
  for (const kind of ['instance', 'same-texture', 'instance-buffer', 'texture-size', 'shadow'])
    await hud.run(`lab waste ${kind}`)
  await hud.run('overlay doctor')
  await expect(hud).toHavePanelText('doctor', 'doctor 5 findings', { timeout: 15_000 })
  await hud.capture()
  await page.mouse.click(700, 80)
  await expect(hud).toHavePanelText('doctor', 'Draw them as one InstancedMesh', { timeout: 5000 })
  await hud.run('click doctor/objects 30; click doctor/next')
  expect((await hud.run('describe')).text).toContain('reed 32')
  await page.mouse.move(0, 0)
  await expect(hud).toMatchGolden('doctor')
})
