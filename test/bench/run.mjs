// `npm run bench [word]` prints main-thread time a frame, for a peer and for wirehud. A word picks rows by title.
import { cpus } from 'node:os'
import { chromium } from '@playwright/test'
import { createServer } from 'vite'
import { launchOptions } from '../../.ci/chromium.mjs'

const ROWS = [
  { title: '10,000 boxes', peer: 'lineSegmentsBoxes', ours: 'wirehudBoxes', goal: '3×' },
  { title: '5,000 bodies, awake', peer: 'debugRenderAwake', ours: 'wirehudAwake', goal: '10×' },
  { title: '5,000 bodies, asleep', peer: 'debugRenderAsleep', ours: 'wirehudAsleep', goal: '10×' },
  { title: '5,000 bodies, awake, Rapier 0.19', peer: 'debugRenderOld', ours: 'wirehudOld' },
  { title: '300 changing labels', peer: 'troikaLabels', ours: 'wirehudLabels', goal: '100×', peerIsAsync: true },
]
const WARM_FRAMES = 60
const ROUNDS = 3
const FRAMES_A_ROUND = 20

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

async function openCase(browser, url, name, isAsync) {
  const page = await browser.newPage()
  page.on('pageerror', (error) => console.error(name, error))
  await page.goto(url)
  await page.waitForFunction(() => window.bench)
  await page.evaluate((which) => bench.setUp(which), name)
  await page.evaluate((frames) => bench.run(frames), isAsync ? 10 : WARM_FRAMES)
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable')
  const threadMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find((m) => m.name === 'ThreadTime').value
  const times = []
  return {
    async round() {
      const before = await threadMs()
      const frames = await page.evaluate((count) => bench.run(count), FRAMES_A_ROUND)
      times.push(...(isAsync ? [((await threadMs()) - before) / FRAMES_A_ROUND] : frames))
    },
    async close() {
      await page.evaluate(() => bench.check())
      await page.close()
      return median(times)
    },
  }
}

const server = await createServer({ server: { host: '127.0.0.1', hmr: false }, logLevel: 'error' })
const browser = await chromium.launch(launchOptions(process.env.WIREHUD_GPU ? ['--enable-gpu'] : undefined))
try {
  await server.listen()
  const url = `${server.resolvedUrls.local[0]}test/bench/`
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}. Median main-thread ms a frame.`)
  const table = {}
  for (const row of ROWS.filter(({ title }) => title.includes(process.argv[2] ?? ''))) {
    const sides = []
    for (const name of [row.peer, row.ours])
      sides.push(name && (await openCase(browser, url, name, name === row.peer && row.peerIsAsync)))
    // The two take turns, so that a busy spell of the machine falls on both.
    for (let i = 0; i < ROUNDS; i++) for (const side of sides) await side?.round()
    const [peer, ours] = [await sides[0]?.close(), await sides[1].close()]
    table[row.title] = {
      peer: peer ? Number(peer.toFixed(3)) : '',
      wirehud: Number(ours.toFixed(3)),
      faster: peer ? `${(peer / ours).toFixed(1)}×` : '',
      goal: row.goal ?? '',
    }
  }
  console.table(table)
} finally {
  await browser.close()
  await server.close()
}
