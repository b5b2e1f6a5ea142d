import { expect, expectGolden, openSample, run, test } from './golden.js'

test('playground: each panel, and the main job by keyboard', async ({ page }) => {
  await openSample(page, 'playground/?golden&step=180')
  await expectGolden(page, 'stats')
  await run(page, 'overlay stats off; overlay bounds; overlay yard')
  await expectGolden(page, 'bounds')
  await run(
    page,
    'overlay bounds off; overlay yard off; overlay physics; physics bounds on; physics axes on; channel turret off',
  )
  await expectGolden(page, 'physics')

  await run(page, 'physics bounds off; physics axes off; channel turret on; overlay stats; clear')
  await page.keyboard.type('`overlay gpu\nsetp 5\nstep 5\noverlay ph')
  await expectGolden(page, 'console')
  expect(await page.evaluate(() => wirehud.read('physics'))).toEqual(
    expect.arrayContaining(['physics step 185', 'asleep 6', 'kinematic 1', 'sensor 1', 'joints 1']),
  )
})

test('lab: each profiling panel', async ({ page }) => {
  await openSample(page, 'lab/?golden&step=240&overlays=gpu,graph,split,flame')
  await expectGolden(page, 'profile')
  await run(page, 'overlay gpu off; overlay graph off; overlay split off; overlay flame off; budget calls 50')
  await run(page, 'lab lose; overlay log; overlay streaming; overlay audio; overlay memory; memory mark; lab leak 1')
  await expectGolden(page, 'resources')
  await run(page, 'overlay log off; overlay memory off; budget calls off; view moon.shadow')
  await expectGolden(page, 'view')
})

test('r3f', async ({ page }) => {
  await openSample(page, 'r3f/?golden&step=120&overlays=gpu,physics')
  await expectGolden(page, 'r3f')
})

for (const deviceScaleFactor of [1, 1.5, 2]) {
  test.describe(() => {
    test.use({ deviceScaleFactor })
    test(`gallery at pixel ratio ${deviceScaleFactor}`, async ({ page }) => {
      await openSample(page, 'gallery/?golden&step=60')
      await expectGolden(page, `shapes-${deviceScaleFactor}x`)
    })
  })
}

test('the index links to samples that exist', async ({ page, request }) => {
  await page.goto('/samples/')
  const links = await page.getByRole('link').evaluateAll((anchors) => anchors.map((anchor) => anchor.href))
  expect(links.length).toBeGreaterThan(2)
  for (const link of links) expect(await (await request.get(link)).text()).toContain('<title>wirehud: ')
})
