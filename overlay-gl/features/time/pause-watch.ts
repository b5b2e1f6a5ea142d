import type { Object3D } from 'three'
import type { PauseCheck } from '../../../console/verbs/time.ts'
import { clip } from '../../../engine/base/text.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import { real } from '../../../engine/time/real-time.ts'
import { nextAnimationFrame } from '../../page-time/animation-frame.ts'
import { PageTime } from '../../page-time/page-time.ts'
import type { View } from '../../paint/view.ts'
import { poseOf } from './camera-pose.ts'
import { Motion, WINDOW_SAMPLES } from './motion.ts'
import type { PageTimeBinding } from './page-time-binding.ts'

/** The first samples of a pause are one animation frame apart, and the reply to `pause` waits for them. */
const MAX_FIRST_SAMPLES = 6
const POLL_MS = 250
const MAX_NAMES = 3
const POINTER_EVENTS = ['pointerdown', 'pointermove', 'pointerup', 'wheel']

const FIXES = {
  kept: "The game kept the page's own timers from before the pause. Import wirehud/auto before the game.",
  outside:
    "Something other than the page's frames and timers drives it, such as a worker or a socket. Stop that while hud.clock.paused.",
  forbidden: 'Move that into useFrame or hud.clock.onTick, or leave out { pageTime: false }.',
  offClock: 'Move that into hud.clock.onTick.',
}

export interface PauseWatchNeeds {
  readonly clock: GameClock
  readonly page: PageTimeBinding
  readonly mainView: () => View | null
  readonly framesDrawn: () => number
  readonly redraw: () => void
  readonly problemChanged: () => void
}

function listNames(names: string[]): string {
  const unique = [...new Set(names)]
  const listed = unique.slice(0, MAX_NAMES).map((name) => clip(name, 30))
  return `${listed.join(', ')}${unique.length > MAX_NAMES ? ' and more' : ''}`
}

/** Watches the scene during a pause. If it goes on moving, this takes the page's time, or else says what moves. */
export class PauseWatch implements PauseCheck {
  problem = ''
  readonly #needs: PauseWatchNeeds
  readonly #motion = new Motion()
  /** Null unless the clock is paused. Aborting it ends the watch. */
  #watching: AbortController | null = null
  #checking: Promise<void> | null = null
  #excused = false
  #tick = -1

  constructor(needs: PauseWatchNeeds) {
    this.#needs = needs
  }

  get deciding(): boolean {
    return this.#checking !== null && this.#needs.page.canForce
  }

  async checked(): Promise<void> {
    await this.#checking
    if (this.#needs.page.drives) await PageTime.current?.settled
  }

  /** Call when the clock has changed. */
  follow(): void {
    if (!this.#needs.clock.paused) return this.stop()
    if (this.#watching) return
    this.#watching = new AbortController()
    const { signal } = this.#watching
    for (const type of POINTER_EVENTS)
      addEventListener(type, this.#pointerUsed, { capture: true, passive: true, signal })
    this.#checking = this.#check(signal)
  }

  /** The user has caused whatever has changed since the last sample, by the pointer or by camera controls. */
  excuse(): void {
    this.#excused = true
  }

  /** A command may have changed anything, and its effect may take a few frames. */
  reset(): void {
    if (!this.#checking) this.#motion.reset()
  }

  stop(): void {
    this.#watching?.abort()
    this.#watching = null
    this.#checking = null
    this.#setProblem('')
  }

  /** Camera controls move the camera in their event handlers, also while the game draws no frames. */
  readonly #pointerUsed = (): void => {
    this.excuse()
    const camera = this.#needs.mainView()?.camera
    if (!camera || !this.#needs.page.drives) return
    const before = poseOf(camera)
    real.setTimeout(() => {
      if (poseOf(camera) !== before) this.#needs.redraw()
    }, 0)
  }

  async #check(signal: AbortSignal): Promise<void> {
    const { page } = this.#needs
    let drives: boolean
    do {
      drives = page.drives
      if (drives) await PageTime.current?.settled
      this.#motion.reset()
      for (let i = 0; i < MAX_FIRST_SAMPLES; i++) {
        await nextAnimationFrame()
        if (signal.aborted) return
        if (this.#sample() || (this.#motion.samples > 1 && !this.#motion.changed)) break
      }
    } while (page.drives !== drives)
    this.#checking = null
    this.#poll(signal)
  }

  #poll(signal: AbortSignal): void {
    real.setTimeout(() => {
      if (signal.aborted) return
      if (!document.hidden) this.#sample()
      this.#poll(signal)
    }, POLL_MS)
  }

  /** Returns whether anything is moving. */
  #sample(): boolean {
    const { clock, page } = this.#needs
    if (clock.tickCount !== this.#tick) this.#motion.reset()
    this.#tick = clock.tickCount
    const names = this.#movingNames()
    this.#excused = false
    if (names.length === 0) {
      if (this.#motion.samples >= WINDOW_SAMPLES) this.#setProblem('')
      return false
    }
    if (page.canForce) {
      this.#motion.reset()
      page.force()
    } else this.#setProblem(`this still moves: ${listNames(names)}. ${this.#fix()}`)
    return true
  }

  #movingNames(): string[] {
    const { clock, page, mainView, framesDrawn } = this.#needs
    const view = mainView()
    if (!view) return []
    const { scene, camera } = view
    // A game on the clock moves its camera in a pause on purpose. Under R3F, only controls may, and they are excused.
    const watchesCamera = clock.stepHost !== null || page.drives
    const roots = watchesCamera && !camera.parent ? [scene, camera] : [scene]
    const moving = this.#motion.sample(roots, watchesCamera ? null : camera, this.#excused)
    const names = moving.map((object: Object3D) => object.name || object.type)
    const mayEscape = page.drives && PageTime.current?.late
    if (mayEscape && this.#motion.track(this, framesDrawn(), this.#excused)) names.push("the game's loop")
    return names
  }

  #fix(): string {
    const { clock, page } = this.#needs
    if (page.drives) return PageTime.current?.late ? FIXES.kept : FIXES.outside
    return clock.stepHost ? FIXES.forbidden : FIXES.offClock
  }

  #setProblem(problem: string): void {
    if (problem === this.problem) return
    this.problem = problem
    this.#needs.problemChanged()
  }
}
