// Checks on the goldens themselves: that they repeat, and that they can fail.
import { chromium } from '@playwright/test'
import { launchOptions } from '../.ci/chromium.mjs'
import { capture, expect, openSample, test } from './golden.js'

async function inFreshBrowser(options, baseURL, work) {
  const browser = await chromium.launch(options)
  try {
    return await work(await browser.newPage({ baseURL }))
  } finally {
    await browser.close()
  }
}

test('?golden gives the same bytes in three fresh browser processes', async ({ baseURL }) => {
  const shots = []
  for (let i = 0; i < 3; i++) {
    await inFreshBrowser(launchOptions(), baseURL, async (page) => {
      await openSample(page, 'playground/?golden&step=185&overlays=gpu,physics')
      shots.push(await capture(page))
    })
  }
  expect(shots.map((shot) => shot.equals(shots[0]))).toEqual([true, true, true])
  expect(shots[0]).toMatchSnapshot('gpu.png')
})

for (const [what, from, to] of [
  ['glyph', '0O1lI', '0O1 I'],
  ['line', 'length: 12 * 6', 'length: 11 * 6'],
]) {
  test(`one missing ${what} fails the comparison`, async ({ page }, { config }) => {
    test.skip(
      config.updateSnapshots === 'changed' || config.updateSnapshots === 'all',
      'it would be taken as the new golden',
    )
    await page.route('**/gallery/shapes.ts*', async (route) => {
      const source = await (await route.fetch()).text()
      expect(source).toContain(from)
      await route.fulfill({ contentType: 'text/javascript', body: source.replace(from, to) })
    })
    await openSample(page, 'gallery/?golden&step=60')
    expect(await capture(page)).not.toMatchSnapshot('shapes-1x.png')
  })
}

test('a flat picture fails, and so does a browser without WebGL, each with its reason', async ({
  run,
  page,
  baseURL,
}) => {
  await run(async () => {
    const game = await createGame()
    game.scene.clear()
    attach(game.renderer, { overlays: 'none' })
    game.loop()
  })
  await expect(capture(page)).rejects.toThrow('one flat colour')
  await expect(
    inFreshBrowser(launchOptions(['--disable-3d-apis']), baseURL, (bare) => openSample(bare, 'gallery/')),
  ).rejects.toThrow('no WebGL 2')
})
