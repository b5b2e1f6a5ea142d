import type { GameClock } from '../time/game-clock.ts'
import { runInSlices } from '../time/stepping.ts'
import { publish } from './publish.ts'
import type { StepResult } from './reports.ts'

/** Runs up to that many more ticks of an `until` or a walk. It runs none once there is nothing left to do. */
export type Continuation<Result> = (steps: number) => Result | Promise<Result>

/** Goes on for up to `most` ticks, in slices that leave the page responsive. A pause, a resume or Escape cancels it. */
export async function continueInSlices<Result extends StepResult>(
  clock: GameClock,
  most: number,
  goOn: Continuation<Result>,
  over: (result: Result) => boolean,
): Promise<{ data: Result; cancelled: boolean }> {
  // A room's ticks are awaited one by one, so they need no slices.
  if (clock.remote) return { data: await goOn(most), cancelled: false }
  let last!: Result
  const note = (result: Result): { ticks: number; finished: boolean } => {
    last = result
    const ended = over(result) || result.stopped !== undefined || result.modal !== undefined
    return { ticks: result.steps, finished: ended || result.steps === 0 }
  }
  try {
    const { ticks, cancelled } = await runInSlices(clock, most, (steps) => {
      const result = goOn(steps)
      return result instanceof Promise ? result.then(note) : note(result)
    })
    const data = { ...last, steps: ticks }
    // An error between two ticks stops the run with a pause, and a stop's line is known only after its tick.
    if ((cancelled && clock.stop) || clock.lineHold) return { data: { ...data, stopped: clock.stop }, cancelled: false }
    return { data, cancelled: cancelled || (!clock.paused && !over(last)) }
  } finally {
    publish()
  }
}
