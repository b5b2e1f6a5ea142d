// Garbage and kept memory, counted by Chromium's heap profiler.
const OURS = /\/(engine|console|overlay-gl)\//
const WARM_FRAMES = 1500
const FRAMES = 600

async function openCase(browser, url, name) {
  const page = await browser.newPage()
  const session = await page.context().newCDPSession(page)
  await page.goto(url)
  await page.waitForFunction(() => window.bench)
  await page.evaluate((which) => bench.setUp(which), name)
  return { page, session }
}

/** What is allocated in wirehud's functions and in all that they call, apart from the game's own frame and three's render. */
function allocated({ callFrame: { url, functionName }, selfSize, children }, ours = false) {
  const game =
    url.includes('/test/bench/') ||
    (!OURS.test(url) && /^(WebGLRenderer\.)?render$|^onAnimationFrame$/.test(functionName))
  const inside = OURS.test(url) || (ours && !game)
  return children.reduce((sum, child) => sum + allocated(child, inside), inside ? selfSize : 0)
}

async function garbage(browser, url) {
  const { page, session } = await openCase(browser, url, 'wirehudBoxesAndStats')
  await page.evaluate((frames) => bench.loop(frames), WARM_FRAMES)
  await session.send('HeapProfiler.startSampling', {
    samplingInterval: 64,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  })
  await page.evaluate((frames) => bench.loop(frames), FRAMES)
  const { profile } = await session.send('HeapProfiler.stopSampling')
  await page.close()
  return allocated(profile.head) / FRAMES
}

/** What the overlay's first frames add to the heap and its buffers. */
async function kept(browser, url, name) {
  const { page, session } = await openCase(browser, url, name)
  const held = async () => {
    await session.send('HeapProfiler.collectGarbage')
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage')
    return usedSize + backingStorageSize
  }
  const before = await held()
  await page.evaluate(() => bench.run({ frames: 5 }))
  const bytes = (await held()) - before
  await page.close()
  return bytes
}

export async function measureMemory(browser, url) {
  const table = {
    'garbage, stats and 10,000 boxes': {
      measured: `${(await garbage(browser, url)).toFixed(0)} bytes a frame`,
      goal: '1 kB',
    },
  }
  for (const [title, ...names] of [
    ['10,000 and 100,000 boxes', 'wirehudBoxes', 'wirehudManyBoxes'],
    ['500 and 5,000 bodies', 'wirehudFewBodies', 'wirehudAwake'],
  ]) {
    const [few, many] = [await kept(browser, url, names[0]), await kept(browser, url, names[1])]
    table[`memory, ${title}`] = {
      measured: `${(few / 1e6).toFixed(2)} MB, ${(many / 1e6).toFixed(2)} MB: ${(many / few).toFixed(1)}×`,
      goal: '11×',
    }
  }
  return table
}
