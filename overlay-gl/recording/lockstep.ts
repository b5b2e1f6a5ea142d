import { TAPE_LIMITS } from '../../console/replay/tape-limits.ts'
import type { Happening, TapeEvent } from '../../console/replay/tape.ts'
import type { PageTime } from '../page-time/page-time.ts'
import { runIdleCallbacksAsTimers } from './idle-callbacks.ts'
import { seedRandom } from './random.ts'
import type { SchedulerTasks } from './scheduler-tasks.ts'
import { keyOf, type Load, type TapedLoads } from './taped-loads.ts'

/** A scheduler that always has more to do goes on in the next frame. */
const MAX_TASKS = 16
/** The seeds count time as if each recording began here, so one seed gives the same numbers whenever the page started. */
const SEEDED_START_MS = 10_000

/** Where a frame's outside events come from: the browser in live play, and the file in a replay. */
export interface FrameSource {
  /** Resolves once the microtasks of the last turn have run. */
  readonly pause: () => Promise<unknown>
  /** Hands the game the events that belong before the next turn. */
  feed(): Promise<void> | void
}

/**
 * Runs a held page frame by frame, and notes what happens in between. A frame is a series of turns: the timers that fall
 * due in it, its animation-frame callbacks, and the scheduler tasks that those led to. The clocks stand still in each.
 * Live play, steps and replays all run through here, so the same frame lengths and events give the same game.
 */
export class Lockstep {
  readonly frames: number[] = []
  readonly events: TapeEvent[] = []
  /** How many turns of the frame under way have begun. */
  turn = 0
  /** Whether a frame is under way. */
  open = false
  /** Whether a timer or an animation-frame callback is running. */
  inTurn = false
  readonly #time: PageTime
  readonly #loads: TapedLoads
  readonly #tasks: SchedulerTasks
  readonly #startMs: number
  #nowMs: number
  #seededMs = NaN
  #seedsAtOnce = 0

  constructor(time: PageTime, loads: TapedLoads, tasks: SchedulerTasks) {
    this.#tasks = tasks
    tasks.waiting = []
    this.#time = time
    this.#loads = loads
    this.#startMs = time.clock.now
    this.#nowMs = time.clock.now
    time.timers.loading = false
    time.timers.holdsAll = true
    runIdleCallbacksAsTimers()
  }

  /** Call just before the game hears of it. */
  note(happening: Happening): void {
    // Such a recording can no longer be saved, and need not grow.
    if (this.events.length <= TAPE_LIMITS.events)
      this.events.push({ ...happening, frame: this.frames.length, turn: this.turn })
    if (happening.kind !== 'note' && happening.kind !== 'clock') this.#seed()
  }

  /** Hands the game a result that has arrived. */
  deliver(load: Load): void {
    const { deliver, ...name } = load
    this.#loads.waiting.delete(keyOf(load))
    this.note({ kind: 'load', ...name })
    deliver!()
  }

  async runFrame(ms: number, source: FrameSource): Promise<void> {
    const { clock, timers, frames } = this.#time
    const between = async (pause: Promise<unknown> = source.pause()): Promise<void> => {
      this.inTurn = false
      await pause
      // A task that the browser delivered has begun since.
      this.inTurn = false
      await source.feed()
    }
    this.open = true
    await source.feed()
    // A game that waits for the clock in a loop has pushed it on.
    this.#nowMs = Math.max(this.#nowMs + ms, clock.now)
    await timers.runUpTo(this.#nowMs, between, this.#beginTurn)
    clock.set(0, this.#nowMs)
    await frames.run(this.#nowMs, between, this.#beginTurn)
    for (let i = 0; i < MAX_TASKS && this.#tasks.waiting!.length > 0; i++)
      await between(this.#tasks.runNext(this.#beginTurn))
    this.frames.push(ms)
    this.turn = 0
    this.open = false
    this.#seed()
  }

  readonly #beginTurn = (): void => {
    this.inTurn = true
    this.turn++
    this.#seed()
  }

  /** By the clock and not by the turn, so that a timer which only one run has, such as a dev server's, shifts nothing. */
  #seed(): void {
    const { clock, seed } = this.#time
    this.#seedsAtOnce = clock.now === this.#seededMs ? this.#seedsAtOnce + 1 : 1
    this.#seededMs = clock.now
    seedRandom(seed, Math.round((clock.now - this.#startMs + SEEDED_START_MS) * 1000), this.#seedsAtOnce)
  }
}
