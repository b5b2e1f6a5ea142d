import { chromiumSession } from './fixture.js'

export const SEED = Number(process.env.WIREHUD_SEED ?? 1)
export const SOAK_OPTIONS = {
  viewport: { width: 400, height: 300 },
  permissions: ['clipboard-read', 'clipboard-write'],
}

/** What the second round may add. */
const SLACK = { objects: 0, listeners: 0, heap: 3e6 }
/** V8 is still optimizing in the second round of valid lines. Heap snapshots show 3 MB more of compiled code. */
export const LINES_SLACK = { ...SLACK, heap: 6e6 }
/** An overlay that stays attached has a listener or two that come and go, such as that of its draw hooks. */
export const SAMPLE_SLACK = { ...LINES_SLACK, listeners: 2 }
/** three itself draws into a canvas of no size, and frees objects of a lost context, which the browser warns of. */
const THREES_OWN = /zero size|does not belong to this context/

async function measure(session) {
  await session.send('HeapProfiler.collectGarbage')
  const { usedSize } = await session.send('Runtime.getHeapUsage')
  const { jsEventListeners } = await session.send('Memory.getDOMCounters')
  return { listeners: jsEventListeners, heap: usedSize }
}

/**
 * Plays two rounds, and returns what each judge holds against them: `{}` for a clean soak. The first round loads and
 * compiles what the second needs, so the second must add nothing. `round` gives `{ refused, crashes }`, and
 * `changedPixels` and `objects` where they can be compared.
 */
export async function judge({ page, problems, browserName }, round, slack = SLACK) {
  // Only Chromium tells its heap and its listeners.
  const session = browserName === 'chromium' && (await chromiumSession(page))
  const play = async () => ({ ...(await round()), ...(session && (await measure(session))) })
  const first = await play()
  const last = await play()
  const growth = (name) => (last[name] > first[name] + slack[name] ? [`from ${first[name]} to ${last[name]}`] : [])
  const complaints = {
    errors: [...new Set(problems.splice(0))].filter((text) => !THREES_OWN.test(text)),
    refused: [...first.refused, ...last.refused],
    crashes: [...first.crashes, ...last.crashes],
    pixels: [first.changedPixels, last.changedPixels].filter((count) => count > 0),
    objects: growth('objects'),
    listeners: growth('listeners'),
    heap: growth('heap'),
  }
  return Object.fromEntries(Object.entries(complaints).filter(([, list]) => list.length > 0))
}
