import { CallbackTimer } from '../../engine/profiling/slow-callbacks.ts'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { real, realNow } from '../../engine/time/real-time.ts'
import type { VirtualClock } from './virtual-clock.ts'

interface Request {
  /** The id that the page was given. */
  id: number
  readonly callback: FrameRequestCallback
  /** The id of the browser's request that will run it, or 0 while frames are held. */
  handle: number
  /** The browser's latest frame when that request was made. */
  after: number
}

export const noRequest = (): number | undefined => undefined

/** The page's animation frames. While time runs, each is a frame of the browser's own. */
export class HeldFrames {
  /** How many frames the page has requested. */
  requests = 0
  /** The timestamp of the latest callback. */
  lastMs = realNow()
  /** The id of a request that the renderer has made for itself alone. */
  idleRequest = noRequest
  readonly #clock: VirtualClock
  readonly #waiting = new Map<number, Request>()
  #held = false
  #stamp = 0

  constructor(clock: VirtualClock) {
    this.#clock = clock
  }

  get pending(): boolean {
    return this.#waiting.size > 0
  }

  /** Whether the game itself waits for a frame. */
  get loops(): boolean {
    return this.#waiting.size > Number(this.#waiting.has(this.idleRequest()!))
  }

  install(): (() => void)[] {
    const timer = new CallbackTimer('animation frame')
    return [
      wrapMethod(window, 'requestAnimationFrame', (request) => (callback) => {
        return typeof callback === 'function' ? this.#add(timer.timed(callback)) : request(callback)
      }),
      wrapMethod(window, 'cancelAnimationFrame', (cancel) => (id) => {
        cancel(this.#waiting.get(Number(id))?.handle ?? id)
        this.#waiting.delete(Number(id))
      }),
    ]
  }

  /** With `finish`, the other callbacks of a frame that is under way still run. */
  hold(held: boolean, finish = false): void {
    if (held === this.#held) return
    this.#held = held
    for (const request of this.#waiting.values()) {
      if (request.handle === 0) this.#arm(request)
      else if (held && (!finish || request.after === this.#stamp)) this.#disarm(request)
    }
  }

  /** Runs one frame by hand. `between` is awaited after each callback, as the browser runs microtasks there. */
  async run(ms: number, between: () => Promise<void>, before?: () => void): Promise<void> {
    this.lastMs = ms
    for (const { id, callback } of Array.from(this.#waiting.values())) {
      if (!this.#held) return
      if (!this.#waiting.delete(id)) continue
      before?.()
      try {
        callback(ms)
      } catch (error) {
        reportError(error)
      }
      await between()
    }
  }

  #add(callback: FrameRequestCallback): number {
    const request = { id: 0, callback, handle: 0, after: 0 }
    // The id comes from the browser also while frames are held, so it can never clash with one of the browser's.
    this.#arm(request)
    request.id = request.handle
    if (this.#held) this.#disarm(request)
    this.#waiting.set(request.id, request)
    this.requests++
    return request.id
  }

  #arm(request: Request): void {
    const { callback } = request
    request.after = this.#stamp
    request.handle = real.requestAnimationFrame((ms) => {
      this.#stamp = ms
      if (!this.#waiting.delete(request.id)) return
      this.lastMs = this.#clock.at(ms)
      callback(this.lastMs)
    })
  }

  #disarm(request: Request): void {
    real.cancelAnimationFrame(request.handle)
    request.handle = 0
  }
}
