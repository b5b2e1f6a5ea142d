import type { GameClock } from './game-clock.ts'

/**
 * The one loop that runs ticks by hand. It runs up to `most` and returns how many ran: fewer if the game is held, as by
 * a modal, if a break stops it, or if `afterTick` returns true. It keeps no state, so a long run can be made of several
 * calls.
 */
export function runTicks(clock: GameClock, most: number, afterTick?: () => boolean | void): number {
  let ticks = 0
  while (ticks < most && !clock.source?.hold) {
    clock.step()
    ticks++
    if (afterTick?.() || clock.source?.stop) break
  }
  return ticks
}

/**
 * Pauses, and runs `count` ticks. For a game that does not listen to the clock it runs frames of the page instead, and
 * returns a promise.
 */
export function pauseAndStep(clock: GameClock, count: number, afterTick?: () => void): number | Promise<number> {
  clock.pause()
  if (clock.stepPage && !clock.reachesGame) return clock.stepPage(count).then(() => count)
  return runTicks(clock, count, afterTick)
}
