import { createServer } from 'vite'
import { drawOnlyForCaptures, expect, test as base } from './fixture.js'
import { LINES } from './verb-lines.js'

const test = base.extend({
  /** Starts a room of the coin game in this process, and gives it with the address of a page that joins it. */
  duel: async ({ page }, use) => {
    const loader = await createServer({
      logLevel: 'error',
      server: { middlewareMode: true, ws: false, watch: null },
      optimizeDeps: { noDiscovery: true },
    })
    const { joinRoom, serveRoom } = await loader.ssrLoadModule('wirehud/room')
    const { Duel } = await loader.ssrLoadModule('/samples/coins/duel.tsx')
    let room, rival
    await page.addInitScript(drawOnlyForCaptures)
    await use(async (options) => {
      room = await serveRoom({ scene: Duel, port: 0, ...options })
      const addRival = async () => (rival = await joinRoom(room.url))
      return { game: room.game, url: `/samples/coins/?room=${room.url}`, addRival }
    })
    rival?.dispose()
    await room?.close()
    await loader.close()
  },
})

test.use({ viewport: { width: 720, height: 480 }, permissions: ['clipboard-read', 'clipboard-write'] })

const coinIn = (game) => Object.entries(game.dump().entities).find(([, { pickup }]) => pickup)[0]
const noticesOf = (page) => page.evaluate(() => wirehud.notices.map(({ text }) => text).join('\n'))

/** How many pixels the overlay paints in the red of the chaser's range, which only the room's system draws. */
const sensePixels = (page) =>
  page.evaluate(async () => {
    const pictures = await Promise.all([wirehud.capture({ only: 'game' }), wirehud.capture({ only: 'world' })])
    const [plain, drawn] = await Promise.all(
      pictures.map(async (blob) => {
        const bitmap = await createImageBitmap(blob)
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')
        context.drawImage(bitmap, 0, 0)
        return context.getImageData(0, 0, bitmap.width, bitmap.height).data
      }),
    )
    let count = 0
    for (let i = 0; i < plain.length; i += 4) if (drawn[i] > plain[i] + 30 && drawn[i] > drawn[i + 1]) count++
    return count
  })

test("a held page leaves its room running, and shows the net panel and the room's shapes @long", async ({
  hud,
  page,
  duel,
}, info) => {
  const { game, url, addRival } = await duel({ allowEdits: true })
  await hud.open(url, { golden: false, hold: true })
  expect((await hud.run('net')).data).toMatchObject({ state: 'joined', player: 1, paused: false })
  expect(await page.evaluate(() => wirehud.clock.paused)).toBe(false)
  const { tickCount } = game
  await expect.poll(async () => (await hud.run('dump tick')).data).toBeGreaterThan(tickCount)

  await addRival()
  await hud.until('count(chase) == 1')
  expect(game.clock.paused).toBe(true)
  await expect(hud).toHavePanelText('split', 'room updates')
  await hud.keys('a')
  expect((await hud.run('step 5')).data.tick).toBe(game.tickCount)
  await hud.keys()
  await expect(hud).toHavePanelText('split', 'send moves')
  expect(await noticesOf(page)).toBe(`paused at tick ${game.tickCount}`)

  await hud.run('freecam at 12 40 40 12 0 12')
  expect(await sensePixels(page)).toBeGreaterThan(100)
  for (const name of ['net shapes', 'channel senses']) {
    await hud.run(`${name} off`)
    expect(await sensePixels(page), name).toBe(0)
    await hud.run(`${name} on`)
  }

  await page.keyboard.press('`')
  await page.keyboard.type('overlay net; resume; net lag 200\n')
  await page.keyboard.press('`')
  await expect.poll(async () => (await hud.run('net')).data.roundTripMs).toBeGreaterThan(190)
  await expect(hud).toHavePanelText('net', 'transform')
  await info.attach('net', { body: await hud.capture(), contentType: 'image/png' })
  await hud.run('net drop 20')
  await expect.poll(() => noticesOf(page)).toContain('the link to the room is down')
  await expect(hud).toHavePanelText('net', 'round trip (the link is down) -')
})

test('in a room that keeps its settings, the rows are greyed and ?step is refused @long', async ({
  hud,
  duel,
}, info) => {
  const { game, url } = await duel({ allowEdits: false })
  await expect(hud.open(url, { step: 5 })).rejects.toThrow('?step: only a development room')
  await hud.open(url)
  await hud.run(`edit on; select ${coinIn(game)}`)
  await expect(hud).toHavePanelText('inspector', 'The room keeps its settings')
  expect((await hud.reply('click inspector/speed')).ok).toBe(false)
  await expect(hud).toHavePanelText('timeline', 'keeps no past ticks')
  await expect(hud).toHavePanelText('physics', 'The room runs the physics')
  await expect(hud).toHavePanelText('net', 'round trip ##.#')
  expect(game.clock.paused).toBe(false)
  await info.attach('greyed', { body: await hud.capture(), contentType: 'image/png' })
})

test("after every verb, a replica still has its room's hash @long", async ({ hud, duel }) => {
  const { game, url } = await duel({ allowEdits: true })
  await hud.open(url)
  const coin = coinIn(game)
  for (const [written] of LINES.filter(([line]) => !line.startsWith('net drop'))) {
    const line = written.replace(/^(select|add|set|agent send) 5\b/, `$1 ${coin}`)
    const { text } = await hud.reply(line)
    expect.soft(text, line).not.toMatch(/not a function|Cannot read|needs a game on wirehud's engine/)
  }
  await hud.run('pause')
  expect((await hud.run('dump')).data).toEqual(game.dump())
  expect((await hud.run('net')).data).toMatchObject({ state: 'joined', problem: '' })
})
