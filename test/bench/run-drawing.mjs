// Times two cases of drawing.js against each other: main-thread time a frame, for a peer and for wirehud.
import { median, threadClock } from './timing.mjs'

export const DRAWING_ROWS = [
  { title: '10,000 boxes in bulk', peer: 'lineSegmentsBoxes', ours: 'wirehudBulkBoxes', goal: '15×', headline: true },
  { title: '10,000 boxes, one at a time', peer: 'lineSegmentsBoxes', ours: 'wirehudBoxes', goal: '5×', headline: true },
  { title: '10,000 boxes on WebGPU', peer: 'lineSegmentsBoxes', ours: 'wirehudBoxes', goal: '5×', webGPU: true },
  {
    title: '10,000 boxes, until the pixels are done',
    peer: 'fatLinesBoxes',
    ours: 'wirehudBoxes',
    goal: '10×',
    whole: true,
  },
  { title: 'growth: 100,000 boxes over 10,000', peer: 'wirehudManyBoxes', ours: 'wirehudBoxes', goal: 'under 11×' },
  { title: 'growth: 5,000 bodies over 500', peer: 'wirehudAwake', ours: 'wirehudFewBodies', goal: 'under 11×' },
  { title: '5,000 bodies, awake', peer: 'debugRenderAwake', ours: 'wirehudAwake', goal: '15×', headline: true },
  { title: '5,000 bodies, asleep', peer: 'debugRenderAsleep', ours: 'wirehudAsleep', goal: '30×' },
  { title: '5,000 bodies, cuboids alone', peer: 'debugRenderCuboids', ours: 'wirehudCuboids' },
  { title: '5,000 bodies, Rapier 0.19', peer: 'debugRenderOld', ours: 'wirehudOld', goal: '10×' },
  { title: '2,000 cannon-es bodies', peer: 'cannonDebugger', ours: 'wirehudCannon', goal: '20×' },
  {
    title: '300 changing labels',
    peer: 'troikaLabels',
    ours: 'wirehudLabels',
    goal: '100×',
    peerIsAsync: true,
    headline: true,
  },
]
const WARM_FRAMES = 200
const ROUNDS = 3
/** Frames in a round: back to back with draw calls cut short, then at the display's pace with all of them rastered. */
const MODES = [
  { frames: 150, raster: false },
  { frames: 5, raster: true },
]

async function openCase(browser, url, name, isAsync, webGPU) {
  const page = await browser.newPage()
  page.on('pageerror', (error) => console.error(name, error))
  await page.goto(url)
  await page.waitForFunction(() => window.bench)
  await page.evaluate((args) => bench.setUp(...args), [name, webGPU])
  const run = (mode) => page.evaluate((options) => bench.run(options), mode)
  await run({ frames: isAsync ? 20 : WARM_FRAMES })
  if (!isAsync) return { page, round: run }

  const threadMs = await threadClock(page)
  const round = async () => {
    const mode = { frames: 20, raster: true }
    const before = await threadMs()
    await run(mode)
    return [((await threadMs()) - before) / mode.frames]
  }
  return { page, round }
}

async function measure(browser, url, { peer, ours, peerIsAsync, whole, webGPU, goal = '' }) {
  const sides = [await openCase(browser, url, ours, false, webGPU)]
  if (peer) sides.push(await openCase(browser, url, peer, peerIsAsync, webGPU))
  const results = []
  for (const mode of MODES.map((each) => ({ ...each, whole }))) {
    if (whole && !mode.raster) {
      results.push('')
      continue
    }
    const times = sides.map(() => [])
    // The two take turns, so that a busy spell of the machine falls on both.
    for (let i = 0; i < ROUNDS; i++) for (const [n, side] of sides.entries()) times[n].push(...(await side.round(mode)))
    const [oursMs, peerMs] = times.map(median)
    results.push(
      peer ? `${peerMs.toFixed(3)} / ${oursMs.toFixed(3)} = ${(peerMs / oursMs).toFixed(1)}×` : oursMs.toFixed(3),
    )
  }
  for (const { page } of sides) {
    await page.evaluate(() => bench.check())
    await page.close()
  }
  return { 'back to back': results[0], 'paced, software GL': results[1], goal }
}

export async function measureDrawing(browser, url, rows) {
  const table = {}
  for (const row of rows) table[row.title] = await measure(browser, url, row)
  return table
}
