// Loaded at the first pause.
import { clip, givenName } from '../../../engine/base/text.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import type { Computes } from '../../backends/gpu-state.ts'
import { PageTime } from '../../page-time/page-time.ts'
import type { View } from '../../paint/view.ts'
import { Motion, WINDOW_SAMPLES } from './motion.ts'
import type { PageTimeBinding } from './page-time-binding.ts'

const MAX_NAMES = 3
const FIXES = {
  kept: "The game kept the page's own timers from before the pause. Import wirehud/auto before the game.",
  outside:
    "Something other than the page's frames and timers drives it, such as a worker or a socket. Stop that while hud.clock.paused.",
  forbidden: 'Move that into useFrame or hud.clock.onTick, or leave out { pageTime: false }.',
  offClock: 'Move that into hud.clock.onTick.',
}

export interface PausedGame {
  readonly clock: GameClock
  readonly page: PageTimeBinding
  readonly mainView: () => View | null
  readonly framesDrawn: () => number
  readonly computes: () => Computes | undefined
}

function listNames(names: string[]): string {
  const unique = [...new Set(names)]
  const listed = unique.slice(0, MAX_NAMES).map((name) => clip(name, 30))
  return `${listed.join(', ')}${unique.length > MAX_NAMES ? ' and more' : ''}`
}

/** Puts into words what moves in a paused game, and how to hold it. */
export class StillMoving {
  readonly #game: PausedGame
  readonly #motion = new Motion()
  /** The compute passes since the last sample that do not stand still with the time, and a count of all such. */
  readonly #computed = new Set<string>()
  #computeCount = 0
  #tick = -1

  /** It watches until `signal` is aborted. */
  constructor(game: PausedGame, signal: AbortSignal) {
    this.#game = game
    if (signal.aborted) return
    const stop = game.computes()?.onPass(({ name, readsDelta }) => {
      if (readsDelta) return
      this.#computed.add(name ? `compute pass ${name}` : 'a compute pass')
      this.#computeCount++
    })
    if (stop) signal.addEventListener('abort', stop)
  }

  /** Whether the last two samples were the same. */
  get calm(): boolean {
    return this.#motion.samples > 1 && !this.#motion.changed
  }

  /** Whether there have been enough samples to say that nothing moves. */
  get certain(): boolean {
    return this.#motion.samples >= WINDOW_SAMPLES
  }

  reset(): void {
    this.#motion.reset()
  }

  /** Takes a sample, and returns '' unless something is moving. Where `excused`, its changes do not count. */
  sample(excused: boolean): string {
    const { tickCount } = this.#game.clock
    if (tickCount !== this.#tick) this.reset()
    this.#tick = tickCount
    const names = this.#movingNames(excused)
    return names.length > 0 ? `this still moves: ${listNames(names)}. ${this.#fix()}` : ''
  }

  #movingNames(excused: boolean): string[] {
    const { clock, page, mainView, framesDrawn } = this.#game
    const view = mainView()
    if (!view) return []
    const { scene, camera } = view
    // A game on the clock moves its camera in a pause on purpose. Under R3F, only controls may, and they are excused.
    const watchesCamera = clock.stepHost !== null || page.drives
    const roots = watchesCamera && !camera.parent ? [scene, camera] : [scene]
    const moving = this.#motion.sample(roots, watchesCamera ? null : camera, excused)
    const names = moving.map((object) => givenName(object) || object.type)
    const mayEscape = page.drives && PageTime.current?.late
    if (mayEscape && this.#motion.track(this, framesDrawn(), excused)) names.push("the game's loop")
    if (this.#motion.track(this.#computed, this.#computeCount, excused)) names.push(...this.#computed)
    this.#computed.clear()
    return names
  }

  #fix(): string {
    const { clock, page } = this.#game
    if (page.drives) return PageTime.current?.late ? FIXES.kept : FIXES.outside
    return clock.stepHost ? FIXES.forbidden : FIXES.offClock
  }
}
