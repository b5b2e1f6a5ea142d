import type { Happening, TapeEvent } from '../../console/replay/tape.ts'
import { nextTask } from '../../engine/time/real-time.ts'
import type { PageTime } from '../page-time/page-time.ts'
import { runIdleCallbacksAsTimers, SchedulerTasks } from './deferred-work.ts'
import { seedRandom } from './random.ts'
import { keyOf, type Load, type TapedLoads } from './taped-loads.ts'

/** A scheduler that always has more to do goes on in the next frame. */
const MAX_TASK_ROUNDS = 8
/** Sets the random numbers of an event apart from those of any turn. */
const EVENT_TURNS = 2 ** 24

/** Where a frame's outside events come from: the browser in live play, and the file in a replay. */
export interface FrameSource {
  /** Resolves once the microtasks of the last turn have run. */
  pause(): Promise<unknown>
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
  /** How many turns of the frame under way are over. */
  turn = 0
  /** Whether a frame is under way. */
  open = false
  /** Whether a timer or an animation-frame callback is running. */
  inTurn = false
  readonly #time: PageTime
  readonly #loads: TapedLoads
  readonly #tasks = new SchedulerTasks()
  #nowMs: number
  #eventsInFrame = 0

  constructor(time: PageTime, loads: TapedLoads) {
    this.#time = time
    this.#loads = loads
    this.#nowMs = time.clock.now
    time.timers.loading = false
    time.timers.holdsAll = true
    runIdleCallbacksAsTimers()
  }

  /** Call just before the game hears of it. */
  note(happening: Happening): void {
    this.events.push({ ...happening, frame: this.frames.length, turn: this.turn })
    if (happening.kind === 'note' || happening.kind === 'clock') return
    seedRandom(this.#time.seed, this.frames.length + 1, EVENT_TURNS + this.#eventsInFrame)
    this.#eventsInFrame++
  }

  /** Hands the game a result that has arrived. */
  deliver(load: Load): void {
    const { deliver, ...name } = load
    this.#loads.waiting.delete(keyOf(load))
    this.note({ kind: 'load', ...name })
    deliver!()
  }

  async runFrame(ms: number, source: FrameSource): Promise<void> {
    const { clock, timers, frames, seed } = this.#time
    const nextTurn = async (): Promise<void> => {
      await source.feed()
      seedRandom(seed, this.frames.length + 1, this.turn)
      this.inTurn = true
    }
    const between = async (pause = source.pause()): Promise<void> => {
      this.inTurn = false
      this.turn++
      await pause
      await nextTurn()
    }
    this.open = true
    await nextTurn()
    // A game that waits for the clock in a loop has pushed it on.
    this.#nowMs = Math.max(this.#nowMs + ms, clock.now)
    await timers.runUpTo(this.#nowMs, between)
    clock.set(0, this.#nowMs)
    await frames.run(this.#nowMs, between)
    for (let round = 0; round < MAX_TASK_ROUNDS && this.#tasks.waiting; round++) {
      // The browser puts input before other tasks, so that gets its chance first.
      await between(nextTask())
      this.#tasks.release()
      await between(nextTask())
    }
    this.frames.push(ms)
    this.turn = 0
    this.#eventsInFrame = 0
    this.inTurn = false
    this.open = false
  }
}
