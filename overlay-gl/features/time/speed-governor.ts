import { type FrameHistory, WINDOW_FRAMES } from '../../../engine/profiling/frame-history.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import { realNow } from '../../../engine/time/real-time.ts'

/** How much longer than at normal speed a frame may take. */
const BUDGET_MS = 50
const NOTICEABLE_MS = 10
/** Of the main thread's time. */
const MAX_SHARE = 0.8
const RISE = 1.5
/** The page's time runs on during a long frame, so its speed starts here and rises from frame to frame. */
const FIRST_PAGE_SPEED = 4
/** The speed reached is the mean over this long. */
const REPORT_MS = 1000

/** Lowers a speed above 1 to what the game can do while the page stays responsive. */
export class SpeedGovernor {
  /** Says what speed is reached, or is '' while that is the speed that was set. */
  problem = ''
  readonly #clock: GameClock
  readonly #history: FrameHistory
  readonly #gameMs: () => number
  #normalCpuMs = 0
  #speedSet = 1
  #strained = false
  #sinceMs = 0
  #sinceGameMs = 0
  #lastGameMs = 0

  /** `gameMs` reads the game's own time at its latest frame. */
  constructor(clock: GameClock, history: FrameHistory, gameMs: () => number) {
    this.#gameMs = gameMs
    this.#clock = clock
    this.#history = history
  }

  get active(): boolean {
    return this.#speedSet > 1
  }

  /** Call when the clock has changed. `pageLoops` says that the speed is that of the page's time, in a running loop. */
  follow(pageLoops: boolean): void {
    const clock = this.#clock
    const speed = clock.paused ? 0 : clock.timeScale
    if (speed === this.#speedSet) return
    if (!this.active) this.#normalCpuMs = this.#history.cpuMs.mean(WINDOW_FRAMES) || 0
    this.#speedSet = speed
    this.problem = ''
    clock.speedLimit = pageLoops ? FIRST_PAGE_SPEED : Infinity
    this.#restartMean()
  }

  frameEnded(): void {
    const clock = this.#clock
    const { speed, timeScale } = clock
    const nowMs = realNow()
    const extraMs = this.#history.cpuMs.mean(1) - this.#normalCpuMs
    const gameMs = this.#gameMs()
    let next = speed * RISE
    if (extraMs > NOTICEABLE_MS) {
      this.#strained = true
      // A long frame makes the next one's delta long too, so the ticks must leave a share of the time to the rest.
      const capacity = (gameMs - this.#lastGameMs) / extraMs
      next = Math.min(next, capacity * Math.min(MAX_SHARE, BUDGET_MS / (BUDGET_MS + this.#normalCpuMs)))
    }
    this.#lastGameMs = gameMs
    clock.speedLimit = Math.max(1, next)

    if (nowMs - this.#sinceMs < REPORT_MS) return
    const reached = (gameMs - this.#sinceGameMs) / (nowMs - this.#sinceMs)
    const text = `speed ${timeScale}× is more than the game can do: it runs at ${Number(reached.toPrecision(2))}×`
    this.problem = this.#strained && reached < timeScale * 0.9 ? text : ''
    this.#restartMean()
  }

  #restartMean(): void {
    this.#strained = false
    this.#sinceMs = realNow()
    this.#sinceGameMs = this.#gameMs()
    this.#lastGameMs = this.#sinceGameMs
  }
}
