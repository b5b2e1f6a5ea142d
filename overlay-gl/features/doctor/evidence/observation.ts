import type { Object3D } from 'three'
import type { Census } from '../../../../engine/profiling/memory-ledger.ts'
import type { GameClock } from '../../../../engine/time/game-clock.ts'
import { real } from '../../../../engine/time/real-time.ts'
import type { DrawCall, RendererBackend } from '../../../backends/backend.ts'
import type { Workload, WorkloadWatch } from '../../../backends/workload.ts'
import type { FrameTracker } from '../../../frame/frame-tracker.ts'
import { latestRecording } from '../../../frame/latest-recording.ts'
import type { Painter } from '../../../paint/painter.ts'
import { FrameDraws } from './frame-draws.ts'
import { FrameWork } from './frame-work.ts'

export const WATCHED_FRAMES = 12
/** A game that has drawn nothing in this many of the browser's frames has stopped. */
const MAX_QUIET_BEATS = 15

export interface ObservationNeeds {
  readonly backend: RendererBackend
  readonly workload: Workload
  readonly frames: Pick<
    FrameTracker,
    'rendering' | 'drawing' | 'held' | 'views' | 'targets' | 'aside' | 'lastFrameWasOneCall'
  >
  readonly clock: Pick<GameClock, 'paused' | 'tickCount'>
  readonly painter: Pick<Painter, 'painted' | 'request' | 'putPictureBack'>
}

/** Resolves with the browser's next frame, or when the tab is hidden and has none. */
function nextBeat(): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      document.removeEventListener('visibilitychange', done)
      resolve()
    }
    document.addEventListener('visibilitychange', done)
    real.requestAnimationFrame(done)
  })
}

/** Watches the frames that the game draws by itself. If it draws none, its last one is drawn again unseen. */
export class Observation {
  /** Null if no frame came, and none could be drawn again. */
  draws: FrameDraws | null = null
  /** Whether `draws` lacks the passes that build on earlier frames. */
  partial = false
  /** The frames in which the game was running. */
  readonly work: FrameWork[] = []
  /** The memory after some of those frames, if it was growing. */
  mark: { census: Census; frames: number } | null = null
  /** The memory after the last of them, if there is a mark. */
  grown: Census | null = null
  readonly #needs: ObservationNeeds
  readonly #watch: WorkloadWatch
  readonly #undos: (() => void)[]
  /** The draws of the frame under way, until one frame is whole. */
  #open: FrameDraws | null = null
  #started = false
  #replaying = false
  #work = new FrameWork()

  constructor(needs: ObservationNeeds) {
    const { backend, workload, frames } = needs
    this.#needs = needs
    // Picks, replays and the overlay's paints are no part of the game's frame.
    const ofGame = (): FrameWork | null => (frames.rendering ? this.#work : null)
    this.#watch = workload.watch({
      bufferUploaded: (array, bytes, allocates) => ofGame()?.bufferUploaded(array, bytes, allocates),
      textureUploaded: (bytes, cause) => ofGame()?.textureUploaded(bytes, cause),
      compiled: (cause) => ofGame()?.compiled(cause),
      counted: (change) => this.#work.counted(change),
    })
    this.#undos = [
      backend.onDraw((call: DrawCall) => {
        ofGame()?.draw(call.object)
        if (frames.rendering) this.#open?.draw(call)
      }),
      backend.onSample((texture) => {
        if (frames.rendering || this.#replaying) this.#open?.sample(texture)
      }),
      () => this.#watch.stop(),
    ]
  }

  async run(signal: AbortSignal): Promise<void> {
    const { clock, painter } = this.#needs
    await painter.painted()
    let quiet = 0
    while (!clock.paused && !document.hidden && this.work.length < WATCHED_FRAMES && quiet < MAX_QUIET_BEATS) {
      signal.throwIfAborted()
      const before = this.work.length
      await nextBeat()
      quiet = this.work.length === before ? quiet + 1 : 0
    }
    if (!this.draws) await this.#replay(signal)
    signal.throwIfAborted()
  }

  frameStarted(): void {
    this.#started = true
    if (!this.draws) this.#open = new FrameDraws(this.#watch)
  }

  frameEnded(): void {
    const work = this.#work
    this.#work = new FrameWork()
    if (!this.#started) return
    this.draws ??= this.#open
    this.#open = null
    if (this.#needs.clock.paused || this.work.length === WATCHED_FRAMES) return
    work.end()
    this.work.push(work)
    if (this.mark && this.work.length === WATCHED_FRAMES) this.grown = this.census([])
    // A census walks the scene, so it is taken only once there is a sign of growth.
    if (!this.mark && this.work.filter(({ added }) => added > 0).length === 2)
      this.mark = { census: this.census([]), frames: this.work.length }
  }

  /** What the game holds on the GPU. Whatever `scenes` and the frame do not refer to counts as unused. */
  census(scenes: readonly Object3D[]): Census {
    const { backend, frames } = this.#needs
    const inUse = {
      objects: scenes,
      textures: [...(this.draws?.sampled.values() ?? [])].flatMap((textures) => [...textures]),
      targets: this.draws?.views.flatMap(({ target }) => target ?? []) ?? [],
      knownTargets: frames.targets.all.flatMap(({ target }) => target ?? []),
      complete: scenes.length > 0 && !this.partial,
    }
    return backend.resources.memory!.take(inUse, (target, name) => frames.targets.familyOf(target, name))
  }

  stop(): void {
    for (const undo of this.#undos.splice(0)) undo()
  }

  /** It goes past the lenses, since a view mode or a free camera is not what the game draws. */
  async #replay(signal: AbortSignal): Promise<void> {
    const { backend, frames, painter } = this.#needs
    const player = await backend.recorder.loadPlayer()
    signal.throwIfAborted()
    const recording = latestRecording(frames, player, frames.views.main?.camera)
    if (this.draws || frames.drawing || !recording || player.reach(recording) === 'none') return
    const draws = new FrameDraws(this.#watch)
    const { pass } = backend
    // A preserved canvas is what the game's next frame starts from.
    if (pass.preserved && !pass.canRestore) pass.paint(null, 'keep')
    this.#open = draws
    this.#replaying = true
    try {
      frames.aside(() => player.play(recording, { onDraw: (call) => draws.draw(call) }))
    } finally {
      this.#replaying = false
      this.#open = null
      if (pass.canRestore) painter.putPictureBack()
      else frames.held.changed()
      painter.request()
    }
    this.draws = draws
    this.partial = player.reach(recording) === 'part'
  }
}
