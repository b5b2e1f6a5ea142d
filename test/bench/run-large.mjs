// Times each row of large/ as a bare game and under wirehud, one page at a time.
import { median, threadClock } from './timing.mjs'

const FRAMES = 60
const ROUNDS = 3

async function open(browser, url) {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } })
  page.on('pageerror', (error) => console.error(error))
  await page.goto(url)
  await page.waitForFunction(() => window.large)
  return page
}

/** The first round counts, since a stall on first use is a stall. */
async function measureSide(browser, url, title, withOverlay) {
  const page = await open(browser, url)
  await page.evaluate((args) => large.setUp(...args), [title, withOverlay])
  const threadMs = await threadClock(page)
  const means = []
  const gaps = []
  for (let round = 0; round < ROUNDS; round++) {
    const before = await threadMs()
    gaps.push(...(await page.evaluate((count) => large.run(count), FRAMES)))
    means.push(((await threadMs()) - before) / FRAMES)
  }
  await page.evaluate(() => large.check())
  const task = await page.evaluate(() => large.longestTask())
  await page.close()
  gaps.sort((a, b) => b - a)
  return { mean: median(means), task, worst: gaps[0], slow: gaps[Math.floor(gaps.length / 50)] }
}

/** The rows are defined in the page, so listing them takes a browser. */
export async function listLargeRows(browser, url) {
  const page = await open(browser, url)
  const rows = await page.evaluate(() => large.rows)
  await page.close()
  return rows.map((row) => ({ ...row, title: `large: ${row.title}` }))
}

export async function measureLarge(browser, url, rows) {
  const table = {}
  for (const { title, goal } of rows) {
    const own = title.slice('large: '.length)
    const bare = await measureSide(browser, url, own, false)
    const ours = await measureSide(browser, url, own, true)
    const pair = (key, digits) => `${bare[key].toFixed(digits)} / ${ours[key].toFixed(digits)}`
    table[own] = {
      'CPU, bare / wirehud': pair('mean', 2),
      'slowest 2%': pair('slow', 0),
      worst: pair('worst', 0),
      'task over 50 ms': pair('task', 0),
      goal,
    }
  }
  return table
}
