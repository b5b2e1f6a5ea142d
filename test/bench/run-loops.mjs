// Tools that work outside the game's callback too, in style, layout and paint, are timed by the thread's CPU clock.
import { median, threadClock } from './timing.mjs'

const PROFILING = 'stats,gpu,graph,flame,split,log,memory,streaming,audio'

export const LOOP_ROWS = [
  { title: 'stats beside stats-gl', game: 'plain', peer: 'stats-gl', ours: 'stats', goal: '1×' },
  { title: 'stats beside r3f-perf', game: 'r3f', peer: 'r3f-perf', ours: 'stats', goal: '2×' },
  { title: 'all profiling panels', game: 'plain', ours: PROFILING, goal: '0.5 ms' },
  { title: 'panels hidden', game: 'plain', ours: 'none' },
]
const WARM_FRAMES = 3000
/** Untimed frames before each round. A page has just idled, and wirehud copies each picture until the loop is steady. */
const LEAD_IN_FRAMES = 125
const FRAMES = 180
const ROUNDS = 9

async function open(browser, url, game, tool) {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } })
  page.on('pageerror', (error) => console.error(tool, error))
  await page.goto(url)
  await page.waitForFunction(() => window.loops)
  await page.evaluate((names) => loops.setUp(...names), [game, tool])
  await page.evaluate((count) => loops.warm(count), WARM_FRAMES)
  const threadMs = await threadClock(page)
  const times = []
  const round = async () => {
    await page.evaluate((count) => loops.run(count), LEAD_IN_FRAMES)
    const before = await threadMs()
    await page.evaluate((count) => loops.run(count), FRAMES)
    times.push(((await threadMs()) - before) / FRAMES)
  }
  return { page, round, times }
}

export async function measureLoops(browser, url, rows) {
  const table = {}
  for (const { title, game, peer, ours, goal = '' } of rows) {
    const sides = []
    for (const tool of ['', ours, ...(peer ? [peer] : [])]) sides.push(await open(browser, url, game, tool))
    for (let i = 0; i < ROUNDS; i++) for (const side of sides) await side.round()
    // The machine's speed drifts, so each round is held against the bare game's of the same minute.
    const [bare, ...tools] = sides.map(({ times }) => times)
    const [oursMs, peerMs] = tools.map((times) => median(times.map((ms, i) => ms - bare[i])))
    const fixed = (ms) => Number(ms.toFixed(3))
    table[title] = {
      'game alone': fixed(median(bare)),
      wirehud: fixed(oursMs),
      ...(peer && { peer: fixed(peerMs), ratio: `${(peerMs / oursMs).toFixed(1)}×` }),
      goal,
    }
    for (const { page } of sides) {
      await page.evaluate(() => loops.check())
      await page.close()
    }
  }
  return table
}
