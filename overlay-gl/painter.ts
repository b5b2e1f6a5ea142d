import type { WebGLRenderer } from 'three'
import type { Composition } from './composition.ts'
import type { Host } from './host/host.ts'
import { type Backdrop, FinalPass } from './pass/final-pass.ts'

/** After this many frames in a row a loop is taken to be continuous, and its picture is no longer copied. */
const STEADY_FRAMES = 120
/** The same, once the game has been seen to idle. */
const STEADY_FRAMES_AFTER_IDLE = 3600
/** Browser frames without a game frame, after which the game is idle. */
const IDLE_BEATS = 5
const INVALIDATE_PATIENCE_BEATS = 60

export interface PainterOptions {
  scale(): number
  /** Asks the game for a frame, and returns false if it has no way to. */
  invalidate(): boolean
  /** Whether a repaint is likely soon, as it is at an open console. */
  interactive(): boolean
  /** Nothing could be painted, since the game is idle and its picture is gone. */
  stuck(): void
}

/** Gets the overlay onto the canvas: after each of the game's frames, and on request when the game is idle. */
export class Painter {
  readonly #renderer: WebGLRenderer
  readonly #host: Host
  readonly #composition: Composition
  readonly #options: PainterOptions
  readonly #pass: FinalPass
  /** Each is told whether the canvas holds a fresh picture at that moment. */
  #waiters: ((fresh: boolean) => void)[] = []
  #requested = false
  #stale = false
  #beatsWaited = 0
  #invalidated = false
  #hasIdled = false
  #painting = false
  #wasEmpty = true
  #capturing = 0

  constructor(renderer: WebGLRenderer, host: Host, composition: Composition, options: PainterOptions) {
    this.#renderer = renderer
    this.#host = host
    this.#composition = composition
    this.#options = options
    this.#pass = new FinalPass(renderer)
  }

  /** Says that what the overlay shows has changed. */
  readonly request = (): void => {
    if (this.#requested || this.#painting) return
    this.#requested = true
    this.#beatsWaited = 0
    this.#invalidated = this.#options.invalidate()
    this.#host.heartbeat.wake()
  }

  /** The same for a change that the game makes itself, perhaps on every frame: asking for a frame then would never end. */
  requestUnlessPainted(): void {
    this.#stale = true
    this.#host.heartbeat.wake()
  }

  /** Resolves after the next paint, or as soon as it is clear that none can come. */
  painted(): Promise<void> {
    return new Promise((resolve) => this.#wait(() => resolve()))
  }

  /** The canvas as a PNG. It is read in the task that paints it, so the drawing buffer need not be preserved. */
  capture(): Promise<Blob> {
    this.#capturing++
    return new Promise<Blob>((resolve, reject) => {
      const fail = (why: string): void => reject(new Error(`nothing was captured: ${why}`))
      this.#wait((fresh) => {
        if (fresh) this.#renderer.domElement.toBlob((blob) => (blob ? resolve(blob) : fail('the canvas has no size')))
        else if (!this.#host.hasContext) fail('the WebGL context is lost, or the overlay was disposed')
        else fail('the game is not drawing. Show its tab, or pass attach an invalidate function that draws a frame')
      })
    }).finally(() => this.#capturing--)
  }

  /** Call when the canvas was drawn over between frames. */
  putPictureBack(): void {
    const { width, height } = this.#renderer.domElement
    if (this.#pass.canRestore(width, height) && !this.#painting) this.#host.unwatched(() => this.#paint('restore'))
    this.#wasEmpty = false
    this.request()
  }

  /** Paints over the frame that the game has just finished. */
  paintFrame(): void {
    const steady = this.#host.framesInARow > (this.#hasIdled ? STEADY_FRAMES_AFTER_IDLE : STEADY_FRAMES)
    this.#paint(!this.#invalidated && (!steady || this.#options.interactive()) ? 'keep' : 'leave')
  }

  /** Call on each browser frame. Returns whether a paint is still owed. */
  beat(): boolean {
    if (this.#stale && this.#host.heartbeat.beats > 1) this.request()
    if (!this.#requested) return false
    const quiet = Math.min(this.#host.heartbeat.beats, this.#hasIdled ? Infinity : ++this.#beatsWaited)
    if (this.#invalidated ? ++this.#beatsWaited < INVALIDATE_PATIENCE_BEATS : quiet < IDLE_BEATS) return true
    this.#repaint()
    return false
  }

  /** Frees the GL objects, and lets go of everyone who waits. */
  release(): void {
    this.#pass.release()
    this.#settle(false)
  }

  #wait(waiter: (fresh: boolean) => void): void {
    if (!this.#host.hasContext) return waiter(false)
    this.#waiters.push(waiter)
    this.request()
    // A hidden tab has no frames to wait for.
    if (document.hidden) this.#repaint()
    else document.addEventListener('visibilitychange', this.#repaint)
  }

  readonly #repaint = (): void => {
    const { width, height } = this.#renderer.domElement
    const { history, views, lastFrameWasOneCall, hasContext } = this.#host
    if (history.count === 0 || !hasContext || this.#painting) return this.#settle(false)
    this.#hasIdled = true
    if (this.#pass.canRestore(width, height)) return this.#host.unwatched(() => this.#paint('restore'))

    this.#compose()
    if (this.#composition.empty && this.#wasEmpty && this.#capturing === 0) return this.#settle(false)
    if (lastFrameWasOneCall && views.main && this.#renderer.getRenderTarget() === null && this.#renderer.autoClear) {
      this.#renderer.render(views.main.scene, views.main.camera)
      return this.#host.endFrame()
    }
    this.#options.stuck()
    this.#settle(false)
  }

  #compose(): void {
    const { width, height } = this.#renderer.domElement
    const composition = this.#composition
    const { views, depth } = this.#host
    composition.view = views.main
    composition.depth = views.main && depth.matches(views.main) ? depth : null
    composition.pixelRatio = this.#renderer.getPixelRatio()
    const steady = !this.#requested && !this.#stale && this.#host.framesInARow > STEADY_FRAMES
    this.#painting = true
    try {
      composition.compose(width, height, this.#options.scale(), steady)
    } finally {
      this.#painting = false
    }
  }

  #paint(backdrop: Backdrop): void {
    const { width, height } = this.#renderer.domElement
    try {
      this.#compose()
      this.#wasEmpty = this.#composition.empty
      const skip = (this.#wasEmpty && backdrop !== 'restore') || width * height === 0
      if (skip || backdrop === 'leave') this.#pass.dropPicture()
      if (!skip) this.#pass.paint(this.#composition, backdrop, width, height)
    } finally {
      this.#settle(true)
    }
  }

  #settle(fresh: boolean): void {
    this.#requested = this.#stale = false
    if (this.#waiters.length === 0) return
    document.removeEventListener('visibilitychange', this.#repaint)
    for (const waiter of this.#waiters.splice(0)) waiter(fresh)
  }
}
