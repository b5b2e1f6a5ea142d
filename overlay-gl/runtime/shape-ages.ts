import type { DrawStore } from '../../engine/draw/draw-store.ts'
import type { GameClock } from '../../engine/time/game-clock.ts'
import { realNow } from '../../engine/time/real-time.ts'

/** Ends the lifetimes of shapes as frames go by. */
export class ShapeAges {
  readonly #shapes: DrawStore
  readonly #clock: GameClock
  #unpaintedMs = NaN

  constructor(shapes: DrawStore, clock: GameClock) {
    this.#shapes = shapes
    this.#clock = clock
  }

  /** Call before a frame is painted, and `shapes.endFrame` after. */
  beforePaint(seconds: number): void {
    this.#unpaintedMs = NaN
    this.#age(seconds)
  }

  /** Call for a frame that is not painted, or its shapes would pile up. */
  skipPaint(): void {
    const nowMs = realNow()
    this.#age((nowMs - this.#unpaintedMs || 0) / 1000)
    this.#shapes.endFrame()
    this.#unpaintedMs = nowMs
  }

  #age(seconds: number): void {
    const clock = this.#clock
    // Where no loop drives the clock, timed shapes count the time between frames.
    if (!clock.driven && !clock.paused) this.#shapes.time += seconds * clock.timeScale
    this.#shapes.beginFrame()
  }
}
