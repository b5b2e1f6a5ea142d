import type { PauseCheck } from '../../../engine/time/game-clock.ts'
import { real } from '../../../engine/time/real-time.ts'
import { nextAnimationFrame } from '../../page-time/animation-frame.ts'
import { PageTime } from '../../page-time/page-time.ts'
import { poseOf } from './camera-pose.ts'
import type { PausedGame, StillMoving } from './still-moving.ts'

/** The first samples of a pause are one animation frame apart, and the reply to `pause` waits for them. */
const MAX_FIRST_SAMPLES = 6
const POLL_MS = 250
const POINTER_EVENTS = ['pointerdown', 'pointermove', 'pointerup', 'wheel']
const NOT_LOADED = 'wirehud could not load the code that checks a pause. Reload the page'

interface PauseWatchNeeds extends PausedGame {
  readonly redraw: () => void
  readonly problemChanged: () => void
}

/** Watches the scene during a pause. If it goes on moving, this takes the page's time, or else says what moves. */
export class PauseWatch implements PauseCheck {
  problem = ''
  readonly #needs: PauseWatchNeeds
  #scene: StillMoving | null = null
  /** Null unless the clock is paused. Aborting it ends the watch. */
  #watching: AbortController | null = null
  #checking: Promise<void> | null = null
  #excused = false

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
    const options = { capture: true, passive: true, signal }
    for (const type of POINTER_EVENTS) addEventListener(type, this.#pointerUsed, options)
    this.#checking = import('./still-moving.ts').then(
      ({ StillMoving }) => this.#check(new StillMoving(this.#needs, signal), signal),
      () => this.#setProblem(signal.aborted ? '' : NOT_LOADED),
    )
  }

  /** The user has caused whatever has changed since the last sample, by the pointer or by camera controls. */
  excuse(): void {
    this.#excused = true
  }

  /** A command may have changed anything, and its effect may take a few frames. */
  reset(): void {
    if (!this.#checking) this.#scene?.reset()
  }

  stop(): void {
    this.#watching?.abort()
    this.#watching = null
    this.#checking = null
    this.#scene = null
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

  async #check(scene: StillMoving, signal: AbortSignal): Promise<void> {
    const { page } = this.#needs
    let drives: boolean
    do {
      drives = page.drives
      if (drives) await PageTime.current?.settled
      for (let i = 0; i < MAX_FIRST_SAMPLES; i++) {
        await nextAnimationFrame()
        if (signal.aborted) return
        if (this.#sample(scene) || scene.calm) break
      }
    } while (page.drives !== drives)
    this.#checking = null
    this.#scene = scene
    this.#poll(scene, signal)
  }

  #poll(scene: StillMoving, signal: AbortSignal): void {
    real.setTimeout(() => {
      if (signal.aborted) return
      if (!document.hidden) this.#sample(scene)
      this.#poll(scene, signal)
    }, POLL_MS)
  }

  /** Returns whether anything is moving. */
  #sample(scene: StillMoving): boolean {
    const { page } = this.#needs
    const problem = scene.sample(this.#excused)
    this.#excused = false
    if (problem && page.canForce) {
      scene.reset()
      page.force()
    } else if (problem || scene.certain) this.#setProblem(problem)
    return problem !== ''
  }

  #setProblem(problem: string): void {
    if (problem === this.problem) return
    this.problem = problem
    this.#needs.problemChanged()
  }
}
