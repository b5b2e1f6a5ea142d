import { CallbackTimer } from '../../engine/profiling/slow-callbacks.ts'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { realTimers } from '../../engine/time/real-time.ts'
import type { HitchWatch } from './hitch-watch.ts'

/** With nothing to do for this many animation frames, the heartbeat stops, so an idle page can sleep. */
const STOP_AFTER_BEATS = 60

/**
 * A beat at the start of each animation frame. It shows when the game's callback began, which no render call can, and
 * whether the game skipped frames. It wraps the page's own callbacks, and requests a frame only when the page has not.
 */
export class Heartbeat {
  /** Animation frames since `gameDrew`. Infinity if the count was broken off, by a stop or a hidden tab. */
  beats = Infinity
  readonly #onBeat: (stamp: unknown) => boolean
  readonly #isIdleLoop: (request: number) => boolean
  // Taken before this class wraps the page's functions.
  readonly #requestFrame = realTimers().requestAnimationFrame.bind(realTimers())
  readonly #cancelFrame = realTimers().cancelAnimationFrame.bind(realTimers())
  readonly #undos: (() => void)[]
  /** While it is set, it runs the page's callbacks, and there are no beats. */
  #hitchWatch: HitchWatch | null = null
  /** The id of our own request for a frame, or 0. */
  #request = 0
  #quietBeats = 0
  /** The animation frames of the last beat, and of the page's last callback. */
  #beatStamp: unknown = null
  #pageStamp: unknown = null
  #inPageCallback = false
  /** The id of the page's latest request for a frame since the last beat, or 0. */
  #pageAsked = 0
  #disposed = false

  /** `onBeat` returns whether it needs more beats. `isIdleLoop` knows the requests of a renderer's own empty loop. */
  constructor(onBeat: (stamp: unknown) => boolean, isIdleLoop: (request: number) => boolean) {
    this.#onBeat = onBeat
    this.#isIdleLoop = isIdleLoop
    const timer = new CallbackTimer('animation frame')
    let last: FrameRequestCallback | null = null
    let wrapper: FrameRequestCallback
    let latest = { request: 0 }
    this.#undos = [
      wrapMethod(window, 'requestAnimationFrame', (request) => (callback) => {
        if (typeof callback !== 'function') return request(callback)
        // A loop passes the same function each time, and then nothing is allocated.
        if (callback !== last) {
          last = callback
          const noted = timer.timed(callback)
          const own = { request: 0 }
          latest = own
          wrapper = (time) => this.#runPageCallback(noted, time, own.request)
        }
        latest.request = request(wrapper)
        this.#pageAsked = latest.request
        return latest.request
      }),
      wrapMethod(window, 'cancelAnimationFrame', (cancel) => (id) => {
        cancel(id)
        this.#loopEnded()
      }),
    ]
    document.addEventListener('visibilitychange', this.#breakOff)
    this.wake()
  }

  /** The same value throughout one animation frame. */
  get stamp(): unknown {
    return this.#inPageCallback ? this.#pageStamp : document.timeline.currentTime
  }

  get asleep(): boolean {
    return this.#hitchWatch !== null
  }

  /** Stops the beats until `wake`. Returns false, and goes on, unless the page has a running loop of its own. */
  sleep(hitchWatch: HitchWatch): boolean {
    if (this.#request !== 0 || !this.#pageAsked) return false
    this.#hitchWatch = hitchWatch
    return true
  }

  wake(): void {
    this.#hitchWatch = null
    this.#quietBeats = 0
    if (this.#request === 0 && !this.#disposed) this.#request = this.#requestFrame(this.#ownFrame)
  }

  gameDrew(stamp: unknown): void {
    this.beats = 0
    if (stamp !== this.#pageStamp || !this.#pageAsked) this.wake()
  }

  dispose(): void {
    this.#disposed = true
    document.removeEventListener('visibilitychange', this.#breakOff)
    for (const undo of this.#undos) undo()
    this.#cancelFrame(this.#request)
  }

  #loopEnded(): void {
    this.#pageAsked = 0
    if (this.beats < STOP_AFTER_BEATS) this.wake()
  }

  /** It is no part of the game's frame, and what it requests does not make the page one that loops. */
  #runIdleLoop(callback: FrameRequestCallback, time: number, request: number): void {
    if (request === this.#pageAsked) this.#loopEnded()
    const asked = this.#pageAsked
    callback(time)
    this.#pageAsked = asked
  }

  #runPageCallback(callback: FrameRequestCallback, time: number, request: number): void {
    if (this.#disposed) return callback(time)
    if (this.#isIdleLoop(request)) return this.#runIdleLoop(callback, time, request)
    if (this.#hitchWatch) {
      this.#pageAsked = 0
      this.#hitchWatch.run(callback, time)
      if (!this.#pageAsked) this.wake()
      return
    }
    this.#pageStamp = document.timeline.currentTime
    this.#beat(this.#pageStamp)
    this.#inPageCallback = true
    try {
      callback(time)
    } finally {
      this.#inPageCallback = false
      if (!this.#pageAsked && this.beats < STOP_AFTER_BEATS) this.wake()
    }
  }

  #beat(stamp: unknown): void {
    if (stamp === this.#beatStamp) return
    this.#beatStamp = stamp
    this.#pageAsked = 0
    this.beats++
    if (this.#onBeat(stamp)) this.wake()
  }

  readonly #breakOff = (): void => {
    this.beats = Infinity
    this.#hitchWatch = null
  }

  readonly #ownFrame = (): void => {
    const stamp = document.timeline.currentTime
    const pageLoops = this.#pageAsked && (this.#pageStamp === stamp || this.#pageStamp === this.#beatStamp)
    this.#quietBeats++
    this.#request = this.#quietBeats < STOP_AFTER_BEATS ? this.#requestFrame(this.#ownFrame) : 0
    this.#beat(stamp)
    if (this.#request === 0 && !pageLoops) this.beats = Infinity
  }
}
