import { countText, quote } from '../base/text.ts'
import { type GameClock, MAX_STEP_TICKS } from './game-clock.ts'
import { nextTask, realNow } from './real-time.ts'

/** How many ticks `until` and `walk` run at most, unless they are told. */
export const DEFAULT_STEPS = 3600
/** A run of up to this many ticks, or of up to this long, is over before `runInSlices` returns. */
const FIRST_BATCH_TICKS = 10
const FIRST_SLICE_MS = 200
/** From then on, a run gives the page a turn after this long. */
const SLICE_MS = 50
/** If the page's turns are slow, slices grow up to this, so that the run still gets half of the time. */
const MAX_SLICE_MS = 250
/** The clock is read between batches of ticks, which grow until they take this long. */
const BATCH_MS = 4

export const NOT_CONNECTED =
  "nothing listens to the clock. Move the simulation into hud.clock.onTick((dt) => { … }) and call hud.clock.advance(elapsedSeconds) each frame, or let the page's first overlay take the page's time, without { pageTime: false }."

export function checkConnected(clock: GameClock): void {
  if (!clock.connected) throw new Error(NOT_CONNECTED)
}

/** Throws for more seconds than one command may run. */
export function ticksIn(seconds: number, tickDuration: number): number {
  const most = MAX_STEP_TICKS * tickDuration
  if (typeof seconds !== 'number' || !(seconds >= 0 && seconds <= most))
    throw new RangeError(`step takes seconds from 0 up to ${countText(Math.floor(most))}, got ${quote(seconds)}`)
  return Math.round(seconds / tickDuration)
}

export function checkSteps(steps: number): void {
  if (!Number.isInteger(steps) || steps < 0 || steps > MAX_STEP_TICKS)
    throw new RangeError(`steps takes a whole number up to ${countText(MAX_STEP_TICKS)}, got ${quote(steps)}`)
}

/**
 * The one loop that runs ticks by hand. It runs up to `most` and returns how many ran: fewer if the game is held, as by
 * a modal, if a break stops it, or if `afterTick` returns true.
 */
export function runTicks(clock: GameClock, most: number, afterTick?: () => boolean | void): number {
  let ticks = 0
  while (ticks < most && !clock.source?.hold) {
    clock.step()
    ticks++
    if (afterTick?.() || clock.stop) break
  }
  return ticks
}

/** One part of a long run. `finished` says that it must not go on, as when a break has stopped the game. */
export interface Batch {
  readonly ticks: number
  readonly finished: boolean
}

/** `cancelled` says that a pause, a resume or another run ended it early. */
export interface Run {
  readonly ticks: number
  readonly cancelled: boolean
}

/**
 * Pauses, and calls `runBatch` until `most` ticks have run. Between slices the page gets a turn, in which it paints the
 * progress and hears input. The first slice starts before this returns.
 */
export async function runInSlices(
  clock: GameClock,
  most: number,
  runBatch: (most: number) => Batch | Promise<Batch>,
): Promise<Run> {
  clock.pause()
  const fixedSlice = clock.driver?.sliceTicks
  let ticks = 0
  let batchSize = fixedSlice ?? FIRST_BATCH_TICKS
  let sliceEndMs = realNow() + FIRST_SLICE_MS
  let showsProgress = false
  try {
    for (;;) {
      const startMs = realNow()
      const running = runBatch(Math.min(batchSize, most - ticks))
      // A batch may pause the clock itself, so only later pauses cancel.
      const { pauses } = clock
      const batch = running instanceof Promise ? await running : running
      ticks += batch.ticks
      if (batch.finished || ticks >= most) return { ticks, cancelled: false }

      const endMs = realNow()
      if (!fixedSlice) batchSize = endMs - startMs < BATCH_MS ? batchSize * 2 : Math.ceil(batchSize / 2)
      if (endMs >= sliceEndMs || batch.ticks === fixedSlice) {
        showsProgress = true
        clock.driver?.showProgress({ ticks, most })
        await nextTask()
        const turnMs = realNow() - endMs
        sliceEndMs = realNow() + Math.min(Math.max(turnMs, SLICE_MS), MAX_SLICE_MS)
      }
      if (clock.pauses !== pauses || !clock.paused) return { ticks, cancelled: true }
    }
  } finally {
    if (showsProgress) clock.driver?.showProgress(null)
    if (clock.lineHold) await clock.lineHold.settled()
  }
}

/** Runs up to `most` ticks of a paused clock. Where a step moves the page's time, it runs one frame of the page. */
export function stepBatch(clock: GameClock, most: number, afterTick?: () => void): Batch | Promise<Batch> {
  const wait = clock.watcher?.wait
  const checked = async (ticks: number): Promise<Batch> => {
    await wait?.()
    clock.watcher?.check()
    return { ticks, finished: clock.stop !== '' }
  }
  if (clock.lineHold) return { ticks: 0, finished: true }
  if (clock.driver?.stepsPage) return clock.driver.stepPage().then((ran) => checked(Number(ran)))
  const ticks = runTicks(clock, wait ? 1 : most, afterTick)
  return wait ? checked(ticks) : { ticks, finished: Boolean(clock.source?.hold || clock.stop) }
}
