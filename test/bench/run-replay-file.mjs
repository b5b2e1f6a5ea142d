// The size of a page's replay file, and what the check of its scene costs.
import { readTape, writeTape } from '../../dist/console/replay/tape-file.js'
import { firstPersonTape, POINTERS } from '../console/replay/tapes.js'

const TEN_MINUTES = 36_000
const CHECKS = [
  ['check of 50 objects', 50, false, '0.005 ms'],
  ['check of 5,000 objects', 5000, false, '0.3 ms'],
  ['the same, as objects come and go', 5000, true, ''],
  ['check of 50,000 objects', 50_000, false, ''],
]

async function measureFile(position) {
  const tape = firstPersonTape(TEN_MINUTES, position)
  const start = performance.now()
  const text = await writeTape(tape)
  const written = performance.now()
  await readTape(text)
  const times = `written in ${(written - start).toFixed(0)} ms, read in ${(performance.now() - written).toFixed(0)} ms`
  return { measured: `${(text.length / 1000).toFixed(0)} kB, ${times}`, goal: '1 MB' }
}

async function measureCheck(browser, url, count, churn) {
  const page = await browser.newPage()
  await page.goto(url)
  await page.waitForFunction(() => window.timeCheck)
  const ms = await page.evaluate((args) => timeCheck(...args), [count, churn])
  await page.close()
  return `${ms.toPrecision(2)} ms a frame`
}

/** `url` is that of replay-check.html. */
export async function measureReplayFile(browser, url) {
  const table = {}
  for (const [title, position] of Object.entries(POINTERS)) table[`ten minutes, ${title}`] = await measureFile(position)
  for (const [title, count, churn, goal] of CHECKS) {
    table[title] = { measured: await measureCheck(browser, url, count, churn), goal }
  }
  return table
}
