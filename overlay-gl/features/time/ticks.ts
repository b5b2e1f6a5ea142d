import { Signal } from '../../../engine/base/signal.ts'
import { quote } from '../../../engine/base/text.ts'
import { Lifetime } from '../../../engine/draw/channel.ts'
import type { DrawStore } from '../../../engine/draw/draw-store.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { Profiler } from '../../../engine/profiling/profiler.ts'
import { Kind } from '../../../engine/profiling/scope-ring.ts'
import { GameClock } from '../../../engine/time/game-clock.ts'

interface TickNeeds {
  readonly shapes: DrawStore
  readonly profiler: Profiler
  readonly notices: Notices
  /** The game's loop has called `advance`, so its frame has begun. */
  readonly advanced: () => void
}

/** The overlay's clock. Each of its ticks is a scope in the flame chart, and the shapes drawn in it last for one tick. */
export class Ticks {
  readonly clock: GameClock
  readonly tickStarted = new Signal()
  readonly tickEnded = new Signal()
  /** The clock was paused, resumed or scaled, or has a new listener. */
  readonly clockChanged = new Signal()
  #ticking = false

  constructor(tickRate: number, { shapes, profiler, notices, advanced }: TickNeeds) {
    let token = 0
    this.clock = new GameClock(tickRate, {
      advanced,
      tickStarted: (dt) => {
        this.#ticking = true
        token = profiler.open('tick', Kind.tick)
        shapes.time += dt
        this.tickStarted.emit()
        shapes.open(Lifetime.tick)
      },
      tickEnded: () => {
        this.#ticking = false
        profiler.close(token)
        shapes.close()
        this.tickEnded.emit()
      },
      changed: this.clockChanged.emit,
      badElapsed: (elapsed) =>
        notices.set('wirehud.clock', `clock.advance takes seconds, got ${quote(elapsed)}`, 'error'),
    })
  }

  get ticking(): boolean {
    return this.#ticking
  }
}
