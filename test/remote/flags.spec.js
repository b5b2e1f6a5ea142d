// A game can keep names such as ?step and ?map for itself.
import { expect, test } from 'wirehud/playwright'

const PATIENT = { timeout: 120_000 }
const GAME = '/test/games/?kept'
const framesIn = (page) => page.evaluate(() => window.state?.frames ?? 0)
const noticesIn = (page) => page.evaluate(() => wirehud.ready.then(() => wirehud.notices.map(({ text }) => text)))

for (const [rest, notices] of Object.entries({
  '&step=checkout': [expect.stringContaining('?step takes a whole number')],
  '&map=desert#/wizard?step=2': [],
  '&step=2&hold&hud.only': [],
})) {
  test(`the game runs on under its own ${rest}`, async ({ page }) => {
    await page.goto(GAME + rest)
    await expect.poll(() => framesIn(page)).toBeGreaterThan(10)
    expect(await noticesIn(page)).toEqual(notices)
  })
}

test("the driver leaves a game's own parameters alone, and reports a bad flag of its own @long", async ({
  hud,
  page,
}) => {
  await hud.open('/test/games/?raw&step=checkout&map=desert', PATIENT)
  const start = await framesIn(page)
  await hud.open('/test/games/?raw&step=2&overlays=gpu', { step: 5, overlays: 'graph', ...PATIENT })
  expect(await framesIn(page)).toBe(start + 5)
  expect(new URL(page.url()).searchParams.getAll('step')).toEqual(['2'])
  const on = (await hud.run('overlays')).data.filter((panel) => panel.on).map(({ name }) => name)
  expect(on.sort()).toEqual(['gpu', 'graph', 'stats'])
  await expect(hud.open('/test/games/?raw&hud.map=desert', PATIENT)).rejects.toThrow('?map: this needs a game')
})

test('bareFlags: false reads only the names with the prefix', async ({ page }) => {
  await page.goto('/test/games/?late&step=2&overlays=nothing&hud.overlays=gpu&set=fall')
  await expect.poll(() => page.evaluate(() => 'attachOwn' in window)).toBe(true)
  await page.evaluate(() => void attachOwn({ bareFlags: false, pageTime: true }))
  expect(await noticesIn(page)).toEqual([])
  const start = await framesIn(page)
  await expect.poll(() => framesIn(page)).toBeGreaterThan(start + 10)
  expect(await page.evaluate(async () => (await wirehud.run('overlays')).text)).toMatch(/gpu +on/)
})

test('an overlay that does not know the prefix is given the bare names', async ({ hud, page }) => {
  const body = '<script>window.wirehud = { ready: Promise.resolve(), notices: [] }</script>'
  await page.route('**/older/*', (route) => route.fulfill({ contentType: 'text/html', body }))
  await hud.open('/older/', { step: 5, ...PATIENT })
  expect(new URL(page.url()).search).toMatch(/&golden&step=5$/)
})
