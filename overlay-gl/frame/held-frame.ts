import type { Camera } from 'three'
import type { Recording, RendererBackend } from '../backends/backend.ts'
import type { Lens } from './lens.ts'
import type { Frames, Redrawer } from './redrawer.ts'

/** A frame that is recorded only in case the game stops notes the values of this many objects in each render call. */
const MAX_OBJECTS_UNASKED = 1000

/** Picks come in bursts, so frames are recorded for this long after one. */
const LINGER_FRAMES = 60

const NOT_LOADED = 'wirehud could not load the code that draws a frame again. Reload the page'

export interface HeldEvents {
  /** The canvas holds a new picture of the game, with nothing painted over it yet. */
  drawnAgain(): void
  /** The canvas has been emptied, by a resize or a lost context. */
  pictureLost(): void
  /** The canvas has been drawn over, and the kept picture is still right. */
  drawnOver(): void
  /** Says how the picture on screen falls short, or '' once it does not. */
  shortfall(text: string): void
}

/** The game's latest frame as a list of renderer calls, which can be made again without running the game. */
export class HeldFrame {
  readonly #backend: RendererBackend
  readonly #frames: Frames
  readonly #events: HeldEvents
  /** Setting a canvas's size empties it, even if the size stays the same. */
  readonly #resizes = new MutationObserver(() => this.#lostPicture())
  #lenses: readonly Lens[] = []
  #drawFailed = false
  #recording: Recording | null = null
  /** The camera of the frame's main view, which a replay may replace. */
  #camera: Camera | undefined
  #redrawer: Redrawer | null = null
  #loading: Promise<void> | null = null
  #loaded = false
  #nextAskedFor = false
  #askedFor = false
  #lingerFrames = 0
  /** Whether the recorder has run since before the open frame began. */
  #recordsWholeFrame = false
  /** How often anything may have changed since the picture was drawn. */
  #changes = 0
  #disposed = false

  constructor(backend: RendererBackend, frames: Frames, events: HeldEvents) {
    this.#backend = backend
    this.#frames = frames
    this.#events = events
  }

  /** Whether the game's latest frame was recorded, and nothing is known to keep it from being drawn again. */
  get available(): boolean {
    const recording = this.#recording
    if (!recording || this.#backend.status !== 'ready') return false
    return this.#redrawer?.canDraw(recording) ?? !this.#loaded
  }

  /** Null if the game's latest frame was not recorded. */
  get recording(): Recording | null {
    return this.#recording
  }

  /** None while frames cannot be drawn again, since the canvas then shows the game's own picture. */
  get lenses(): readonly Lens[] {
    return this.#drawFailed ? [] : this.#lenses
  }

  /** Whether `recordNextFrame` asked for the latest frame, so that the game was stopped on purpose. */
  get askedFor(): boolean {
    return this.#askedFor
  }

  /** Whether the picture may no longer show the scene as it is. */
  get stale(): boolean {
    return this.#changes > 0
  }

  /** Whether `load` has finished, so that `drawNow` can be called. */
  get loaded(): boolean {
    return this.#loaded
  }

  /** Records the next frame that the game begins. It is cheap to call again. */
  recordNextFrame(): void {
    if (this.#disposed) return
    this.#nextAskedFor = true
    if (this.#frames.heartbeat.asleep) this.#frames.heartbeat.wake()
    this.recordInCase(false)
    void this.load()
  }

  /** Shows the held frame and each later one through `lens`, until the returned undo. Await `load` first. */
  addLens(lens: Lens): () => void {
    this.#lenses = lens.outermost ? [lens, ...this.#lenses] : [...this.#lenses, lens]
    this.recordInCase(false)
    this.changed()
    return () => {
      this.#lenses = this.#lenses.filter((other) => other !== lens)
      this.changed()
    }
  }

  /** Call when the game's frame has ended. Returns false if its own picture stands, and is still to be painted over. */
  drawThroughLenses(): boolean {
    return this.#lenses.length > 0 && this.drawNow(true)
  }

  /** Records the game's frames for a while, without checking that they can be drawn again. */
  recordForPicks(): void {
    this.#lingerFrames = LINGER_FRAMES
    this.recordInCase(false)
  }

  /** Says whether to record frames that nobody has asked for, since the game may stop after any of them. */
  recordInCase(wanted: boolean): void {
    const { recorder, status } = this.#backend
    const shown = this.#nextAskedFor || this.#lenses.length > 0
    if (status === 'ready' && !this.#disposed && (wanted || shown || this.#lingerFrames > 0))
      recorder.start(shown ? Infinity : MAX_OBJECTS_UNASKED)
    else if (recorder.running) recorder.stop()
  }

  /**
   * Draws the held frame with the scene as it is now, and has the overlay painted over it. Returns false if it cannot.
   * Await `load` first. `fresh` says that the canvas holds the frame as the game has just drawn it.
   */
  drawNow(fresh = false): boolean {
    if (this.#backend.status !== 'ready' || this.#frames.drawing) return false
    const outcome = this.#redrawer?.draw(this.#recording, this.#camera, this.#lenses, fresh)
    this.#changes = 0
    this.#drawFailed = !outcome?.drawn
    this.#events.shortfall(outcome?.shortfall ?? NOT_LOADED)
    if (!this.#drawFailed) this.#events.drawnAgain()
    else if (!fresh) this.#events.drawnOver()
    return !this.#drawFailed
  }

  /** Anything in the scene may have changed. */
  changed(): void {
    this.#changes++
  }

  /** The scene has changed by itself since the frame, so a difference from its picture is no fault of the replay. */
  outdate(): void {
    this.#changes = Infinity
    this.#redrawer?.sceneMovedOn()
  }

  /** Fetches the code that draws. It never rejects. */
  load(): Promise<void> {
    this.#loading ??= this.#load()
    return this.#loading
  }

  frameStarted(): void {
    const { recorder } = this.#backend
    this.#recordsWholeFrame = recorder.running
    if (recorder.running) recorder.dropEarlierCallbacks()
  }

  /** Call before anything is painted over the frame. */
  frameEnded(): void {
    const { recorder, canvas } = this.#backend
    const wasAskedFor = this.#askedFor
    this.#release()
    if (this.#lingerFrames > 0) this.#lingerFrames--
    this.#camera = this.#frames.views.main?.camera
    this.#changes = 0
    // A notice that came and went with each frame would ask for the next one.
    if (this.#lenses.length === 0) this.#events.shortfall('')
    if (!this.#recordsWholeFrame || !recorder.running) return
    const recording = recorder.take()
    this.#recording = recording
    this.#askedFor = this.#nextAskedFor
    this.#nextAskedFor = false
    this.#resizes.observe(canvas, { attributeFilter: ['width', 'height'] })
    // Only now is it certain that nothing has changed since the game drew.
    if (this.#askedFor || this.#redrawer?.used) this.#redrawer?.checkFresh(recording, this.#askedFor && !wasAskedFor)
  }

  /** The game is drawing a frame that is not followed. */
  forget(): void {
    if (!this.#recording && !this.#backend.recorder.running) return
    this.#release()
    this.#backend.recorder.stop()
    this.#backend.pass.dropPicture()
  }

  contextRestored(): void {
    this.recordInCase(false)
    if (this.#recording) this.#lostPicture()
  }

  dispose(): void {
    this.#disposed = true
    this.#release()
  }

  #release(): void {
    if (this.#recording) this.#resizes.disconnect()
    this.#recording = null
    this.#askedFor = false
  }

  #lostPicture(): void {
    this.outdate()
    this.#events.pictureLost()
  }

  async #load(): Promise<void> {
    try {
      const [{ Redrawer }, player] = await Promise.all([import('./redrawer.ts'), this.#backend.recorder.loadPlayer()])
      this.#redrawer = new Redrawer(this.#backend, player, this.#frames)
      this.#checkLater(this.#redrawer)
    } catch {
      // `drawNow` says so when it matters.
    }
    this.#loaded = true
  }

  #checkLater(redrawer: Redrawer): void {
    const { pass, status } = this.#backend
    const { heartbeat, drawing } = this.#frames
    // The reply of the pause or step that asked for the frame counts as one change.
    const untouched = this.#askedFor ? this.#changes <= 1 : this.#changes === 0 && heartbeat.beats > 2
    if (!this.#recording || !untouched || !pass.canRestore || drawing || status !== 'ready') return
    redrawer.checkLater(this.#recording)
    this.#events.drawnOver()
  }
}
