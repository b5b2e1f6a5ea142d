import type { Signal } from '../../../engine/base/signal.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import type { ShaderTime } from '../../backends/gpu-state.ts'
import { PageTime } from '../../page-time/page-time.ts'
import type { PageTimeBinding } from './page-time-binding.ts'

export interface ShaderClockNeeds {
  readonly clock: GameClock
  readonly clockChanged: Signal
  readonly tickStarted: Signal
  readonly tickEnded: Signal
}

/**
 * Has the time that shaders read pause, step and scale with the clock, when the user asks for those. A pause in the
 * game's own code leaves it running, as it would without the overlay.
 */
export class ShaderClock {
  readonly #needs: ShaderClockNeeds
  readonly #page: PageTimeBinding
  /** Empty once it is disposed of. */
  readonly #undos: (() => void)[]
  readonly #startsHeld: boolean
  #engaged: boolean
  #stepping = false

  constructor(needs: ShaderClockNeeds, page: PageTimeBinding, startsHeld: boolean) {
    const { clock, clockChanged } = needs
    this.#needs = needs
    this.#page = page
    this.#startsHeld = startsHeld
    this.#engaged = startsHeld
    this.#undos = [
      clockChanged.listen(() => {
        if (!clock.paused && clock.timeScale === 1) this.#engaged = false
      }),
    ]
  }

  /** The user is about to pause, step or scale the game. */
  engage(): void {
    this.#engaged = true
  }

  /** Call when the renderer has started. */
  drive(time: ShaderTime | undefined): void {
    if (!time || this.#undos.length === 0) return
    const { clock, tickStarted, tickEnded } = this.#needs
    // The time is then the same after the same ticks in every run.
    if (this.#startsHeld || PageTime.current?.runner) time.restart()
    this.#undos.push(
      time.follow(() => this.#rate),
      tickStarted.listen(() => {
        this.#stepping = clock.paused && this.#rate === 0
        if (this.#stepping) time.beginTick(clock.tickDuration)
      }),
      tickEnded.listen(() => {
        if (this.#stepping) time.endTick()
      }),
    )
  }

  dispose(): void {
    for (const undo of this.#undos.splice(0)) undo()
  }

  get #rate(): number | null {
    const { clock } = this.#needs
    // A replay knows what the clock did, and not who asked for it.
    const recorded = Boolean(PageTime.current?.runner)
    if (!this.#engaged && !recorded && !clock.stop) return null
    if (this.#page.drives) return clock.paused && !recorded ? 0 : null
    if (!clock.reachesGame && !clock.driven) return null
    return clock.paused ? 0 : clock.speed
  }
}
