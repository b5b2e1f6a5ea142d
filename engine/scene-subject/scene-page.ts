import type { GameClock } from '../time/game-clock.ts'
import { nextTask } from '../time/real-time.ts'

/** What stepping and breaks need of the page. The overlay lends it once its inspector has loaded. */
export interface ScenePage {
  /** A break has been set or cleared, or has stopped the game. */
  breaksChanged(): void
  /** The clock is about to be paused. Keeps a game on the page's time from running one more frame. */
  holdAtOnce(): void
  /** Resolves when a game that goes on drawing in a pause has drawn again. */
  nextFrame(): Promise<void>
}

/** React schedules its work in a microtask, and so after the first of these turns has been asked for. */
async function reactCommitted(): Promise<void> {
  await nextTask()
  await nextTask()
}

/**
 * How to wait for a stepped tick to show in what a condition reads, or null if it shows at once. React adds objects in
 * a later task, and a game on `hud.clock` may copy its state to its objects only when it draws.
 */
export function waitAfterTick(
  clock: GameClock,
  page: ScenePage | null,
  readsObjects: boolean,
): (() => Promise<void>) | null {
  if (clock.stepHost || clock.driver?.stepsPage) return reactCommitted
  return readsObjects && page ? () => page.nextFrame() : null
}
