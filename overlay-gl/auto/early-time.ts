import { readFlags } from '../../console/flags.ts'
import type { Injection } from '../../console/injection.ts'
import { firstAttached } from '../attach.ts'
import { heldStartMs, pageQuiet } from '../page-time/page-quiet.ts'
import { PageTime } from '../page-time/page-time.ts'

const pendingLoads = (): number => firstAttached()?.overlay.watched.streaming.pending ?? 0

/**
 * Wraps the page's timers and clocks before the game's first line, so that a `requestAnimationFrame` or a `Date.now` that
 * it keeps can be held too. Under `?hold` and `?step`, the page is held from here on.
 */
export function takeTimeEarly(injection?: Injection): void {
  const { hold, golden } = readFlags(location.href)
  const time = PageTime.install('early')
  if (!hold || time.loaded) return
  time.holdFromStart({
    golden,
    startMs: injection ? 0 : heldStartMs(),
    quiet: () => injection?.quiet() ?? pageQuiet(pendingLoads),
  })
}
