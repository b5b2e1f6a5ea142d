import { drawOnlyForCaptures, expect, test } from '../test/browser/fixture.js'
import { longUnless } from '../test/browser/tags.js'

test.beforeEach(({ page }) => page.addInitScript(drawOnlyForCaptures))

test('playground: each panel, and the main job by keyboard', async ({ hud, page }) => {
  await hud.open('/samples/playground/?step=180')
  await expect.soft(hud).toMatchGolden('stats')
  await hud.run('overlay stats off; overlay bounds; overlay yard')
  await expect.soft(hud).toMatchGolden('bounds')
  await hud.run(
    'overlay bounds off; overlay yard off; overlay physics; physics bounds on; physics axes on; channel turret off',
  )
  await expect.soft(hud).toMatchGolden('physics')

  await hud.run('physics bounds off; physics axes off; channel turret on; overlay stats; clear')
  await page.keyboard.type('`overlay gpu\nsetp 5\nstep 5\noverlay ph')
  await expect.soft(hud).toMatchGolden('console')
  expect(await page.evaluate(() => wirehud.read('physics'))).toEqual(
    expect.arrayContaining(['physics step 185', 'asleep 6', 'kinematic 1', 'sensor 1', 'joints 1']),
  )
})

test('lab: each profiling panel', async ({ hud, page }) => {
  await hud.open('/samples/lab/?step=240&overlays=gpu,graph,split,flame')
  // The watch camera sees the reflection of the frame before, so that one must be drawn too.
  await page.evaluate(() => wirehud.capture())
  await expect.soft(hud).toMatchGolden('profile')
  await hud.run('overlay gpu off; overlay graph off; overlay split off; overlay flame off; budget calls 50')
  await hud.run('lab lose; overlay log; overlay streaming; overlay audio; overlay memory; memory mark; lab leak 1')
  await expect.soft(hud).toMatchGolden('resources')
  await hud.run('overlay log off; overlay memory off; budget calls off; view moon.shadow')
  await expect.soft(hud).toMatchGolden('view')
})

test('r3f', async ({ hud, page }) => {
  await hud.open('/samples/r3f/?step=120&overlays=gpu,physics')
  await expect.soft(hud).toMatchGolden('r3f')
  await hud.run('overlay gpu off; overlay physics off; edit; pick 0.15 -0.3')
  await expect.soft(hud).toMatchGolden('scene-graph')
  await hud.run('edit off; gravity 2; click marbles/kick; wait 2')
  expect(await page.evaluate(() => wirehud.read('marbles'))).toEqual(['marbles', 'gravity 2', 'kick', 'kicks 1'])
})

test('workshop: the scene overlays, variables and depth', async ({ hud }) => {
  await hud.open('/samples/workshop/?step=150&overlays=-stats,lights,cameras,skeletons&set=depth:hide,arm.bend:0.5')
  await hud.run('click names; click overlay; watch arm.bend')
  await expect.soft(hud).toMatchGolden('workshop')
  await hud.run('overlay lights off; overlay cameras off; overlay skeletons off; overlay bvh; click level 3; unwatch')
  expect((await hud.run('reset depth; arm wave; step 10; exec')).text).toContain(
    'waving for 2 s\nstepped 10 ticks, now at 160\ntour',
  )
  await expect.soft(hud).toMatchGolden('bvh')
})

test('coins: each panel of the inspector, and a map preview @long', async ({ hud, page }) => {
  await hud.open('/samples/coins/?step=30&overlays=-stats')
  await hud.run('edit; walk 4 -3; select 5; set 5 spin.speed 9; plot first(hero).transform.x; seek 20')
  await expect.soft(hud).toMatchGolden('inspector')
  await hud.run('seek; overlay timeline off; overlay inspector off; goto hollow; overlay nav; break when tick > 90')
  await hud.run('step 40; step system; step system; agent send 5 Spin them all faster; duplicate 5')
  await page.mouse.click(700, 520, { button: 'right' })
  await expect.soft(hud).toMatchGolden('menu')
  await hud.open('/samples/coins/?map=meadow&overlays=-stats,nav')
  await expect.soft(hud).toMatchGolden('map')
})

test('orrery: a game that knows nothing of the overlay, whole and in parts', async ({ hud }) => {
  await hud.open('/samples/orrery/', { step: 20, overlays: 'bounds', seed: 1 })
  await expect.soft(hud).toMatchGolden('orrery')
  await expect.soft(hud).toMatchGolden('orrery-game', { only: 'game' })
  await expect.soft(hud).toMatchGolden('orrery-overlay', { only: 'overlay' })
  await expect.soft(hud).toMatchGolden('orrery-memory', { panel: 'memory' })
})

test('arena: a first-person game, after its timer has spawned a drone and its tweens have run @long', async ({
  hud,
}) => {
  await hud.open('/samples/arena/', { step: 90, overlays: 'gpu', seed: 1 })
  await expect.soft(hud).toMatchGolden('arena')
})

test.describe(() => {
  test.use({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true })
  test('gallery on a phone, with its own font', async ({ hud, page }) => {
    await hud.open('/samples/gallery/?step=60')
    await hud.run('panel stats fold; panel rows fold; click color')
    await expect.soft(hud).toMatchGolden('phone')
    await page.keyboard.type('`font; click tabs text; echo Привет\nover')
    await page.keyboard.press('Tab')
    await expect(page.getByRole('log')).toContainText('Привет')
    await expect.soft(hud).toMatchGolden('phone-console')
  })
})

for (const deviceScaleFactor of [1, 1.5, 2]) {
  test.describe(() => {
    test.use({ deviceScaleFactor })
    test(`gallery at pixel ratio ${deviceScaleFactor}${longUnless(deviceScaleFactor, 1, 2)}`, async ({ hud }) => {
      await hud.open('/samples/gallery/?step=60')
      await expect.soft(hud).toMatchGolden(`shapes-${deviceScaleFactor}x`)
    })
  })
}

test('the index links to samples that exist', async ({ page, request }) => {
  await page.goto('/samples/')
  const links = await page.getByRole('link').evaluateAll((anchors) => anchors.map((anchor) => anchor.href))
  expect(links.length).toBeGreaterThan(2)
  for (const link of links) expect(await (await request.get(link)).text()).toContain('<title>wirehud: ')
})
