import type { Camera } from 'three'
import { Demand } from '../../../engine/profiling/demand.ts'
import type { Pass } from '../../../engine/profiling/frame-data.ts'
import { realNow } from '../../../engine/time/real-time.ts'
import type { MadeDraw } from '../../backends/draw-probe.ts'
import { latestRecording } from '../../frame/latest-recording.ts'
import type { PassTracker } from '../../frame/pass-tracker.ts'
import { hasPixels } from '../../paint/has-pixels.ts'
import type { FrameDraws } from './frame-draws.ts'
import { ListReplay } from './list-replay.ts'
import type { DrawsNeeds } from './needs.ts'

/** A frame with more draw calls than this is listed only as often as the panel shows new figures. */
const FEW_DRAWS = 500
const REST_MS = 500
export const PATIENCE_PAINTS = 3

/**
 * Measures something more in the frame that is being listed. `indexOfNext` gives the index that the next draw call will
 * have, or -1 if it is no part of the frame. It returns the function that ends it.
 */
export type Rider = (indexOfNext: () => number) => () => void

interface Request {
  readonly rider: Rider | undefined
  list?: FrameDraws
}

interface Listing {
  readonly calls: MadeDraw[]
  readonly passes: Pass[]
  readonly requests: Request[]
  readonly undos: (() => void)[]
}

/** Lists the draw calls of the game's frames while that is wanted, and those of the held frame after a change. */
export class DrawWatcher {
  readonly demand = new Demand()
  /** Null while nothing wants it. */
  list: FrameDraws | null = null
  /** Rides with each of the game's own frames, which are then all listed, however large. */
  steadyRider: Rider | null = null
  readonly #needs: DrawsNeeds
  readonly #replay: ListReplay
  readonly #requests = new Set<Request>()
  #open: Listing | null = null
  #gameCamera: Camera | undefined
  #dueMs = 0
  /** A lens draws each frame again as soon as it has ended, and nothing has changed by then. */
  #justEnded = false

  constructor(needs: DrawsNeeds) {
    this.#needs = needs
    this.#replay = new ListReplay(needs)
    this.#gameCamera = needs.frames.views.main?.camera
  }

  get busy(): boolean {
    return this.#requests.size > 0
  }

  /** Lists the game's next frame, or the held one as it is now. */
  async next(rider?: Rider): Promise<FrameDraws> {
    const request: Request = { rider }
    this.#requests.add(request)
    for (let i = 0; i < PATIENCE_PAINTS && !request.list; i++) await this.#needs.redraw()
    this.#requests.delete(request)
    if (request.list) return request.list
    // A held frame that cannot be drawn again shows no edits, so its list still stands.
    if (!rider && this.list?.frame === this.#needs.history.count) return this.list
    throw new Error(this.whyNotDrawn())
  }

  whyNotDrawn(): string {
    const { backend, history, frames, probe } = this.#needs
    if (probe.problem) return probe.problem
    if (backend.status !== 'ready') return 'the graphics context is lost, or an XR session runs'
    if (history.count === 0) return 'the game has not drawn a frame yet'
    if (!hasPixels(backend.canvas)) return 'the canvas has no pixels'
    if (frames.held.recording && !frames.held.available)
      return 'this frame cannot be drawn again, since its picture builds on earlier frames, as trails do. draws, draws time and pixel work while the game runs'
    return 'the game is not drawing, and its last frame cannot be drawn again. Have it draw a frame'
  }

  changed(): void {
    this.#dueMs = 0
  }

  frameStarted(): void {
    this.stop()
    if (!this.#wanted()) return
    const { history, golden, frames } = this.#needs
    const cheap = history.calls <= FEW_DRAWS || golden
    const { steadyRider } = this
    if (cheap || steadyRider || this.busy || realNow() >= this.#dueMs) this.#begin(frames.passes, steadyRider)
  }

  frameEnded(): void {
    this.#gameCamera = this.#needs.frames.views.main?.camera
    this.#finish((pass) => pass.name)
    if (!this.list) return
    this.#justEnded = true
    queueMicrotask(() => {
      this.#justEnded = false
    })
  }

  redrawn(): void {
    if (this.#justEnded || !this.#wanted()) return
    const { frames, probe } = this.#needs
    const recording = latestRecording(frames, probe.player, this.#gameCamera)
    // A frame that is shown without its trails lacks their draw calls.
    if (!recording || probe.player.reach(recording) === 'none') return
    const parts = this.#replay.newParts()
    this.stop()
    this.#begin(parts, null)
    try {
      this.#replay.play(recording, parts)
    } catch {
      // A callback of the game's has thrown. `next` says that the frame cannot be drawn again.
      this.list = null
      return this.stop()
    }
    const names = this.#replay.namesOf(parts)
    this.#finish((part) => names.get(part) ?? part.name)
  }

  /** Drops the listing that is under way. */
  stop(): void {
    for (const undo of this.#open?.undos.reverse() ?? []) undo()
    this.#open = null
  }

  #wanted(): boolean {
    if (!this.#needs.probe.problem && (this.demand.take() || this.busy)) return true
    this.list = null
    return false
  }

  #begin(tracker: PassTracker, steadyRider: Rider | null): void {
    const calls: MadeDraw[] = []
    const passes: Pass[] = []
    // Checks and picks draw between the game's render calls, under no pass.
    const indexOfNext = (): number => (tracker.current ? calls.length : -1)
    const requests = [...this.#requests].filter(({ list }) => !list)
    const riders = [steadyRider, ...requests.map(({ rider }) => rider)]
    // Riders come first, so that they hear of each call before it is counted.
    const undos = riders.flatMap((rider) => rider?.(indexOfNext) ?? [])
    const stopWatching = this.#needs.probe.watch((call) => {
      const pass = tracker.current
      if (!pass) return
      calls.push(call)
      passes.push(pass)
    })
    this.#open = { calls, passes, requests, undos: [...undos, stopWatching] }
  }

  #finish(nameOf: (pass: Pass) => string): void {
    if (!this.#open) return
    const { calls, passes, requests } = this.#open
    this.stop()
    const draws = calls.map((call, i) => ({ n: i + 1, pass: nameOf(passes[i]), call }))
    this.list = { draws, frame: this.#needs.history.count }
    this.#dueMs = realNow() + REST_MS
    for (const request of requests) request.list = this.list
  }
}
