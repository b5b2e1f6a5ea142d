import type { Page } from '@playwright/test'
import { type CpuProfile, hottest } from './cpu-profile.ts'
import type { ProfileReport } from './report.ts'
import { Sources } from './sources.ts'

const INTERVAL_MICROSECONDS = 250

/** Runs `work` under the browser's sampling profiler, and reports the `top` functions of the page's main thread. */
export async function sample(
  page: Page,
  top: number,
  work: () => Promise<unknown>,
): Promise<{ report: ProfileReport; samples: CpuProfile }> {
  const session = await page.context().newCDPSession(page)
  try {
    await session.send('Profiler.enable')
    // The profiler does not know code that was optimised in the middle of a loop before it started, and gives that time to
    // the caller. Starting coverage throws all optimised code away.
    await session.send('Profiler.startPreciseCoverage')
    await session.send('Profiler.stopPreciseCoverage')
    await session.send('Profiler.setSamplingInterval', { interval: INTERVAL_MICROSECONDS })
    await session.send('Profiler.start')
    await work()
    const { profile: samples } = await session.send('Profiler.stop')
    const { functions, ...totals } = hottest(samples)
    // Only now, since a page runs more slowly under the debugger.
    const sources = await Sources.open(page, session)
    const located = functions
      .slice(0, top)
      .map(async ({ frame, ...times }) => ({ ...(await sources.locate(frame)), ...times }))
    return { report: { ...totals, functions: await Promise.all(located), notes: sources.problems }, samples }
  } finally {
    await session.detach().catch(() => {})
  }
}
