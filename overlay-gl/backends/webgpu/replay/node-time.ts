import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { ShaderTime } from '../../gpu-state.ts'
import type { NodeRenderer } from '../renderer/internals.ts'
import { type Moment, momentOf, type NodeFrame, nodeFrameOf } from './nodes.ts'

/** The time in three's node frame. */
export class NodeTime implements ShaderTime {
  /** That of the game's last render call, recorded or not. */
  readonly lastDrawn: Moment
  /** The time that replays show in place of their own. */
  shown: number | null = null
  readonly #renderer: NodeRenderer & { readonly frameAutoUpdate?: boolean }
  readonly #frame: NodeFrame
  /** The length of a tick that was stepped since the last frame, or 0. */
  #stepped = 0

  constructor(renderer: NodeRenderer) {
    this.#renderer = renderer
    this.#frame = nodeFrameOf(renderer)
    this.lastDrawn = momentOf(renderer)
  }

  get now(): number {
    return this.#frame.time
  }

  get drawn(): number {
    return this.lastDrawn.time
  }

  /** Call in each of the game's render calls. */
  noteDrawn(): void {
    const { lastDrawn } = this
    lastDrawn.frameId = this.#frame.frameId
    lastDrawn.time = this.#frame.time
    lastDrawn.deltaTime = this.#frame.deltaTime
  }

  restart(): void {
    Object.assign(this.#frame, { time: 0, deltaTime: 0, lastTime: undefined })
  }

  follow(rateNow: () => number | null): () => void {
    const frame = this.#frame
    return wrapMethod(frame, 'update', (update) => (givenDelta) => {
      const { time } = frame
      // A game that gives the delta has a clock of its own for it.
      const rate = givenDelta === undefined ? rateNow() : null
      update(givenDelta)
      if (rate !== null) {
        frame.time = time + rate * frame.deltaTime
        frame.deltaTime = rate * frame.deltaTime + this.#stepped
      }
      this.#stepped = 0
    })
  }

  beginTick(seconds: number): void {
    if (this.#renderer.frameAutoUpdate === false) return
    this.#stepped = seconds
    this.#frame.deltaTime = seconds
  }

  endTick(): void {
    this.#frame.time += this.#stepped
  }

  showing<Result>(seconds: number, work: () => Result): Result {
    const before = this.shown
    this.shown = seconds
    try {
      return work()
    } finally {
      this.shown = before
    }
  }
}
