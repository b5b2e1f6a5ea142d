import type { Camera } from 'three'
import { errorText } from '../../engine/base/text.ts'
import { Profiler } from '../../engine/profiling/profiler.ts'
import type { DrawCounts, DrawHook, FramePlayer, Recording, RendererBackend } from '../backends/backend.ts'
import type { Heartbeat } from './heartbeat.ts'
import { type Lens, type LensView, playThrough, viewThrough } from './lens.ts'
import { PassSorter } from './pass-sorter.ts'
import { PassTracker } from './pass-tracker.ts'
import { RenderTargets } from './render-targets.ts'
import type { SceneDepth } from './scene-depth.ts'
import type { ViewPicker } from './view-picker.ts'

const NO_RECORDING = 'stopped drawing without warning. Pass attach an invalidate function that draws a frame.'
const NO_MAIN_VIEW = "the game's frame draws nothing through the main view's camera. To list its cameras, type: views"
const BYPASSED = 'effects that build on earlier frames, such as trails and temporal anti-aliasing, are left out.'
const TRAILS = 'picture builds on earlier frames, as trails do.'

/** How a picture can fall short: after an edit, and through a lens, which the game's next frame does not put right. */
const AFTER_EDIT = {
  notRecorded: `changes show only with the game's next frame: it ${NO_RECORDING}`,
  feedback: `changes show only with the game's next frame: its ${TRAILS}`,
  partly: "some effects build on earlier frames, so changes reach them only with the game's next frame.",
  differs: "this frame was drawn again, and is not exactly as the game drew it. The game's next frame will be.",
}
const THROUGH_LENS: typeof AFTER_EDIT = {
  notRecorded: `the frame cannot be shown another way: the game ${NO_RECORDING}`,
  feedback: `the frame cannot be shown another way: the game's ${TRAILS}`,
  partly: "some effects build on earlier frames, so they keep the game's own picture.",
  differs: 'this frame was drawn again, and is not exactly as the game drew it.',
}

/** The part of the frame tracker that a held frame uses. */
export interface Frames {
  readonly heartbeat: Heartbeat
  readonly views: ViewPicker
  readonly depth: SceneDepth
  readonly counts: DrawCounts
  readonly drawing: boolean
  readonly lastFrameWasOneCall: boolean
  aside(work: () => void, sorter?: PassSorter): void
}

export interface Outcome {
  readonly drawn: boolean
  /** How the picture on screen falls short, or ''. */
  readonly shortfall: string
}

/** Where a frame draws nothing, as outside its scissor, the canvas may still hold a paint that was never shown. */
const samePixels = (own: Uint32Array, again: Uint32Array): boolean =>
  again.every((pixel, i) => pixel === own[i] || pixel === 0)

/** Draws a recorded frame again, and checks against the game's own pixels that this is exact. Loaded on demand. */
export class Redrawer {
  /** Whether it has been asked to draw. */
  used = false
  readonly #backend: RendererBackend
  readonly #player: FramePlayer
  readonly #frames: Frames
  /** Takes the scopes of replays, which are no part of the history. */
  readonly #profiler = new Profiler()
  /** Whether a replay was exact, by the frame's number of render calls. A check doubles a frame's cost, so it is kept. */
  readonly #exact = new Map<number, boolean>()
  /** A game's first frame often lacks what later ones have, so the first miss is checked again on the next frame. */
  #misses = 0
  /** The frame that differed in a check made some time after it, when the scene may have changed by itself. */
  #differedLater: Recording | null = null
  /** The frame whose replays have been compared with each other. */
  #repeated: Recording | null = null

  constructor(backend: RendererBackend, player: FramePlayer, frames: Frames) {
    this.#backend = backend
    this.#player = player
    this.#frames = frames
  }

  canDraw(recording: Recording): boolean {
    return this.#player.reach(recording) !== 'none'
  }

  /** `gameCamera` is that of the frame's main view. Without a recording, only a frame of one render call can be drawn. */
  draw(recorded: Recording | null, gameCamera: Camera | undefined, lenses: readonly Lens[], fresh: boolean): Outcome {
    this.used = true
    const outcome = this.#draw(recorded, gameCamera, lenses, fresh)
    const failed = !outcome.drawn || outcome.shortfall === NO_MAIN_VIEW
    for (const lens of lenses) lens.shown?.(failed ? outcome.shortfall : '')
    return outcome
  }

  /** Call while the canvas holds the frame that the game has just drawn. `anew` forgets the earlier checks. */
  checkFresh(recording: Recording, anew: boolean): void {
    if (anew) this.#misses = 0
    if (anew || this.#misses === 1) this.#exact.clear()
    if (this.#exact.has(recording.renderCalls) || !this.canDraw(recording)) return
    const exact = this.#givesCanvas(recording)
    this.#exact.set(recording.renderCalls, exact)
    if (!exact || this.#misses === 1) this.#misses++
  }

  /** The same against the kept picture, for a frame that ended before this code had loaded. It leaves the canvas bare. */
  checkLater(recording: Recording): void {
    if (!this.canDraw(recording)) return
    this.#backend.pass.paint(null, 'restore')
    if (this.#givesCanvas(recording)) this.#exact.set(recording.renderCalls, true)
    else this.#differedLater = recording
  }

  /** The scene is known to have changed by itself, which explains a later difference. */
  sceneMovedOn(): void {
    this.#differedLater = null
  }

  #draw(recorded: Recording | null, gameCamera: Camera | undefined, lenses: readonly Lens[], fresh: boolean): Outcome {
    const texts = lenses.length > 0 ? THROUGH_LENS : AFTER_EDIT
    const recording = recorded ?? this.#standIn(gameCamera)
    if (!recording) return { drawn: false, shortfall: texts.notRecorded }
    const bypass = !this.canDraw(recording)
    if (bypass && !this.#player.canBypass?.(recording)) return { drawn: false, shortfall: texts.feedback }
    try {
      if (lenses.length > 0) {
        const view = viewThrough(lenses, gameCamera)
        this.#playLenses(recording, gameCamera, lenses, view, fresh)
        if (view.cameras?.used === false) return { drawn: true, shortfall: NO_MAIN_VIEW }
      } else {
        this.#playAsView(() => this.#player.play(recording))
        if (recorded && !bypass) this.#checkRepeats(recorded)
      }
    } catch (error) {
      return { drawn: false, shortfall: `the frame could not be drawn again: ${errorText(error)}` }
    }
    if (bypass) return { drawn: true, shortfall: lenses.length > 0 ? BYPASSED : texts.feedback }
    if (this.#player.reach(recording) === 'part') return { drawn: true, shortfall: texts.partly }
    const differs = this.#exact.get(recording.renderCalls) === false || this.#differedLater === recording
    return { drawn: true, shortfall: differs ? texts.differs : '' }
  }

  #playLenses(
    recording: Recording,
    gameCamera: Camera | undefined,
    lenses: readonly Lens[],
    { cameras, hides }: LensView,
    fresh: boolean,
  ): void {
    const { pass } = this.#backend
    const onDraw: DrawHook | undefined = hides && (({ object, camera }) => (hides(object, camera) ? 'skip' : undefined))
    const bypass = !this.canDraw(recording)
    // A replay on a preserved canvas starts from the kept picture, which shows wherever the frame draws nothing.
    if (fresh && pass.preserved) pass.paint(null, 'keep')
    try {
      this.#playAsView(() => playThrough(lenses, () => this.#player.play(recording, { cameras, onDraw, bypass })))
    } catch (error) {
      // This gives the game its picture and its targets back.
      this.#playAsView(() => this.#player.play(recording))
      throw error
    }
    if (this.#player.outlastsFrame(recording, gameCamera)) this.#playUnseen(recording)
  }

  /** With no unedited picture to compare with, two replays can still be compared with each other. */
  #checkRepeats(recording: Recording): void {
    if (this.#exact.has(recording.renderCalls) || this.#repeated === recording) return
    this.#repeated = recording
    if (!this.#givesCanvas(recording)) this.#exact.set(recording.renderCalls, false)
  }

  #givesCanvas(recording: Recording): boolean {
    const before = this.#player.readCanvas()
    let same = false
    try {
      this.#playUnseen(recording, () => {
        same = samePixels(before, this.#player.readCanvas())
      })
    } catch {
      // A callback of the game's has thrown. `draw` will meet it too, and says so.
    }
    return same
  }

  /** Plays, and leaves the canvas as it was. */
  #playUnseen(recording: Recording, look?: () => void): void {
    const { pass } = this.#backend
    pass.paint(null, 'keep')
    try {
      this.#frames.aside(() => this.#player.play(recording))
      look?.()
    } finally {
      pass.paint(null, 'restore')
    }
  }

  /** Takes the main view and its depth from a replay, so that shapes follow it. Nothing of it is measured. */
  #playAsView(play: () => void): void {
    const { views, depth, counts } = this.#frames
    const passes = new PassTracker({ counts, timer: { charge() {} } }, this.#profiler)
    const sorter = new PassSorter({ passes, views, depth, targets: new RenderTargets() })
    views.beginFrame()
    depth.beginFrame()
    this.#frames.aside(play, sorter)
    views.endFrame()
  }

  #standIn(camera: Camera | undefined): Recording | null {
    const { views, lastFrameWasOneCall } = this.#frames
    return lastFrameWasOneCall && views.main && camera ? this.#player.recordingOf(views.main.scene, camera) : null
  }
}
