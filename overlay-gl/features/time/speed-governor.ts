import { type FrameHistory, WINDOW_FRAMES } from '../../../engine/profiling/frame-history.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import { realNow } from '../../../engine/time/real-time.ts'

/** How much longer than at normal speed a frame may take. */
const BUDGET_MS = 50
const RISE = 1.05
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
  #sinceMs = 0
  #sinceGameMs = 0

  /** `gameMs` reads the time that the game is given. */
  constructor(clock: GameClock, history: FrameHistory, gameMs: () => number) {
    this.#gameMs = gameMs
    this.#clock = clock
    this.#history = history
  }

  get active(): boolean {
    return this.#speedSet > 1
  }

  /** Call when the clock has changed. */
  follow(): void {
    const clock = this.#clock
    const speed = clock.paused ? 0 : clock.timeScale
    if (speed === this.#speedSet) return
    if (!this.active) this.#normalCpuMs = this.#history.cpuMs.mean(WINDOW_FRAMES) || 0
    this.#speedSet = speed
    this.problem = ''
    clock.speedLimit = Infinity
    this.#restartMean()
  }

  frameEnded(): void {
    const clock = this.#clock
    const { speed, timeScale } = clock
    const nowMs = realNow()
    const extraMs = this.#history.cpuMs.mean(1) - this.#normalCpuMs
    // A long frame makes the next one's delta long too, so going over the budget is met with more than its share.
    const next = extraMs > BUDGET_MS ? speed * (BUDGET_MS / extraMs) * 0.8 : speed * RISE
    clock.speedLimit = Math.max(1, next)

    if (nowMs - this.#sinceMs < REPORT_MS) return
    const reached = (this.#gameMs() - this.#sinceGameMs) / (nowMs - this.#sinceMs)
    const text = `speed ${timeScale}× is more than the game can do: it runs at ${Number(reached.toPrecision(2))}×`
    this.problem = reached < timeScale * 0.9 ? text : ''
    this.#restartMean()
  }

  #restartMean(): void {
    this.#sinceMs = realNow()
    this.#sinceGameMs = this.#gameMs()
  }
}
