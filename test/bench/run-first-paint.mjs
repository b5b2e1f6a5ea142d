// Times `attach` and the first frame after it, in a new browser context each time, so that none of the code has run before.
import { median, threadClock } from './timing.mjs'

const PAGES = 9
const WARM_FRAMES = 20

async function measurePage(browser, url) {
  const page = await browser.newPage()
  page.on('pageerror', (error) => console.error(error))
  await page.goto(url)
  await page.waitForFunction(() => window.firstPaint)
  const threadMs = await threadClock(page)
  const frame = async (withOverlay) => {
    const before = await threadMs()
    const times = await page.evaluate((attaches) => firstPaint.frame(attaches), withOverlay)
    if (times.hasText !== withOverlay) throw new Error('the first frame after attach must be the first with a panel')
    return { ...times, cpuMs: (await threadMs()) - before }
  }
  const bare = []
  while (bare.length < WARM_FRAMES) bare.push(await frame(false))
  const first = await frame(true)
  await page.close()
  const added = (key) => first[key] - median(bare.map((times) => times[key]))
  return {
    cpu: added('cpuMs'),
    attach: first.attachMs,
    frame: added('frameMs'),
    elapsed: first.attachMs + added('frameMs'),
  }
}

export async function measureFirstPaint(browser, url) {
  const pages = []
  while (pages.length < PAGES) pages.push(await measurePage(browser, url))
  const ms = (key) => Number(median(pages.map((page) => page[key])).toFixed(1))
  return {
    'first paint': {
      CPU: ms('cpu'),
      'elapsed, with waits for GL': ms('elapsed'),
      'of which attach': ms('attach'),
      'and the frame': ms('frame'),
      goal: '30 ms',
    },
  }
}
