import { quote } from '../../base/text.ts'
import { type GameClock, MAX_SPEED } from '../../time/game-clock.ts'
import { realNow } from '../../time/real-time.ts'
import { checkSteps, runTicks } from '../../time/stepping.ts'

/** Ticks run for this long at a time, and then the sockets get their turn. */
const SLICE_MS = 10
/** A room that falls further behind than this slows down, and does not race to catch up. */
const MAX_OWED_SECONDS = 0.25

interface Step {
  ran: number
  readonly most: number
  readonly done: (ran: number) => void
}

/** Moves a game's clock by real time, or by a step that a client asked for. */
export class RoomClock {
  readonly #clock: GameClock
  #lastMs = realNow()
  #owedSeconds = 0
  #step: Step | null = null

  constructor(clock: GameClock) {
    this.#clock = clock
  }

  /** Runs the ticks that are due, and returns the milliseconds until more are. */
  run(): number {
    const clock = this.#clock
    const nowMs = realNow()
    this.#owedSeconds = Math.min(this.#owedSeconds + (nowMs - this.#lastMs) / 1000, MAX_OWED_SECONDS)
    this.#lastMs = nowMs
    if (!clock.paused) this.#endStep()
    if (this.#step) this.#runStep(this.#step, nowMs + SLICE_MS)
    if (clock.paused || clock.speed === 0) {
      this.#owedSeconds = 0
      return this.#step ? 0 : Infinity
    }
    const tickSeconds = clock.tickDuration / clock.speed
    while (this.#owedSeconds > 0 && realNow() < nowMs + SLICE_MS) {
      const seconds = Math.min(this.#owedSeconds, tickSeconds)
      this.#owedSeconds -= seconds
      clock.advance(seconds)
    }
    return this.#owedSeconds > 0 ? 0 : (1 - clock.interpolation) * tickSeconds * 1000
  }

  pause(): void {
    this.#endStep()
    this.#clock.pause()
  }

  resume(): void {
    this.#endStep()
    if (this.#clock.paused) this.#lastMs = realNow()
    this.#clock.resume()
  }

  setSpeed(speed: number): void {
    if (typeof speed !== 'number' || !(speed >= 0 && speed <= MAX_SPEED))
      throw new RangeError(`speed takes a number from 0 to ${MAX_SPEED}, got ${quote(speed)}`)
    this.#clock.setTimeScale(speed)
  }

  /** Pauses, and runs up to `most` ticks. A modal, a pause, a resume or another step ends it early. */
  step(most: number, done: (ran: number) => void): void {
    checkSteps(most)
    this.pause()
    this.#step = { ran: 0, most, done }
  }

  #runStep(step: Step, endMs: number): void {
    const clock = this.#clock
    step.ran += runTicks(clock, step.most - step.ran, () => realNow() >= endMs)
    if (step.ran === step.most || clock.source?.hold || clock.stop) this.#endStep()
  }

  #endStep(): void {
    this.#step?.done(this.#step.ran)
    this.#step = null
  }
}
