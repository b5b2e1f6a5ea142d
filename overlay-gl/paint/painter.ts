import type { WebGLRenderer } from 'three'
import { type CaptureOptions, toPng } from './captures.ts'
import type { Composition } from '../runtime/composition.ts'
import type { Host } from '../frame/frame-tracker.ts'
import { type Backdrop, FinalPass } from '../backends/webgl/pass/final-pass.ts'
import type { Panel } from '../ui/panels/panel-registry.ts'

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
  /** Has a game whose time is held draw once more. False for any other. */
  redraw(): Promise<unknown> | false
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
  #waiters: (() => void)[] = []
  #captures: { only: CaptureOptions['only']; panel: Panel | undefined; resolve: (png: Promise<Blob>) => void }[] = []
  #requested = false
  #stale = false
  #beatsWaited = 0
  #invalidated = false
  #hasIdled = false
  #painting = false
  #wasEmpty = true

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
    return new Promise((resolve) => this.#wait(resolve))
  }

  /** The canvas as a PNG. It is read in the task that paints it, so the drawing buffer need not be preserved. */
  capture(only?: CaptureOptions['only'], panel?: Panel): Promise<Blob> {
    return new Promise<Blob>((resolve, reject) => {
      const capture = { only, panel, resolve }
      this.#captures.push(capture)
      this.#wait(() => {
        if (!this.#captures.includes(capture)) return
        this.#captures = this.#captures.filter((other) => other !== capture)
        const why = !this.#host.canPaint
          ? 'the WebGL context is lost, an XR session runs, or the overlay was disposed'
          : 'the game is not drawing. Show its tab, or pass attach an invalidate function that draws a frame'
        reject(new Error(`nothing was captured: ${why}`))
      })
    })
  }

  /** Has the next repaint render the scene, where that is exact, since it may have gained its textures. */
  renderAgain(): void {
    if (this.#host.lastFrameWasOneCall) this.#pass.dropPicture()
    this.#wasEmpty = false
    this.request()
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
    this.#settle()
  }

  #wait(waiter: () => void): void {
    if (!this.#host.canPaint) return waiter()
    this.#waiters.push(waiter)
    this.request()
    // A hidden tab has no frames to wait for.
    if (document.hidden) this.#repaint()
    else document.addEventListener('visibilitychange', this.#repaint)
  }

  readonly #repaint = (): void => {
    const { width, height } = this.#renderer.domElement
    const { history, views, lastFrameWasOneCall, canPaint } = this.#host
    if (history.count === 0 || !canPaint || this.#painting) return this.#settle()
    this.#hasIdled = true
    if (this.#pass.canRestore(width, height)) return this.#host.unwatched(() => this.#paint('restore'))

    this.#compose()
    if (this.#composition.empty && this.#wasEmpty && this.#captures.length === 0) return this.#settle()
    if (lastFrameWasOneCall && views.main && this.#renderer.getRenderTarget() === null && this.#renderer.autoClear) {
      this.#renderer.render(views.main.scene, views.main.camera)
      return this.#host.endFrame()
    }
    const giveUp = (): void => {
      if (this.#host.history.count !== count) return
      this.#options.stuck()
      this.#settle()
    }
    const { count } = history
    const redrawn = this.#options.redraw()
    if (redrawn) void redrawn.then(giveUp)
    else giveUp()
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
      if (this.#captures.length > 0) return this.#paintForCaptures(backdrop)
      this.#compose()
      this.#wasEmpty = this.#composition.empty
      const skip = (this.#wasEmpty && backdrop !== 'restore') || width * height === 0
      if (skip || backdrop === 'leave') this.#pass.dropPicture()
      // A page that is held draws no more, so its picture is kept also with nothing over it.
      if (!skip || (backdrop === 'keep' && width * height > 0 && this.#options.interactive()))
        this.#pass.paint(this.#composition, backdrop, width, height)
    } finally {
      this.#settle()
    }
  }

  /** Paints what each capture asks for over a copy of the game's picture, and ends with what the screen is to show. */
  #paintForCaptures(backdrop: Backdrop): void {
    const canvas = this.#renderer.domElement
    const composition = this.#composition
    const paint = (over: Backdrop, only?: CaptureOptions['only'], panel?: Panel): void => {
      composition.solo = panel ?? null
      this.#compose()
      composition.solo = null
      if (only === 'game') composition.layerCount = 0
      if (only === 'game' || only === 'world') composition.quads.count = 0
      if (canvas.width * canvas.height > 0) this.#pass.paint(composition, over, canvas.width, canvas.height)
    }
    const captures = this.#captures.splice(0)
    const parts = captures.filter(({ only, panel }) => only ?? panel)
    if (parts.length > 0 && backdrop !== 'restore') paint('keep', 'game')
    for (const { only, panel, resolve } of parts) {
      paint(panel || only === 'overlay' ? 'black' : 'restore', only, panel)
      resolve(toPng(canvas, panel && composition.layout.lastBox))
    }
    if (parts.length === 0 && backdrop === 'leave') this.#pass.dropPicture()
    paint(parts.length > 0 ? 'restore' : backdrop)
    this.#wasEmpty = composition.empty
    for (const capture of captures) if (!parts.includes(capture)) capture.resolve(toPng(canvas))
  }

  #settle(): void {
    this.#requested = this.#stale = false
    if (this.#waiters.length === 0) return
    document.removeEventListener('visibilitychange', this.#repaint)
    for (const waiter of this.#waiters.splice(0)) waiter()
  }
}
