import { type CaptureOptions, type Crop, toPng } from './captures.ts'
import type { Backdrop, DrawList, OverlayPass } from './draw-list.ts'
import { hasPixels } from './has-pixels.ts'
import type { View } from './view.ts'

/** After this many frames in a row a loop is taken to be continuous, and its picture is no longer copied. */
const STEADY_FRAMES = 120
/** The same, once the game has been seen to idle. */
const STEADY_FRAMES_AFTER_IDLE = 3600
/** Animation frames without a game frame, after which the game is idle. */
const IDLE_BEATS = 5
const INVALIDATE_PATIENCE_BEATS = 60

/** The part of a backend that the painter uses. */
export interface PaintTarget {
  readonly canvas: HTMLCanvasElement
  readonly pixelRatio: number
  readonly status: string
  readonly pass: OverlayPass
}

/** What one paint is laid out for. */
export interface PaintSetting {
  width: number
  height: number
  pixelRatio: number
  view: View | null
  hasDepth: boolean
  /** Nothing is known to have changed since the last paint but the game's frame. */
  steady: boolean
}

/** A draw list that can fill itself. */
export interface Picture extends DrawList {
  readonly empty: boolean
  /** Where the last panel was painted. */
  readonly panelBox: Crop
  /** Fills the list with everything, or with the part that a capture asks for. */
  compose(setting: PaintSetting, part?: CaptureOptions): void
}

/** The game's latest frame, which can be drawn again without the game. */
export interface RedrawnFrame {
  /** The game was stopped on purpose after it. */
  readonly askedFor: boolean
  /** The scene may have changed since its picture was drawn. */
  readonly stale: boolean
  readonly loaded: boolean
  load(): Promise<void>
  /** Draws it, and has it painted over. Returns false if it cannot. */
  drawNow(): boolean
  recordInCase(wanted: boolean): void
}

/** What the painter knows of the game, and its ways to get a new picture from it. */
export interface PaintedGame {
  readonly frames: { readonly framesInARow: number; readonly lastFrameWasPlain: boolean; readonly held: RedrawnFrame }
  readonly history: { readonly count: number }
  readonly heartbeat: { readonly beats: number; wake(): void }
  view(): View | null
  hasDepth(): boolean
  /** Whether a repaint is likely soon, as it is at an open console. */
  interactive(): boolean
  /** Asks the game for a frame, and returns false if there is no way to. */
  invalidate(): boolean
  /** Nothing could be painted, since the game is idle and its picture is gone. */
  stuck(): void
}

interface Capture {
  readonly part: CaptureOptions | undefined
  readonly resolve: (png: Promise<Blob>) => void
}

/** Gets the overlay onto the canvas: after each of the game's frames, and on request when the game is idle. */
export class Painter {
  readonly #target: PaintTarget
  readonly #game: PaintedGame
  readonly #picture: Picture
  readonly #setting: PaintSetting = { width: 0, height: 0, pixelRatio: 1, view: null, hasDepth: false, steady: false }
  #waiters: (() => void)[] = []
  #captures: Capture[] = []
  #requested = false
  #stale = false
  #beatsWaited = 0
  #invalidated = false
  #hasIdled = false
  #painting = false
  #wasEmpty = true
  /** The next beat repaints, without waiting to see whether the game draws. */
  #urgent = false
  /** A resize or a lost context has emptied the canvas since the last paint. */
  #emptied = false

  constructor(target: PaintTarget, game: PaintedGame, picture: Picture) {
    this.#target = target
    this.#game = game
    this.#picture = picture
  }

  /** Says that what the overlay shows has changed. */
  readonly request = (): void => {
    if (this.#requested || this.#painting) return
    this.#requested = true
    this.#beatsWaited = 0
    this.#invalidated = this.#game.invalidate()
    this.#game.heartbeat.wake()
  }

  /** The same for a change that the game makes itself, perhaps on every frame: asking for a frame then would never end. */
  requestUnlessPainted(): void {
    this.#stale = true
    this.#game.heartbeat.wake()
  }

  /** Resolves after the next paint, or as soon as it is clear that none can come. */
  readonly painted = (): Promise<void> => new Promise((resolve) => this.#wait(resolve))

  /** The canvas as a PNG. It is read in the task that paints it, so the drawing buffer need not be preserved. */
  capture(options: CaptureOptions = {}): Promise<Blob> {
    return new Promise<Blob>((resolve, reject) => {
      const capture = { part: (options.only ?? options.panel) ? options : undefined, resolve }
      this.#captures.push(capture)
      this.#wait(() => {
        if (!this.#captures.includes(capture)) return
        this.#captures = this.#captures.filter((other) => other !== capture)
        const why = this.#canPaint
          ? 'the game is not drawing. Show its tab, or pass attach an invalidate function that draws a frame'
          : 'the WebGPU device or WebGL context is lost, an XR session runs, or the overlay was disposed'
        reject(new Error(`nothing was captured: ${why}`))
      })
    })
  }

  /** Asks for a paint in the next animation frame, and not for a frame of the game's. */
  requestAtOnce(): void {
    this.#requested = true
    this.#urgent = true
    this.#game.heartbeat.wake()
  }

  /** Call when a resize or a lost context has emptied the canvas. */
  canvasEmptied(): void {
    if (this.#target.pass.preserved) this.#target.pass.dropPicture()
    this.#emptied = true
    this.#stale = true
    this.#game.heartbeat.wake()
  }

  /** Call when the canvas was drawn over between frames. */
  putPictureBack(): void {
    if (!this.#target.pass.canRestore || this.#painting) return
    // Whoever waits for a paint may be waiting for a change that this one does not show.
    this.#compose()
    this.#target.pass.paint(this.#picture, 'restore')
  }

  /** Paints over the frame that the game has just finished. */
  paintFrame(): void {
    const { held } = this.#game.frames
    const mayStop = this.#mayStop
    held.recordInCase(mayStop && !this.#game.frames.lastFrameWasPlain)
    const wanted = mayStop || (!this.#invalidated && this.#game.interactive()) || this.#target.pass.preserved
    // A game that is held draws no more, so its picture is kept also with nothing over it.
    this.#paint(held.askedFor || wanted ? 'keep' : 'leave', held.askedFor)
  }

  /** Paints over the held frame, which has just been drawn again. */
  paintRedrawn(): void {
    this.#paint('keep', true)
  }

  /** Call on each animation frame. Returns whether a paint is still owed. */
  beat(): boolean {
    const { beats } = this.#game.heartbeat
    const { held } = this.#game.frames
    const stopped = held.askedFor && beats > 1
    if (beats > 2 && !this.#invalidated && !held.askedFor) held.recordInCase(true)
    if (this.#stale && beats > 1) this.request()
    if (!this.#requested) return false
    this.#beatsWaited++
    // A game that has never idled may only be slow, so the wait counts from the request.
    const quietBeats = this.#hasIdled ? beats : Math.min(beats, this.#beatsWaited)
    const mayDraw = this.#invalidated ? this.#beatsWaited < INVALIDATE_PATIENCE_BEATS : quietBeats < IDLE_BEATS
    if (mayDraw && !stopped && !this.#urgent) return true
    this.#repaint()
    return false
  }

  /** No paint can come, so nobody waits any longer. */
  giveUp(): void {
    this.#settle()
  }

  get #canPaint(): boolean {
    return this.#target.status === 'ready'
  }

  /** Whether the game may stop after any frame, with no way to ask it for another. */
  get #mayStop(): boolean {
    const steady = this.#game.frames.framesInARow > (this.#hasIdled ? STEADY_FRAMES_AFTER_IDLE : STEADY_FRAMES)
    return !steady && !this.#invalidated
  }

  #wait(waiter: () => void): void {
    if (!this.#canPaint) return waiter()
    this.#waiters.push(waiter)
    this.request()
    // A hidden tab has no frames to wait for.
    if (document.hidden) this.#repaint()
    else document.addEventListener('visibilitychange', this.#repaint)
  }

  readonly #repaint = (): void => {
    const game = this.#game
    const { held } = game.frames
    const { pass } = this.#target
    if (game.history.count === 0 || !this.#canPaint || this.#painting) return this.#settle()
    // A pause does not make a game one that draws on demand.
    this.#hasIdled ||= !held.askedFor
    if (!held.stale) {
      if (pass.canRestore) return this.#paint('restore')
      this.#compose()
      if (this.#picture.empty && this.#wasEmpty && this.#captures.length === 0) return this.#settle()
    }
    if (!held.loaded) return void held.load().then(this.#repaintIfOwed)
    if (held.drawNow()) return
    if (pass.canRestore) return this.#paint('restore')
    // What is on the canvas is the game's own, be it nothing.
    if (this.#emptied || pass.preserved) return this.#paint('keep', true)
    game.stuck()
    this.#settle()
  }

  readonly #repaintIfOwed = (): void => {
    if (this.#requested) this.#repaint()
  }

  #compose(part?: CaptureOptions): void {
    const { canvas, pixelRatio } = this.#target
    const setting = this.#setting
    setting.width = canvas.width
    setting.height = canvas.height
    setting.pixelRatio = pixelRatio
    setting.view = this.#game.view()
    setting.hasDepth = this.#game.hasDepth()
    setting.steady = !this.#requested && !this.#stale && this.#game.frames.framesInARow > STEADY_FRAMES
    this.#painting = true
    try {
      this.#picture.compose(setting, part)
    } finally {
      this.#painting = false
    }
  }

  /** `keepAlways` keeps the picture also with nothing to paint over it. */
  #paint(backdrop: Backdrop, keepAlways = false): void {
    const { pass } = this.#target
    if (backdrop === 'keep' || backdrop === 'leave') this.#emptied = false
    try {
      if (this.#captures.length > 0) return this.#paintForCaptures(backdrop)
      this.#compose()
      this.#wasEmpty = this.#picture.empty
      const skip = (this.#wasEmpty && backdrop !== 'restore' && !keepAlways) || !hasPixels(this.#target.canvas)
      if (skip || backdrop === 'leave') pass.dropPicture()
      if (!skip || (backdrop === 'keep' && this.#game.interactive())) pass.paint(this.#picture, backdrop)
    } finally {
      this.#settle()
    }
  }

  /** Paints what each capture asks for over a copy of the game's picture, and ends with what the screen is to show. */
  #paintForCaptures(backdrop: Backdrop): void {
    const { canvas, pass } = this.#target
    const paint = (over: Backdrop, part?: CaptureOptions): void => {
      this.#compose(part)
      pass.paint(this.#picture, over)
    }
    const captures = this.#captures.splice(0)
    const anyPart = captures.some(({ part }) => part)
    if (anyPart && backdrop !== 'restore') paint('keep', { only: 'game' })
    for (const { part, resolve } of captures) {
      if (!part) continue
      paint(part.panel || part.only === 'overlay' ? 'black' : 'restore', part)
      resolve(toPng(canvas, part.panel ? this.#picture.panelBox : undefined))
    }
    if (!anyPart && backdrop === 'leave') pass.dropPicture()
    paint(anyPart ? 'restore' : backdrop)
    this.#wasEmpty = this.#picture.empty
    for (const { part, resolve } of captures) if (!part) resolve(toPng(canvas))
  }

  #settle(): void {
    this.#requested = false
    this.#stale = false
    this.#urgent = false
    if (this.#waiters.length === 0) return
    document.removeEventListener('visibilitychange', this.#repaint)
    for (const waiter of this.#waiters.splice(0)) waiter()
  }
}
