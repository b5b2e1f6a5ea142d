import { expect, test } from '../test/browser/fixture.js'

test.use({ viewport: { width: 800, height: 450 } })

const apiOf = (page) =>
  page.evaluate(() => (document.querySelector('canvas').getContext('webgpu') ? 'webgpu' : 'fallback'))

test('fountain on WebGPU: its passes, a uniform, and a held frame that moves no spark', async ({ hud, page }) => {
  await hud.open('/samples/fountain/', { step: 6, overlays: 'gpu,graph', seed: 1 })
  expect(await apiOf(page)).toBe('webgpu')
  await expect.soft(hud).toMatchGolden('fountain')
  await hud.run(
    'overlay gpu off; overlay graph off; overlay stats off; edit; select sparks; set sparks uniforms.size 0.2',
  )
  await expect.soft(hud).toMatchGolden('fountain-inspector')
  await hud.run('undo; edit off; overlay stats; overlay gpu; overlay graph')
  await expect.soft(hud).toMatchGolden('fountain')
})

test('fountain on the WebGL 2 fallback @long', async ({ hud, page }) => {
  await hud.open('/samples/fountain/?fallback', { step: 6, overlays: 'memory', seed: 1 })
  expect(await apiOf(page)).toBe('fallback')
  await expect.soft(hud).toMatchGolden('fountain-fallback')
})
