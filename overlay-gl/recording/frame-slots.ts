import { nextTask, real } from '../../engine/time/real-time.ts'

const SPARE_SLOTS = 3
const MAX_SLOTS = 64

/**
 * Spreads a frame's turns over callbacks of one of the browser's animation frames. The browser runs microtasks after each,
 * as it would after the game's own callbacks, and shows the picture with no delay.
 */
export class FrameSlots {
  /** The requests of the current frame that are still to come. */
  #left = 0
  #used = 0
  #round = 0
  #wake: ((stampMs: number) => void) | null = null

  /** Resolves in the browser's next animation frame, to its timestamp. */
  nextFrame(): Promise<number> {
    this.#round++
    const round = this.#round
    const slot = (stampMs: number): void => {
      if (round !== this.#round) return
      const wake = this.#wake
      this.#left--
      this.#wake = null
      wake?.(stampMs)
    }
    this.#left = Math.min(this.#used + SPARE_SLOTS, MAX_SLOTS)
    this.#used = 0
    for (let i = 0; i < this.#left; i++) real.requestAnimationFrame(slot)
    return this.#nextSlot()
  }

  /** Resolves once the microtasks have run: in the same animation frame, or after it if that has no slot left. */
  readonly pause = (): Promise<unknown> => {
    this.#used++
    return this.#left > 0 ? this.#nextSlot() : nextTask()
  }

  #nextSlot(): Promise<number> {
    return new Promise((resolve) => {
      this.#wake = resolve
    })
  }
}
