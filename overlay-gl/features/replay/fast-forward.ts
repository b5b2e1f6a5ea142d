import type { RenderTarget } from 'three'
import type { RendererBackend } from '../../backends/backend.ts'

const MAX_FRAMES_IN_FLIGHT = 3
/** Frames that are not drawn only clear, so the GPU is waited for once in this many. */
const UNDRAWN_FRAMES_PER_WAIT = 10

/**
 * Runs a replay's frames without their draw calls. The render calls still run, since they update the matrices that a game
 * reads. A target that was not drawn to in the last two frames is drawn to, as a baked map has to be.
 * Compute passes all run, and once one has read a target, every frame is drawn.
 */
export class FastForward {
  readonly #backend: RendererBackend
  /** The last frame that drew to each target, and how many in a row did. Null is the canvas. */
  readonly #runs = new Map<RenderTarget | null, { frame: number; length: number }>()
  readonly #inFlight: Promise<void>[] = []
  #stopSkipping: (() => void) | null = null
  #stopWatching: (() => void) | undefined
  #feedsCompute = false
  #frame = 0

  constructor(backend: RendererBackend) {
    this.#backend = backend
  }

  get skipping(): boolean {
    return this.#stopSkipping !== null
  }

  /** Resolves when the GPU has room for another frame. */
  async beforeFrame(drawn: boolean): Promise<void> {
    this.#frame++
    const skips = !drawn && !this.#feedsCompute && this.#backend.status === 'ready'
    if (skips) this.#skip()
    else this.stop()
    if (skips && this.#frame % UNDRAWN_FRAMES_PER_WAIT !== 0) return
    this.#inFlight.push(this.#backend.workDone())
    if (this.#inFlight.length > MAX_FRAMES_IN_FLIGHT) await this.#inFlight.shift()
  }

  stop(): void {
    this.#stopSkipping?.()
    this.#stopSkipping = null
    this.#stopWatching?.()
    this.#stopWatching = undefined
    this.#runs.clear()
  }

  #skip(): void {
    const backend = this.#backend
    this.#stopSkipping ??= backend.onDraw(({ target }) => (this.#repeats(target) ? 'skip' : undefined))
    this.#stopWatching ??= backend.computes?.onPass(({ readsTarget }) => {
      this.#feedsCompute ||= readsTarget
    })
  }

  #repeats(target: RenderTarget | null): boolean {
    const run = this.#runs.get(target) ?? { frame: 0, length: 0 }
    if (run.frame !== this.#frame) {
      // A composer's two targets may take turns.
      run.length = run.frame >= this.#frame - 2 ? run.length + 1 : 1
      run.frame = this.#frame
      this.#runs.set(target, run)
    }
    return run.length > 2
  }
}
