// `npm run bench [word]` prints main-thread time a frame, for a peer and for wirehud. A word picks rows by title.
import { spawnSync } from 'node:child_process'
import { cpus } from 'node:os'
import { chromium } from '@playwright/test'
import { createServer } from 'vite'
import { launchOptions } from '../../dist/console/remote/driver/browser.js'
import { EDITOR_ROWS, measureEditor } from './run-editor.mjs'
import { measureLarge } from './run-large.mjs'
import { LOOP_ROWS, measureLoops } from './run-loops.mjs'
import { measureReplayFile } from './run-replay-file.mjs'
import { measureInput } from './run-input.mjs'
import { measureLogLinks } from './run-log.mjs'
import { LOOK_BACK_ROWS, measureLookBack } from './run-look-back.mjs'
import { measureRecording } from './run-record.mjs'
import { measureMemory } from './run-memory.mjs'
import { median, threadClock } from './timing.mjs'

const ROWS = [
  { title: '10,000 boxes', peer: 'lineSegmentsBoxes', ours: 'wirehudBoxes', goal: '5×' },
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
  { title: '5,000 bodies, awake', peer: 'debugRenderAwake', ours: 'wirehudAwake', goal: '15×' },
  { title: '5,000 bodies, asleep', peer: 'debugRenderAsleep', ours: 'wirehudAsleep', goal: '30×' },
  { title: '5,000 bodies, cuboids alone', peer: 'debugRenderCuboids', ours: 'wirehudCuboids' },
  { title: '5,000 bodies, Rapier 0.19', peer: 'debugRenderOld', ours: 'wirehudOld' },
  { title: '300 changing labels', peer: 'troikaLabels', ours: 'wirehudLabels', goal: '100×', peerIsAsync: true },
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

if ('engine'.includes(process.argv[2] ?? '')) {
  spawnSync(process.execPath, ['--expose-gc', 'test/bench/engine.mjs'], { stdio: 'inherit' })
  if (process.argv[2] === 'engine') process.exit()
}

if ('tree growth'.includes(process.argv[2] ?? '')) {
  spawnSync(process.execPath, ['test/bench/tree-growth.mjs'], { stdio: 'inherit' })
  if (process.argv[2] === 'tree growth') process.exit()
}

if ('room bytes'.includes(process.argv[2] ?? '')) {
  spawnSync(process.execPath, ['test/bench/room-bytes.mjs'], { stdio: 'inherit' })
  if (process.argv[2] === 'room bytes') process.exit()
}

if ('debugger'.includes(process.argv[2] ?? '')) {
  spawnSync(process.execPath, ['test/bench/debugger.mjs'], { stdio: 'inherit' })
  if (process.argv[2] === 'debugger') process.exit()
}

if ('room clients'.includes(process.argv[2] ?? '')) {
  spawnSync(process.execPath, ['test/bench/room.mjs'], { stdio: 'inherit' })
  if (process.argv[2] === 'room clients') process.exit()
}

const server = await createServer({ server: { host: '127.0.0.1', hmr: false }, logLevel: 'error' })
const browser = await chromium.launch(launchOptions(process.env.WIREHUD_GPU ? ['--enable-gpu'] : undefined))
try {
  await server.listen()
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`)
  const url = `${server.resolvedUrls.local[0]}test/bench/`
  const picked = (rows) => rows.filter(({ title }) => title.includes(process.argv[2] ?? ''))
  const table = {}
  for (const row of picked(ROWS)) table[row.title] = await measure(browser, url, row)
  if (picked(ROWS).length > 0) {
    console.log('Drawing: median main-thread ms a frame, as peer / wirehud')
    console.table(table)
  }
  if ('memory'.includes(process.argv[2] ?? '')) console.table(await measureMemory(browser, url))
  if ('log lines'.includes(process.argv[2] ?? '')) console.table(await measureLogLinks(browser))
  if ('replays'.includes(process.argv[2] ?? '')) {
    console.table(await measureReplayFile(browser, `${url}replay-check.html`))
    console.table(await measureInput(browser, `${url}../browser/page-input.html`))
    console.table(await measureRecording(browser, `${url}../replay/`))
  }
  if (picked(LOOK_BACK_ROWS).length > 0)
    console.table(await measureLookBack(browser, `${url}look-back.html`, picked(LOOK_BACK_ROWS)))
  if (picked(LOOP_ROWS).length > 0) {
    console.log('Panels: main-thread CPU ms a frame, over the same game with no tool')
    console.table(await measureLoops(browser, `${url}loops.html`, picked(LOOP_ROWS)))
  }
  if (picked(EDITOR_ROWS).length > 0) {
    console.log('Editor: main-thread CPU time from an event to its paint')
    console.table(await measureEditor(browser, picked(EDITOR_ROWS)))
  }
  const large = await measureLarge(browser, `${url}large.html`, picked)
  if (Object.keys(large).length > 0) {
    console.log('Large scenes: main-thread CPU ms a frame, and the longest gaps between frames')
    console.table(large)
  }
} finally {
  await browser.close()
  await server.close()
}
