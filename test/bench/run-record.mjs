// What all of ?record adds to a frame of a small game: the lockstep, the check of the scene, and looking back.
import { median, threadClock } from './timing.mjs'

const ROUNDS = 5
const FRAMES = 120

async function frameMs(browser, url) {
  const page = await browser.newPage({ viewport: { width: 160, height: 120 } })
  await page.goto(url)
  await page.waitForFunction(() => window.frameCount > 600, null, { polling: 500, timeout: 120_000 })
  const threadMs = await threadClock(page)
  const read = async () => [await threadMs(), await page.evaluate(() => frameCount)]
  const rounds = []
  for (let i = 0; i < ROUNDS; i++) {
    const [startMs, start] = await read()
    await page.waitForTimeout((FRAMES * 1000) / 60)
    const [endMs, end] = await read()
    rounds.push((endMs - startMs) / (end - start))
  }
  await page.close()
  return median(rounds)
}

/** `url` is that of test/replay/. */
export async function measureRecording(browser, url) {
  const plain = await frameMs(browser, `${url}?overlays=none`)
  const recorded = await frameMs(browser, `${url}?overlays=none&record`)
  return { 'a frame, plain / under ?record': { measured: `${plain.toFixed(2)} / ${recorded.toFixed(2)} ms` } }
}
