import type { Injection } from '../../console/injection.ts'
import { firstAttached } from '../attach.ts'
import { heldStartMs, pageQuiet } from '../page-time/page-quiet.ts'
import { heldDateMs, PageTime } from '../page-time/page-time.ts'
import { seedRandom } from '../recording/random.ts'
import { Session } from '../recording/session.ts'
import { startRecording } from '../recording/start.ts'
import { flagsFor } from '../runtime/options.ts'
import { pluginOptions } from './plugin-options.ts'

const pendingLoads = (): number => firstAttached()?.overlay.watched.streaming.pending ?? 0

/**
 * Wraps the page's timers and clocks before the game's first line, so that a `requestAnimationFrame` or a `Date.now` that
 * it keeps can be held too. Under `?hold`, `?step` and `?record`, the page is held from here on.
 */
export function takeTimeEarly(injection?: Injection): void {
  const options = pluginOptions()
  const flags = flagsFor(options)
  if (options.pageTime === false && !flags.pageTime) return
  const time = PageTime.install('early')
  const startMs = injection ? 0 : heldStartMs()
  const quiet = (): Promise<unknown> => injection?.quiet() ?? pageQuiet(pendingLoads)
  // The game's numbers start here, whether or not a copy of wirehud was injected before this one.
  if (time.runner) seedRandom(time.seed)
  startRecording(flags, { late: false, quiet }, async (given) => new Session(given))
  if (flags.hold && !time.loaded) time.holdFromStart({ dateMs: heldDateMs(flags.golden), startMs, quiet })
}
