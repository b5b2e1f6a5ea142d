import { createServer } from 'vite'
import { expect, openSample, test as base } from './fixture.js'
import { judge, SAMPLE_SLACK, SEED, SOAK_OPTIONS } from './soak-judges.js'
import { roomLines } from './soak-lines.js'
import { installPlayer } from './soak-player.js'
import { setUpSample } from './soak-sample.js'

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern
  room: async ({}, use) => {
    const loader = await createServer({
      logLevel: 'error',
      server: { middlewareMode: true, ws: false, watch: null },
      optimizeDeps: { noDiscovery: true },
    })
    const { serveRoom } = await loader.ssrLoadModule('wirehud/room')
    const { Duel } = await loader.ssrLoadModule('/samples/coins/duel.tsx')
    const room = await serveRoom({ scene: Duel, port: 0, allowEdits: true })
    await use(room)
    await room.close()
    await loader.close()
  },
})

test.use(SOAK_OPTIONS)

test("valid lines among random actions, in a replica, which ends with its room's world @long", async ({
  page,
  problems,
  browserName,
  room,
}) => {
  await page.addInitScript(installPlayer)
  await openSample(page, `coins/?room=${room.url}`)
  await page.evaluate(setUpSample, { seed: SEED, reset: 'net lag 0' })
  const run = (line) => page.evaluate((text) => wirehud.run(text), line)
  const round = async () => {
    const [coin] = Object.entries(room.game.dump().entities).findLast(([, { pickup }]) => pickup)
    const { refused, crashes } = await page.evaluate((lines) => soak.lines(lines), roomLines(coin))
    await expect.poll(async () => (await run('dump')).data).toEqual(room.game.dump())
    // A room cannot start over, so its picture does not come back. The dump is judged instead.
    return { refused, crashes }
  }
  expect(await judge({ page, problems, browserName }, round, SAMPLE_SLACK)).toEqual({})
  expect((await run('net')).data).toMatchObject({ state: 'joined', problem: '' })
})
