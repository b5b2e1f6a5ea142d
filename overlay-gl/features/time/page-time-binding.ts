import type { Flags } from '../../../console/flags.ts'
import { Signal } from '../../../engine/base/signal.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import { noRequest } from '../../page-time/held-frames.ts'
import { heldStartMs, pageQuiet } from '../../page-time/page-quiet.ts'
import { heldDateMs, notStarting, PageTime } from '../../page-time/page-time.ts'

const MAX_FRAMES_IN_FLIGHT = 3

export interface PageTimeNeeds {
  readonly clock: GameClock
  readonly flags: Flags
  /** The option `pageTime`. It is false for every overlay but the page's first. */
  readonly option: boolean | undefined
  /** The overlay came by `wirehud/auto` or the script, and not by a game that may mean to use its clock. */
  readonly droppedIn: boolean
  /** How many of the loads that three has announced are under way. */
  readonly pendingLoads: () => number
  readonly rendererStarts: () => boolean
  readonly idleRequest: () => number | undefined
  /** Has the game's next frame recorded, so that it can be drawn again in the pause. */
  readonly recordNextFrame: () => void
  /** Resolves when the GPU has done all that it has been given so far. */
  readonly gpuDone: () => Promise<void>
}

/** Decides whether `pause`, `step` and `speed` act on the page's time or on the clock alone, and applies them to the page. */
export class PageTimeBinding {
  /** The page's time has been paused, resumed or scaled. */
  readonly followed = new Signal()
  readonly #needs: PageTimeNeeds
  #option: boolean | undefined
  /** Set once the clock alone has failed to hold the game. */
  #forced = false
  /**
   * Under `?hold`, a game may still be on its way to `clock.onTick`, and need its timers to get there. So a running page
   * is left alone until the game has loaded.
   */
  #waitsForLoad: boolean
  #engaged: boolean
  readonly #framesInFlight: Promise<void>[] = []
  #disposed = false

  constructor(needs: PageTimeNeeds) {
    const { flags, option } = needs
    this.#needs = needs
    this.#option = option
    this.#engaged = flags.hold
    this.#waitsForLoad = flags.hold && !option && !PageTime.current?.stopped
    if (option) this.#take()
    if (this.allowed && PageTime.current) this.#introduce(PageTime.current)
  }

  get allowed(): boolean {
    return this.#option !== false && !this.#disposed
  }

  /** Whether the page's time follows the clock. Otherwise the game itself does, and the page runs normally. */
  get drives(): boolean {
    const { clock } = this.#needs
    if (!this.allowed) return false
    if (this.#forced || this.#option || PageTime.current?.runner) return clock.stepHost !== null || !clock.reachesGame
    return !clock.reachesGame && (this.#needs.droppedIn || (this.#engaged && !clock.driven))
  }

  /** Whether `force` could still help. A game that put its ticks on the clock keeps its frames, for its camera. */
  get canForce(): boolean {
    const { clock } = this.#needs
    return this.allowed && !this.drives && (clock.stepHost !== null || (this.#engaged && !clock.reachesGame))
  }

  get engaged(): boolean {
    return this.#engaged
  }

  /** The user has asked for a pause, a step or a speed. */
  engage(): void {
    this.#engaged = true
  }

  force(): void {
    this.#forced = true
    this.follow()
  }

  /** For an option that comes after the overlay, as `<Overlay>`'s does under `wirehud/auto`. */
  setOption(option: boolean): void {
    if (this.#option === false) return
    if (!option) PageTime.current?.release()
    this.#option = option
    this.follow()
  }

  /** The game has a load of its own to wait for, which may need the page's timers. */
  letGameLoad(): void {
    const inherited = this.#needs.flags.hold && !this.#option && !this.#needs.droppedIn
    if (!inherited || this.#waitsForLoad) return
    this.#waitsForLoad = true
    this.follow()
  }

  gameLoaded(): void {
    this.#waitsForLoad = false
    this.follow()
  }

  /** Call when the clock has changed. */
  follow(): void {
    if (!this.allowed) return
    const { clock, recordNextFrame } = this.#needs
    if (!this.drives || this.#waitsForLoad) return PageTime.current?.release()
    const rate = clock.paused ? 0 : clock.speed
    if (rate === 1 && !PageTime.current) return
    const time = PageTime.install('late')
    this.#introduce(time)
    if (rate === 0 && !time.stopped) recordNextFrame()
    time.setRate(rate)
    this.followed.emit()
  }

  /** Runs one tick of the clock, and one frame of the page. */
  async step(): Promise<boolean> {
    const { clock, gpuDone } = this.#needs
    this.#waitsForLoad = false
    if (!this.drives) this.#forced = true
    this.follow()
    const ran = await PageTime.install('late').step(clock.tickDuration * 1000, () => clock.step())
    // Nothing else paces these frames, and the picture would freeze for as long as the GPU took to catch up.
    this.#framesInFlight.push(gpuDone())
    if (this.#framesInFlight.length > MAX_FRAMES_IN_FLIGHT) await this.#framesInFlight.shift()
    return ran
  }

  /** With `keepsTime`, the page stays as it is, for the overlay that comes next. */
  dispose(keepsTime: boolean): void {
    const time = PageTime.current
    if (this.allowed && time) {
      // The page's wrappers may stay, and must not keep this overlay in memory.
      time.rendererStarts = notStarting
      time.frames.idleRequest = noRequest
      if (!keepsTime) time.release()
    }
    this.#disposed = true
  }

  #introduce(time: PageTime): void {
    const { rendererStarts, idleRequest } = this.#needs
    Object.assign(time, { hasRenderer: true, rendererStarts })
    time.frames.idleRequest = idleRequest
  }

  #take(): void {
    const { flags, pendingLoads } = this.#needs
    const time = PageTime.install('late')
    if (flags.hold)
      time.holdFromStart({
        dateMs: heldDateMs(flags.golden),
        startMs: heldStartMs(),
        quiet: () => pageQuiet(pendingLoads),
      })
  }
}
