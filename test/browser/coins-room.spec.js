import { build, createServer, preview } from 'vite'
import { expect, openSample, test } from './fixture.js'

test.use({ viewport: { width: 640, height: 400 } })

const dumpOf = async (page) => (await page.evaluate(() => wirehud.run('dump'))).data

test('two pages share a room: a hero that walks in one, and a coin that is edited in one, change in the other @long', async ({
  page,
  browser,
}) => {
  const other = await browser.newPage({ viewport: { width: 640, height: 400 } })
  const errors = []
  other.on('pageerror', (error) => errors.push(error.message))
  try {
    await openSample(page, 'coins/?room')
    await expect(page.getByText('Waiting for a second player')).toBeVisible()
    await expect(page.getByText('Pink (free)')).toBeVisible()
    await openSample(other, 'coins/?room')
    await expect(page.getByText('Blue (you)')).toBeVisible()
    await expect(other.getByText('Pink (you)')).toBeVisible()
    await page.evaluate(() => wirehud.run('set 2 match.secondsLeft 1000'))

    // Each camera follows its own hero, so Blue's tag moves in Pink's page.
    const tagX = async (within, name) => {
      const { x, width } = await within.locator('.name-tag', { hasText: name }).boundingBox()
      return x + width / 2
    }
    expect(await tagX(other, 'Pink')).toBeCloseTo(320, 0)
    const before = await tagX(other, 'Blue')
    await page.keyboard.down('a')
    await expect.poll(() => tagX(other, 'Blue')).toBeLessThan(before - 30)
    await page.keyboard.up('a')
    expect(await tagX(page, 'Blue')).toBeCloseTo(320, 0)
    expect(await tagX(other, 'Pink')).toBeCloseTo(320, 0)

    const [id] = Object.entries((await dumpOf(other)).entities).find(([, { pickup }]) => pickup)
    await page.keyboard.press('`')
    await page.keyboard.type(`set ${id} spin.speed 99\n`)
    await expect.poll(async () => (await dumpOf(other)).entities[id].spin.speed).toBe(20)
    await expect(other.getByRole('alert')).toHaveCount(0)
    expect(errors).toEqual([])
  } finally {
    await other.close()
  }
})

/** Rooms of the coin game in this process, one after another, with the names that its source has. */
async function loadDuels() {
  const loader = await createServer({
    logLevel: 'error',
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
  })
  const { serveRoom } = await loader.ssrLoadModule('wirehud/room')
  const { Duel } = await loader.ssrLoadModule('/samples/coins/duel.tsx')
  const rooms = []
  const serve = async () => {
    rooms.push(await serveRoom({ scene: Duel, port: 0 }))
    return rooms.at(-1)
  }
  return { serve, close: () => Promise.all([loader, ...rooms].map((each) => each.close())) }
}

test('a minified page joins, follows its room prop, and says what is wrong @long', async ({ page }, info) => {
  const output = { outDir: info.outputPath('site'), rolldownOptions: { input: 'test/browser/room-prop.html' } }
  await build({ logLevel: 'error', build: { ...output, minify: true } })
  const site = await preview({ logLevel: 'error', build: output, preview: { host: '127.0.0.1', port: 0 } })
  const { serve, close } = await loadDuels()
  const show = (...args) => page.evaluate((each) => window.show(...each), args)
  const [alert, tags] = [page.getByRole('alert'), page.locator('.name-tag')]
  try {
    const closed = await serve()
    await closed.close()
    await page.goto(`${site.resolvedUrls.local[0]}test/browser/room-prop.html`)
    await show(closed.url)
    await expect(alert).toContainText(`cannot join a room at ${closed.url}`)

    const first = await serve()
    await show(first.url)
    await expect(tags).toHaveText([/Blue \(you\)/, 'Pink (free)'])
    await expect(alert).toHaveCount(0)
    await show(first.url, true)
    await expect(alert).toContainText("This scene is not the room's: the room has no entity for")
    await show(first.url)
    await expect(alert).toHaveCount(0)

    await first.close()
    await expect(alert).toBeVisible()
    const second = await serve()
    await show(second.url)
    await expect(alert).toHaveCount(0)
    await expect(tags).toHaveText([/Blue \(you\)/, 'Pink (free)'])
    await show(undefined)
    await expect(tags).toHaveText(['Blue (free)', 'Pink (free)'])
  } finally {
    await Promise.all([site.close(), close()])
  }
})
