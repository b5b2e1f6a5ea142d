import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { real } from '../../engine/time/real-time.ts'
import { PageTime } from '../page-time/page-time.ts'
import type { Dozer } from './dozer.ts'

/** With nothing to do for this many browser frames, the heartbeat stops, so an idle page can sleep. */
const STOP_AFTER_BEATS = 60

/**
 * A beat at the head of each browser frame. It shows when the game's callback began, which no render call can, and
 * whether the game sat frames out. It rides on the page's own animation frames, and asks for one only when the page has not.
 */
export class Heartbeat {
  /** Browser frames since `gameDrew`. Infinity if the count was broken off, by a stop or a hidden tab. */
  beats = Infinity
  /** While set, it runs the page's callbacks, and there are no beats. `wake` ends that. */
  dozer: Dozer | null = null
  readonly #onBeat: (stamp: unknown) => boolean
  // Where the page's time is taken over, `window` has its frames, which stop in a pause.
  readonly #requestFrame = PageTime.current
    ? real.requestAnimationFrame.bind(real)
    : window.requestAnimationFrame.bind(window)
  readonly #cancelFrame = PageTime.current
    ? real.cancelAnimationFrame.bind(real)
    : window.cancelAnimationFrame.bind(window)
  readonly #undo: (() => void)[]
  #request = 0
  #quietBeats = 0
  /** The frames of the last beat, and of the last one that came from a callback of the page's. */
  #beatStamp: unknown = null
  #rideStamp: unknown = null
  #riding = false
  /** Whether the page has asked for a frame since the last beat. */
  #pageAsked = false

  /** `onBeat` returns whether it needs more beats. */
  constructor(onBeat: (stamp: unknown) => boolean) {
    this.#onBeat = onBeat
    let last: FrameRequestCallback | null = null
    let wrapper: FrameRequestCallback
    this.#undo = [
      wrapMethod(window, 'requestAnimationFrame', (request) => (callback) => {
        if (typeof callback !== 'function') return request(callback)
        // A loop passes the same function each time, so that nothing is allocated.
        if (callback !== last) wrapper = this.#ridden((last = callback))
        this.#pageAsked = true
        return request(wrapper)
      }),
      wrapMethod(window, 'cancelAnimationFrame', (cancel) => (id) => {
        cancel(id)
        this.#pageAsked = false
        if (this.beats < STOP_AFTER_BEATS) this.wake()
      }),
    ]
    document.addEventListener('visibilitychange', this.#breakOff)
    this.wake()
  }

  /** The same value throughout one browser frame. */
  get stamp(): unknown {
    return this.#riding ? this.#rideStamp : document.timeline.currentTime
  }

  /** Whether the page's own loop gives the beats, and is going on. */
  get ridden(): boolean {
    return this.#request === 0 && this.#pageAsked
  }

  wake(): void {
    this.#endDoze()
    this.#quietBeats = 0
    this.#request ||= this.#requestFrame(this.#ownFrame)
  }

  gameDrew(stamp: unknown): void {
    this.beats = 0
    if (stamp !== this.#rideStamp || !this.#pageAsked) this.wake()
  }

  dispose(): void {
    document.removeEventListener('visibilitychange', this.#breakOff)
    for (const undo of this.#undo) undo()
    this.#cancelFrame(this.#request)
    // A request id that is never 0 keeps `wake` from starting again.
    this.#request = -1
  }

  #ridden(callback: FrameRequestCallback): FrameRequestCallback {
    return (time) => {
      if (this.#request < 0) return callback(time)
      if (this.dozer) {
        this.#pageAsked = false
        this.dozer.run(callback, time)
        return this.#pageAsked ? undefined : this.wake()
      }
      this.#beat((this.#rideStamp = document.timeline.currentTime))
      this.#riding = true
      try {
        callback(time)
      } finally {
        this.#riding = false
        if (!this.#pageAsked && this.beats < STOP_AFTER_BEATS) this.wake()
      }
    }
  }

  #beat(stamp: unknown): void {
    if (stamp === this.#beatStamp) return
    this.#beatStamp = stamp
    this.#pageAsked = false
    this.beats++
    if (this.#onBeat(stamp)) this.wake()
  }

  readonly #breakOff = (): void => {
    this.beats = Infinity
    this.#endDoze()
  }

  #endDoze(): void {
    const { dozer } = this
    this.dozer = null
    dozer?.events.ended()
  }

  readonly #ownFrame = (): void => {
    const stamp = document.timeline.currentTime
    const running = ++this.#quietBeats < STOP_AFTER_BEATS
    const ridden = this.#rideStamp === stamp ? this.#pageAsked : this.#rideStamp === this.#beatStamp && this.#pageAsked
    this.#request = running ? this.#requestFrame(this.#ownFrame) : 0
    this.#beat(stamp)
    if (this.#request === 0 && !ridden) this.beats = Infinity
  }
}
