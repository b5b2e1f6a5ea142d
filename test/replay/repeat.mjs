// `npm run repeat:replays [count]` plays two samples live with real input, and replays each recording in a fresh browser.
// In every other round, all cores are busy during both. Live play needs a display, since headless Chromium stalls under a
// real pointer lock.
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { chromium } from '@playwright/test'
import { createServer } from 'vite'
import { HudPage } from 'wirehud/playwright'
import { launchOptions } from '../../dist/console/remote/driver/browser.js'
import { playFile } from '../../dist/console/remote/driver/replay-page.js'
import { frames, openLive, run } from './recording.js'

const SAMPLES = ['samples/arena/', 'samples/r3f/']
const VIEWPORT = { width: 320, height: 240 }
const ACTIONS = 12
const rounds = Number(process.argv[2] ?? 50)
const pick = (items) => items[Math.floor(Math.random() * items.length)]

async function playAtRandom(page) {
  const { keyboard, mouse } = page
  await mouse.click(160, 120)
  for (let i = 0; i < ACTIONS; i++) {
    await pick([
      () => keyboard.down(pick('wasd')),
      () => keyboard.up(pick('wasd')),
      () => mouse.move(100 + Math.random() * 120, 90 + Math.random() * 60, { steps: 3 }),
      () => mouse.down().then(() => mouse.up()),
    ])()
    await frames(page, Math.floor(Math.random() * 8))
  }
  await frames(page, 2)
}

/** The replay's own check is not the only judge: the dump and the pixels have to agree too. */
async function endOf(hud) {
  const { hash } = (await hud.run('dump')).data
  return { hash, png: await hud.capture({ only: 'game' }) }
}

async function inFreshBrowser(headless, work) {
  const browser = await chromium.launch({ ...launchOptions(), headless })
  try {
    return await work(new HudPage(await browser.newPage({ viewport: VIEWPORT })))
  } finally {
    await browser.close()
  }
}

async function tryOnce(url) {
  const live = await inFreshBrowser(false, async (hud) => {
    await openLive(hud.page, `${url}?record&overlays=none`)
    await playAtRandom(hud.page)
    const locked = await hud.page.evaluate(() => document.pointerLockElement !== null)
    await run(hud.page, 'pause')
    // First, since the browser's notice of a download makes it move a locked pointer.
    const end = await endOf(hud)
    return { locked, ...end, file: (await run(hud.page, 'replay save')).data.replay }
  })
  return inFreshBrowser(true, async (hud) => {
    const result = await playFile(hud, live.file, { url, overlays: 'none', timeout: 120_000 })
    const { hash, png } = await endOf(hud)
    const exact = result.ok && hash === live.hash && png.equals(live.png)
    if (!exact) console.log(url, result.text, { sameDump: hash === live.hash, samePixels: png.equals(live.png) })
    return { recordings: 1, exact, locked: live.locked, frames: result.frames }
  })
}

const server = await createServer({ mode: 'bundled', server: { host: '127.0.0.1', hmr: false }, logLevel: 'error' })
await server.listen()
const table = Object.fromEntries(SAMPLES.map((sample) => [sample, { recordings: 0, exact: 0, locked: 0, frames: 0 }]))
for (let n = 0; n < rounds; n++) {
  const load = Array.from({ length: n % 2 ? availableParallelism() : 0 }, () => new Worker('for (;;);', { eval: true }))
  for (const sample of SAMPLES) {
    const counts = await tryOnce(new URL(sample, server.resolvedUrls.local[0]).href)
    for (const [name, count] of Object.entries(counts)) table[sample][name] += count
  }
  await Promise.all(load.map((worker) => worker.terminate()))
}
await server.close()
console.table(table)
process.exitCode = Object.values(table).some(({ exact }) => exact < rounds) ? 1 : 0
