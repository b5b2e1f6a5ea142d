import type { Flags } from '../../console/flags.ts'
import { realDelay, realNow } from '../../engine/time/real-time.ts'
import type { Overlay } from '../runtime/overlay.ts'
import { PageTime } from './page-time.ts'

/** Resolves when the document has loaded, and the loads that three has announced are done. */
export async function pageQuiet(pending: () => number): Promise<number> {
  do await realDelay(30)
  while (document.readyState !== 'complete' || pending() > 0)
  return performance.getEntriesByType('resource').length
}

/** Where a page that is held from its start begins: the same in every run, and not before a time that it has been told. */
export const heldStartMs = (): number => Math.ceil(realNow() / 10_000) * 10_000

/**
 * Has the overlay's clock pause, scale and step the page's time, for as long as nothing else listens to it. Unless
 * `atOnce`, the page is left alone until the clock is first paused or scaled. Returns the undo.
 */
export function bindPageTime(overlay: Overlay, flags: Flags, atOnce: boolean): () => void {
  const { clock, painter, readiness, instruments } = overlay
  let time = PageTime.current
  const take = (held: boolean): PageTime =>
    (time ??= new PageTime({
      held,
      golden: held && flags.golden,
      late: true,
      startMs: held ? heldStartMs() : performance.now(),
      quiet: () => pageQuiet(() => instruments.streaming.pending),
    }))
  const follow = (): void => {
    const rate = clock.reachesGame ? 1 : clock.paused ? 0 : clock.timeScale
    if (time || rate !== 1) take(false).setRate(rate)
  }
  if (atOnce || flags.hold) take(flags.hold).hasRenderer = true
  if (time) readiness.waitFor(time.loaded.then(() => painter.renderAgain()))
  clock.stepPage = (count) => take(false).step(count, clock.tickDuration * 1000, () => clock.step())
  overlay.clockChanged = follow
  return () => time?.release()
}
