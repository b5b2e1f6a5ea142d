import { checkNonNegative } from './checks.ts'

/** What every clock has: a pause and a speed. */
export abstract class ScaledClock {
  #timeScale = 1
  #paused = false

  get timeScale(): number {
    return this.#timeScale
  }

  get paused(): boolean {
    return this.#paused
  }

  setTimeScale(scale: number): void {
    checkNonNegative('scale', scale)
    this.#timeScale = scale
  }

  pause(): void {
    this.#paused = true
  }

  resume(): void {
    this.#paused = false
  }
}
