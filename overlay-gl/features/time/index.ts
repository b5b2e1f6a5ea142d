import type { Registry } from '../../../console/registry.ts'
import { addTimeVerbs, stepClock } from '../../../console/verbs/time.ts'
import { countText, errorText } from '../../../engine/base/text.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { StepDriver } from '../../../engine/time/game-clock.ts'
import type { RendererBackend } from '../../backends/backend.ts'
import { PageTime } from '../../page-time/page-time.ts'
import type { View } from '../../paint/view.ts'
import type { Feature } from '../feature.ts'
import { PageTimeBinding, type PageTimeNeeds } from './page-time-binding.ts'
import { PauseWatch } from './pause-watch.ts'
import { ShaderClock, type ShaderClockNeeds } from './shader-clock.ts'
import { SpeedGovernor } from './speed-governor.ts'

/** Under `?golden`, the page gets its turns after the same ticks in every run, since React commits in them. */
const GOLDEN_SLICE_TICKS = 1000

export interface TimeNeeds extends PageTimeNeeds, ShaderClockNeeds {
  readonly backend: Pick<RendererBackend, 'started' | 'shaderTime' | 'computes'>
  readonly history: FrameHistory
  readonly verbs: Registry
  readonly notices: Notices
  readonly mainView: () => View | null
  /** Whether the game draws frame after frame. */
  readonly loops: () => boolean
  /** Has the held frame drawn again. */
  readonly redraw: () => void
  /** Holds back `hud.ready`. */
  readonly waitFor: (work: PromiseLike<unknown>) => void
  /** Ticks have run, and may have changed anything. */
  readonly stepped: () => void
}

/** The verbs `pause`, `resume`, `step` and `speed`, the flags `?hold` and `?step`, and the notices about them. */
export class TimeFeature implements Feature {
  readonly panels = {}
  readonly page: PageTimeBinding
  readonly pauseWatch: PauseWatch
  readonly #needs: TimeNeeds
  readonly #governor: SpeedGovernor
  readonly #shaderClock: ShaderClock
  readonly #stopFollowing: () => void
  #loaded = false
  #stepping = false
  #shownTick = -1
  #keepsTime = false

  constructor(needs: TimeNeeds) {
    const { backend, clock, flags, history, notices } = needs
    this.#needs = needs
    if (flags.hold) clock.pause()
    this.page = new PageTimeBinding(needs)
    this.#shaderClock = new ShaderClock(needs, this.page, flags.hold)
    void backend.started?.then(() => this.#shaderClock.drive(backend.shaderTime))
    this.#governor = new SpeedGovernor(clock, history, () =>
      this.page.drives ? (PageTime.current?.frameTime ?? performance.now()) : clock.time * 1000,
    )
    this.pauseWatch = new PauseWatch({
      clock,
      page: this.page,
      mainView: needs.mainView,
      redraw: needs.redraw,
      framesDrawn: () => history.count,
      computes: () => backend.computes,
      problemChanged: () => notices.keep('wirehud.escaped', this.pauseWatch.problem, 'warning'),
    })
    clock.driver = this.#driver()
    clock.pauseCheck = this.pauseWatch
    addTimeVerbs(needs.verbs, clock, this.pauseWatch)
    this.#stopFollowing = needs.clockChanged.listen(() => this.#follow())

    const time = this.page.allowed ? PageTime.current : undefined
    const loading = (time?.stopped || time?.runner) && time.loaded
    if (loading) {
      needs.recordNextFrame()
      // The frame may have been drawn before its textures had arrived.
      needs.waitFor(loading.then(needs.redraw))
    }
    this.#follow()
  }

  get busy(): boolean {
    return this.#governor.active
  }

  /** Call in place of a plain dispose when another overlay is about to take over. */
  keepPageTime(): void {
    this.#keepsTime = true
  }

  /** The game has called `hud.waitFor`. */
  gameWaits(): void {
    if (!this.#loaded) this.page.letGameLoad()
  }

  changed(): void {
    this.pauseWatch.reset()
    this.#notePause()
  }

  frameEnded(): void {
    const { notices } = this.#needs
    this.#notePause()
    if (this.page.allowed) PageTime.current?.drew()
    if (!this.#governor.active) return
    this.#governor.frameEnded()
    this.page.follow()
    notices.keep('wirehud.speed', this.#governor.problem, 'warning')
  }

  gameLoaded(): boolean {
    const { clock, flags, notices, waitFor, stepped } = this.#needs
    this.#loaded = true
    this.page.gameLoaded()
    this.#follow()
    if (!flags.hold) return false
    if (flags.step === 0) {
      if (this.pauseWatch.deciding || this.page.drives) waitFor(this.pauseWatch.checked())
      return false
    }
    const failed = (error: unknown): unknown => notices.set('wirehud.step', `?step: ${errorText(error)}`, 'error')
    waitFor(stepClock(clock, this.pauseWatch, flags.step).then(stepped, failed))
    return true
  }

  interrupt(): boolean {
    // A pause ends a step that is under way.
    if (this.#stepping) this.#needs.clock.pause()
    return this.#stepping
  }

  dispose(): void {
    this.#stopFollowing()
    this.#shaderClock.dispose()
    this.page.dispose(this.#keepsTime)
    this.interrupt()
    this.pauseWatch.stop()
  }

  get #actsOnGame(): boolean {
    const { clock } = this.#needs
    return clock.reachesGame || clock.driven || this.page.drives
  }

  #driver(): StepDriver {
    const { page } = this
    const { clock, flags, notices } = this.#needs
    return {
      get canStepPage() {
        return page.allowed
      },
      get stepsPage() {
        return page.drives || (page.allowed && !clock.reachesGame)
      },
      engage: () => {
        page.engage()
        this.#shaderClock.engage()
      },
      stepPage: () => page.step(),
      sliceTicks: flags.golden ? GOLDEN_SLICE_TICKS : undefined,
      showProgress: (run) => {
        this.#stepping = run !== null
        const text = run && `stepping: ${countText(run.ticks)} of ${countText(run.most)} ticks. Escape stops it`
        notices.keep('wirehud.stepping', text ?? '', 'info')
      },
    }
  }

  #follow(): void {
    this.#governor.follow(this.page.drives && this.#needs.loops())
    this.#needs.notices.keep('wirehud.speed', this.#governor.problem, 'warning')
    this.page.follow()
    // While a held game loads, its scene changes for good reasons. So does a replica's, which other players step and edit.
    if (!this.#actsOnGame || this.#needs.clock.remote) this.pauseWatch.stop()
    else if (this.#loaded || !this.#needs.flags.hold) this.pauseWatch.follow()
  }

  #notePause(): void {
    const { clock, notices } = this.#needs
    const tick = clock.paused && this.#actsOnGame ? clock.tickCount : -1
    if (tick !== this.#shownTick) notices.keep('wirehud.paused', tick < 0 ? '' : `paused at tick ${tick}`, 'warning')
    this.#shownTick = tick
  }
}
