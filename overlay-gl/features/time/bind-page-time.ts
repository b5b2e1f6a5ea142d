import type { Flags } from '../../../console/flags.ts'
import { realDelay, realNow } from '../../../engine/time/real-time.ts'
import { PageTime } from '../../page-time/page-time.ts'
import type { Ticks } from './ticks.ts'

/** Resolves when the document has loaded, and the loads that three has announced are done. */
export async function pageQuiet(pending: () => number): Promise<number> {
  do await realDelay(30)
  while (document.readyState !== 'complete' || pending() > 0)
  return performance.getEntriesByType('resource').length
}

/** Where a page that is held from its start begins: the same in every run, and not before a time that it has been told. */
export const heldStartMs = (): number => Math.ceil(realNow() / 10_000) * 10_000

export interface PageTimeNeeds {
  readonly ticks: Ticks
  /** How many of the loads that three has announced are under way. */
  readonly pendingLoads: () => number
  /** Is given a promise of the moment when a page that starts held has loaded and drawn. */
  readonly onLoad: (loaded: Promise<void>) => void
}

/**
 * Has the overlay's clock pause, scale and step the page's time, for as long as nothing else listens to it. Unless
 * `atOnce`, the page is left alone until the clock is first paused or scaled. Returns the undo.
 */
export function bindPageTime(
  { ticks, pendingLoads, onLoad }: PageTimeNeeds,
  flags: Flags,
  atOnce: boolean,
): () => void {
  const { clock } = ticks
  let time = PageTime.current
  const take = (held: boolean): PageTime => {
    time ??= new PageTime({
      held,
      golden: held && flags.golden,
      late: true,
      startMs: held ? heldStartMs() : performance.now(),
      quiet: () => pageQuiet(pendingLoads),
    })
    return time
  }
  const follow = (): void => {
    const speed = clock.paused ? 0 : clock.timeScale
    const rate = clock.reachesGame ? 1 : speed
    if (time || rate !== 1) take(false).setRate(rate)
  }
  if (atOnce || flags.hold) take(flags.hold).hasRenderer = true
  if (time) onLoad(time.loaded)
  clock.stepPage = (count) => take(false).step(count, clock.tickDuration * 1000, () => clock.step())
  ticks.clockChanged.listen(follow)
  return () => time?.release()
}
