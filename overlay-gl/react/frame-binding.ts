import type { RootState } from '@react-three/fiber'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import type { GameClock } from '../../engine/time/game-clock.ts'
import { real, realNow } from '../../engine/time/real-time.ts'
import { poseOf } from '../features/time/camera-pose.ts'
import { FrameCallbacks, type Subscriber } from './frame-callbacks.ts'

/** Stands in for a delta of 0, which games divide by. */
const MIN_DELTA_SECONDS = 1e-6

/** What the overlay adds to the binding. The `wirehud-off` build has none of it. */
export interface FrameHooks {
  /** Whether the page's time follows the clock, so that R3F's own clock is already paused and scaled. */
  pageDrives(): boolean
  /** Under `?record`, whether the first frame is still to come. Null without the flag. */
  awaitsRecording(): boolean | null
  /** R3F is starting a frame or a step. */
  poll(): void
  /** The game's callbacks are about to run. */
  callbacksStarting(): void
  callbacksEnded(): void
  /** Whether the last frame can be drawn again without the callbacks that rendered it. */
  hasPicture(): boolean
  /** The game's own render callbacks are about to draw a frame that may be held. */
  recordFrame(): void
  /** They have drawn it, in a step. */
  endFrame(): void
  /** Controls have moved the camera in a pause. */
  controlsMoved(): void
  /** Draws the held frame again, since R3F will not. */
  redraw(): void
}

/** Puts R3F's clock and the `useFrame` callbacks under `pause`, `speed` and `step`. */
export class FrameBinding {
  readonly #get: () => RootState
  readonly #clock: GameClock
  readonly #hooks: FrameHooks | undefined
  readonly #callbacks: FrameCallbacks
  readonly #unwrapDelta: () => void
  /** The render callbacks that drew the held frame. */
  #drawnBy: readonly Subscriber[] = []
  #holdsRendering = false
  /** True inside a tick or a step, where a callback that asks R3F for the time must not be given real time. */
  #nested = false
  #lastFrameMs = realNow()
  #controlsRequest = 0
  #shownPose = ''

  constructor(get: () => RootState, clock: GameClock, hooks?: FrameHooks) {
    this.#get = get
    this.#clock = clock
    this.#hooks = hooks
    const { clock: fiberClock, frameloop } = get()
    // Frames drawn before <Overlay> mounted must not show in a held picture.
    if ((clock.paused || hooks?.awaitsRecording()) && frameloop !== 'never') {
      // The page's clock may just have jumped to where a held page starts.
      fiberClock.getDelta()
      fiberClock.elapsedTime = 0
    }
    this.#callbacks = new FrameCallbacks(get, (delta) => this.#frameStarted(delta))
    this.#unwrapDelta = wrapMethod(fiberClock, 'getDelta', (getDelta) => () => this.#delta(getDelta))
    clock.stepHost = (seconds) => this.#step(seconds)
  }

  /** Whether R3F's frames draw nothing, since the callbacks that would render are held. */
  get holdsRendering(): boolean {
    return this.#holdsRendering
  }

  /** Call when the clock has changed. While the page's frames are held, camera controls run on frames of our own. */
  follow(): void {
    // A replay would lack those frames.
    if (this.#hooks?.awaitsRecording() !== null) return
    if (this.#controlsRequest === 0 && this.#frozen && this.#hooks.pageDrives())
      this.#controlsRequest = real.requestAnimationFrame(() => this.#runControlsAlone())
  }

  dispose(): void {
    this.#unwrapDelta()
    this.#callbacks.dispose()
    if (this.#controlsRequest) real.cancelAnimationFrame(this.#controlsRequest)
    this.#controlsRequest = -1
    this.#clock.stepHost = null
  }

  get #frozen(): boolean {
    return this.#clock.paused || this.#clock.timeScale === 0 || this.#hooks?.awaitsRecording() === true
  }

  #delta(getDelta: () => number): number {
    if (this.#nested) return 0
    const clock = this.#clock
    const { clock: fiberClock, frameloop } = this.#get()
    this.#hooks?.poll()
    // Under frameloop="never", R3F takes its delta from the game's own timestamps.
    if (frameloop === 'never') return getDelta()
    const before = fiberClock.elapsedTime
    let elapsed = getDelta()
    let delta = clock.paused ? 0 : elapsed * clock.speed
    if (this.#hooks?.pageDrives()) {
      // Two timestamps differ by a hair less than a tick, which would lose a fixed step of physics.
      delta = Math.abs(elapsed - clock.tickDuration) < 1e-9 ? clock.tickDuration : elapsed
      elapsed = delta / (clock.speed || 1)
    }
    fiberClock.elapsedTime = before + delta
    this.#nested = true
    try {
      clock.advance(elapsed)
    } finally {
      this.#nested = false
    }
    return delta
  }

  #frameStarted(delta: number): void {
    const pageDrives = this.#hooks?.pageDrives() ?? false
    const realDelta = this.#takeRealDelta()
    this.#holdsRendering = false
    if (this.#frozen && (delta === 0 || !pageDrives)) return this.#holdCallbacks(realDelta)
    this.#drawnBy = []
    this.#hooks?.callbacksStarting()
    if (this.#hooks) queueMicrotask(() => this.#hooks?.callbacksEnded())
    const scale = this.#get().frameloop === 'never' && !pageDrives ? this.#clock.speed : 1
    if (delta !== 0 && scale === 1) return
    for (const subscriber of this.#callbacks.list)
      this.#callbacks.intercept(subscriber, (call) => call(delta * scale || MIN_DELTA_SECONDS))
  }

  #holdCallbacks(realDelta: number): void {
    const callbacks = this.#callbacks
    const renderers = callbacks.ofRole('render')
    const hasPicture = this.#hooks?.hasPicture() && renderers.every((each) => this.#drawnBy.includes(each))
    this.#holdsRendering = renderers.length > 0 && Boolean(hasPicture)
    if (renderers.length > 0 && !hasPicture) this.#hooks?.recordFrame()
    this.#drawnBy = renderers
    for (const subscriber of callbacks.list) {
      const role = callbacks.roleOf(subscriber)
      callbacks.intercept(subscriber, (call) => {
        if (role === 'live') this.#runLive(subscriber, realDelta, this.#holdsRendering)
        // The composer is a library's, and with no time passing its effects give the same picture on every frame.
        else if (role === 'composer' && !this.#holdsRendering) call(0)
        else if (role === 'render' && !this.#holdsRendering) call(MIN_DELTA_SECONDS)
      })
    }
  }

  #runLive(subscriber: Subscriber, realDelta: number, undrawn: boolean): void {
    const { camera } = this.#get()
    const controls = this.#callbacks.controlsOf(subscriber)
    const before = poseOf(camera)
    // Turning by itself is the game's motion, and not the user's.
    const autoRotates = controls?.autoRotate === true
    if (autoRotates) controls.autoRotate = false
    try {
      subscriber.ref.current(subscriber.store.getState(), controls ? realDelta : 0)
    } finally {
      if (autoRotates) controls.autoRotate = true
    }
    const pose = poseOf(camera)
    if (pose !== before) this.#hooks?.controlsMoved()
    // Controls also move the camera between frames, in their event handlers.
    if (undrawn && pose !== this.#shownPose) this.#hooks?.redraw()
    this.#shownPose = pose
  }

  #runControlsAlone(): void {
    this.#controlsRequest = 0
    if (!this.#frozen) return
    const live = this.#callbacks.ofRole('live')
    if (live.length > 0) this.follow()
    const realDelta = this.#takeRealDelta()
    for (const subscriber of live) this.#runLive(subscriber, realDelta, true)
  }

  #takeRealDelta(): number {
    const nowMs = realNow()
    const seconds = Math.min((nowMs - this.#lastFrameMs) / 1000, 0.1)
    this.#lastFrameMs = nowMs
    return seconds || MIN_DELTA_SECONDS
  }

  #step(seconds: number): void {
    const hooks = this.#hooks
    // The page's next frame runs the callbacks.
    if (hooks?.pageDrives()) return
    const callbacks = this.#callbacks
    const state = this.#get()
    const renderers = callbacks.ofRole('render')
    const renders = renderers.length > 0
    hooks?.poll()
    if (state.frameloop !== 'never') state.clock.elapsedTime += seconds
    if (renders) hooks?.recordFrame()
    this.#nested = true
    hooks?.callbacksStarting()
    try {
      for (const subscriber of callbacks.list) {
        // Without render callbacks of the game's own, R3F's next frame shows the result.
        if (!renders && subscriber.priority > 0 && callbacks.roleOf(subscriber) === 'composer') continue
        subscriber.ref.current(subscriber.store.getState(), seconds)
      }
    } finally {
      this.#nested = false
      hooks?.callbacksEnded()
    }
    this.#drawnBy = renderers
    if (renders) hooks?.endFrame()
  }
}
