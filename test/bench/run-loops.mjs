// Tools that work outside the game's callback too, in style, layout and paint, are timed by the thread's CPU clock.
import { median, threadClock } from './timing.mjs'

const PROFILING = 'stats,gpu,graph,flame,split,log,memory,streaming,audio'

export const LOOP_ROWS = [
  {
    title: 'stats beside stats-gl, setAnimationLoop',
    game: 'looped',
    peer: 'stats-gl',
    ours: 'stats',
    goal: '1.43×',
    headline: true,
  },
  {
    title: 'stats beside stats-gl, requestAnimationFrame',
    game: 'plain',
    peer: 'stats-gl',
    ours: 'stats',
    goal: '1.43×',
  },
  { title: 'stats beside r3f-perf', game: 'r3f', peer: 'r3f-perf', ours: 'stats', goal: '2×' },
  {
    title: "stats with gpu beside three's Inspector, WebGPU",
    game: 'webgpu',
    peer: 'inspector',
    ours: 'stats,gpu',
    goal: '2×',
  },
  { title: 'all profiling panels', game: 'plain', ours: PROFILING, goal: '0.5 ms' },
  { title: 'everything hidden', game: 'empty', ours: 'none', goal: '0.05 ms' },
]
const WARM_FRAMES = 10_000
/** Software WebGPU takes several times as long over a frame. */
const WEBGPU_WARM_FRAMES = 2000
/** The pause before a round is a hitch to a profiler, and has its figures refreshed, so a round is not too short. */
const FRAMES = 120
/** A hidden overlay stops measuring 120 frames after a pause. */
const LEAD_IN_FRAMES = 125
/** It then idles for minutes in a game, so its rounds are longer, and there are half as many. */
const IDLE_FRAMES = 480
const ROUNDS = 6
/** One page can be a tenth faster than the next with the same code, so each side is opened several times. */
const PAGES = 4

async function open(browser, url, game, tool) {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } })
  page.on('pageerror', (error) => console.error(tool, error))
  await page.goto(url)
  await page.waitForFunction(() => window.loops)
  await page.evaluate((names) => loops.setUp(...names), [game, tool])
  await page.evaluate((count) => loops.warm(count), game === 'webgpu' ? WEBGPU_WARM_FRAMES : WARM_FRAMES)
  const threadMs = await threadClock(page)
  const times = []
  const round = async () => {
    // The CPU clock of a frame wavers by more than all that a hidden overlay costs, and that works only in the callbacks.
    if (game === 'empty')
      return times.push(await page.evaluate((counts) => loops.inCallbacks(...counts), [LEAD_IN_FRAMES, IDLE_FRAMES]))
    const before = await threadMs()
    await page.evaluate((count) => loops.run(count), FRAMES)
    return times.push([((await threadMs()) - before) / FRAMES])
  }
  return { page, round, times }
}

/** The game's own time, and what each tool adds to it, for each part of a round. The machine's speed drifts, so that is taken round by round. */
async function measure(browser, url, game, tools, pages) {
  const [bare, ...added] = [[], ...tools.map(() => [])]
  for (let n = 0; n < pages; n++) {
    const sides = []
    for (const tool of ['', ...tools]) sides.push(await open(browser, url, game, tool))
    for (let i = 0; i < (game === 'empty' ? ROUNDS / 2 : ROUNDS); i++)
      for (const side of i % 2 ? sides.toReversed() : sides) await side.round()
    bare.push(...sides[0].times)
    added.forEach((all, i) =>
      all.push(...sides[i + 1].times.map((parts, round) => parts.map((ms, part) => ms - sides[0].times[round][part]))),
    )
    for (const { page } of sides) {
      await page.evaluate(() => loops.check())
      await page.close()
    }
  }
  return bare[0].map((_, part) =>
    [bare, ...added].map((times) => Number(median(times.map((parts) => parts[part])).toFixed(3))),
  )
}

/** With `quick`, each side is opened once. */
export async function measureLoops(browser, url, rows, quick) {
  const table = {}
  for (const { title, game, peer, ours, goal = '' } of rows) {
    const parts = await measure(browser, url, game, peer ? [ours, peer] : [ours], quick ? 1 : PAGES)
    const [bareMs, oursMs, peerMs] = parts.at(-1)
    if (parts.length > 1) table[`${title}, just after a hitch`] = { 'game alone': parts[0][0], wirehud: parts[0][1] }
    const compared = peer && { peer: peerMs, ratio: `${(peerMs / oursMs).toFixed(2)}×` }
    table[title] = { 'game alone': bareMs, wirehud: oursMs, ...compared, goal }
  }
  return table
}
