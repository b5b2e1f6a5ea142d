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
  await run(page, 'overlay gpu off; overlay physics off; edit; pick 0.15 -0.3')
  await expectGolden(page, 'scene-graph')
  await run(page, 'edit off; gravity 2; click marbles/kick; wait 2')
  expect(await page.evaluate(() => wirehud.read('marbles'))).toEqual(['marbles', 'gravity 2', 'kick', 'kicks 1'])
})

test('workshop: the scene overlays, variables and depth', async ({ page }) => {
  await openSample(
    page,
    'workshop/?golden&step=150&overlays=-stats,lights,cameras,skeletons&set=depth:hide,arm.bend:0.5',
  )
  await run(page, 'click names; click overlay; watch arm.bend')
  await expectGolden(page, 'workshop')
  await run(page, 'overlay lights off; overlay cameras off; overlay skeletons off; overlay bvh; click level 3; unwatch')
  expect((await run(page, 'reset depth; arm wave; step 10; exec')).text).toContain(
    'waving for 2 s\nstepped 10 ticks, now at 160\ntour',
  )
  await expectGolden(page, 'bvh')
})

test('coins: each panel of the inspector, and a map preview', async ({ page }) => {
  await openSample(page, 'coins/?golden&step=30&overlays=-stats')
  await run(page, 'edit; walk 4 -3; select 5; set 5 spin.speed 9; plot first(hero).transform.x; seek 20')
  await expectGolden(page, 'inspector')
  await run(page, 'seek; overlay timeline off; overlay inspector off; goto hollow; overlay nav; break when tick > 90')
  await run(page, 'step 40; step system; step system; agent send 5 Spin them all faster; duplicate 5')
  await page.mouse.click(700, 520, { button: 'right' })
  await expectGolden(page, 'menu')
  await openSample(page, 'coins/?golden&hold&map=meadow&overlays=-stats,nav')
  await expectGolden(page, 'map')
})

test.describe(() => {
  test.use({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true })
  test('gallery on a phone, with its own font', async ({ page }) => {
    await openSample(page, 'gallery/?golden&step=60')
    await run(page, 'panel stats fold; panel rows fold; click color')
    await expectGolden(page, 'phone')
    await page.keyboard.type('`font; click tabs text; echo Привет\nover')
    await page.keyboard.press('Tab')
    await expect(page.getByRole('log')).toContainText('Привет')
    await expectGolden(page, 'phone-console')
  })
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
