import { readFlags } from '../../console/flags.ts'
import type { Injection } from '../../console/injection.ts'
import { firstAttached } from '../attach.ts'
import { heldStartMs, pageQuiet } from '../features/time/bind-page-time.ts'
import { PageTime } from '../page-time/page-time.ts'

const pendingLoads = (): number => firstAttached()?.overlay.watched.streaming.pending ?? 0

/**
 * Under injection or a flag, takes the page's time before the game's first line. Its first timer is then ours, and so is
 * a `requestAnimationFrame` or a `Date.now` that it keeps for later.
 */
export function takeTimeEarly(injection?: Injection): void {
  const { hold, golden, pageTime } = readFlags(location.href)
  if (PageTime.current || !(injection || hold || pageTime)) return
  new PageTime({
    held: hold,
    golden: hold && golden,
    late: false,
    startMs: !hold ? performance.now() : injection ? 0 : heldStartMs(),
    quiet: () => injection?.quiet() ?? pageQuiet(pendingLoads),
  })
}
