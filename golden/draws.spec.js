import { expect, test } from '../test/browser/fixture.js'

test.use({ viewport: { width: 1100, height: 480 } })

test('lab: the draws panel, a step and a pixel @long', async ({ hud }) => {
  await hud.open('/samples/lab/?step=2&overlays=-stats,draws')
  const { data } = await hud.run('draws scene')
  const thirdPillar = data.draws.filter(({ triangles }) => triangles === 12)[2]
  await hud.run(`draws time; pixel -0.33 0.05; draws search scene; draws upto ${thirdPillar.n}`)
  await expect.soft(hud).toMatchGolden('draws')
})
