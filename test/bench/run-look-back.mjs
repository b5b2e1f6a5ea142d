// What keeping the last ten seconds costs: the time that it adds to a frame, and the memory that it holds.
import { median, threadClock } from './timing.mjs'

export const LOOK_BACK_ROWS = [
  { title: 'look back: 5,000 objects, 500 moving', objects: 5000, moving: 500, frames: 200, goal: '+0.5 ms, 64 MB' },
  { title: 'look back: 50,000 still objects', objects: 50_000, moving: 0, frames: 30, goal: 'under 1.5×' },
]
const ROUNDS = 7
const WARM_FRAMES = 10
const TEN_SECONDS = 600
/** Edit mode, without the panels that it opens. */
const RECORD = 'edit on; overlay time off; overlay tree off; overlay inspector off; overlay timeline off'

async function open(browser, url, row) {
  const page = await browser.newPage()
  page.on('pageerror', (error) => console.error(error))
  await page.goto(url)
  await page.waitForFunction(() => window.lookBack)
  await page.evaluate((scene) => lookBack.setUp(scene), row)
  const threadMs = await threadClock(page)
  const run = (frames) => page.evaluate((count) => lookBack.run(count), frames)
  const frameMs = async () => {
    const before = await threadMs()
    await run(row.frames)
    return ((await threadMs()) - before) / row.frames
  }
  return { page, run, frameMs }
}

/** Of the heap and of typed arrays. */
async function heldMegabytes(page) {
  const session = await page.context().newCDPSession(page)
  await session.send('HeapProfiler.collectGarbage')
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage')
  return (usedSize + backingStorageSize) / 1e6
}

async function measureRow(browser, url, row) {
  const ours = await open(browser, url, row)
  const must = (line) => ours.page.evaluate((text) => lookBack.must(text), line)
  await ours.page.evaluate(() => lookBack.attach())
  // How a page lays its objects out in memory can double its frame, so one page takes turns, bare with all panels off.
  const rounds = []
  for (let i = 0; i < ROUNDS; i++) {
    const off = await ours.frameMs()
    await must(RECORD)
    await ours.run(WARM_FRAMES)
    rounds.push({ off, on: await ours.frameMs() })
    await must('edit off')
    await ours.run(WARM_FRAMES)
  }
  const before = await heldMegabytes(ours.page)
  await must(RECORD)
  await ours.run(row.moving > 0 ? TEN_SECONDS + 10 : row.frames)
  const held = (await heldMegabytes(ours.page)) - before

  const plotMs = await ours.page.evaluate(() => lookBack.time('plot object("box1").position.x'))
  const { data } = await must('changes')
  if (data.count < row.moving || (row.moving === 0 && data.count > 0))
    throw new Error(`${data.count} changes were kept`)
  // It fails unless all ten seconds are there.
  if (row.moving > 0) await must(`changes ${TEN_SECONDS}`)
  await ours.page.close()
  return {
    'bare, ms': median(rounds.map(({ off }) => off)).toFixed(2),
    'added, ms': median(rounds.map(({ on, off }) => on - off)).toFixed(2),
    'over bare': median(rounds.map(({ on, off }) => on / off)).toFixed(2),
    'held, MB': held.toFixed(1),
    'plot, ms': plotMs.toFixed(0),
    goal: row.goal,
  }
}

/** `url` is that of look-back.html. */
export async function measureLookBack(browser, url, rows = LOOK_BACK_ROWS) {
  const table = {}
  for (const row of rows) table[row.title] = await measureRow(browser, url, row)
  return table
}
