// What has to happen before the game's next line under `?record`. The rest is in session.ts, which can load later.
import type { Flags } from '../../console/flags.ts'
import { HAND_OVER_KEY, type HandOver } from '../../console/replay/hand-over.ts'
import type { TapeStart } from '../../console/replay/tape.ts'
import { realNow } from '../../engine/time/real-time.ts'
import { heldStartMs } from '../page-time/page-quiet.ts'
import { heldDateMs, type HeldStart, PageTime } from '../page-time/page-time.ts'
import { seedRandom } from './random.ts'
import type { Session } from './session.ts'

export interface SessionStart {
  readonly time: PageTime
  readonly start: TapeStart
  readonly handOver: HandOver | null
  readonly quiet: HeldStart['quiet']
  /** Whether the page is to stay paused once it has loaded. */
  readonly hold: boolean
}

/** The page's session, which another copy of wirehud may have started. */
export const currentSession = (): Promise<Session> | null =>
  (PageTime.current?.runner ?? null) as Promise<Session> | null

/** The replay that waits for this page. */
export function waitingHandOver(): HandOver | null {
  try {
    return JSON.parse(sessionStorage.getItem(HAND_OVER_KEY)!)
  } catch {
    // A sandboxed frame has no storage.
    return null
  }
}

/** Holds the page and seeds it, if `?record` or a waiting replay asks for that and no copy of wirehud has done so. */
export function startRecording(
  { record, golden, hold }: Flags,
  { late, quiet }: Pick<TapeStart, 'late'> & Pick<HeldStart, 'quiet'>,
  open: (given: SessionStart) => Promise<Session>,
): void {
  const handOver = waitingHandOver()
  if ((record === false && !handOver) || PageTime.current?.runner || PageTime.current?.stopped) return
  if (handOver) sessionStorage.removeItem(HAND_OVER_KEY)
  const seed = typeof record === 'number' ? record : Math.floor(Math.random() * 1e6)
  // The game may have read the clock already, and would take a jump for one long frame.
  const startMs = golden ? heldStartMs() : Math.ceil(realNow())
  const start = { seed, dateMs: heldDateMs(golden), startMs, ...handOver?.start, late }
  const time = PageTime.install('late')
  seedRandom(start.seed)
  time.runner = open({ time, start, handOver, quiet, hold })
  time.seed = start.seed
  time.replays = handOver !== null
  time.holdFromStart({ ...start, quiet })
}
