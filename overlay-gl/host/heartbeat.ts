import type { WebGLRenderer } from 'three'
import { wrapMethod } from '../../engine/diagnostics/wrap-method.ts'

/** With nothing to do for this many browser frames, the heartbeat stops, so an idle page can sleep. */
const STOP_AFTER_BEATS = 60
const MAX_OVERTAKES = 3

/** The same value throughout one browser frame. */
export const frameStamp = (): unknown => document.timeline.currentTime

/**
 * A callback at the head of each browser frame. It shows when the game's callback began, which no render call can,
 * and whether the game sat frames out.
 */
export class Heartbeat {
  /** Browser frames since `gameDrew`. Infinity if the count was broken off, by a stop or a hidden tab. */
  beats = Infinity
  readonly #onBeat: (stamp: unknown) => boolean
  readonly #unwrapLoop: () => void
  #request = 0
  #quietBeats = 0
  #gameStamp: unknown = null
  /** The frames of the last beat, and of the last one that came from the game's own loop. */
  #beatStamp: unknown = null
  #rideStamp: unknown = null
  #overtakes = 0
  #stopOvertaking: (() => void) | null = null

  /** `onBeat` returns whether it needs more beats. */
  constructor(renderer: WebGLRenderer, onBeat: (stamp: unknown) => boolean) {
    this.#onBeat = onBeat
    this.#unwrapLoop = wrapMethod(renderer, 'setAnimationLoop', (setLoop) => (loop) => {
      if (!loop) {
        this.#rideStamp = null
        this.wake()
      }
      setLoop(
        loop &&
          ((time, frame) => {
            this.#ride()
            loop(time, frame)
          }),
      )
    })
    document.addEventListener('visibilitychange', this.#breakOff)
    this.wake()
  }

  wake(): void {
    this.#quietBeats = 0
    this.#request ||= requestAnimationFrame(this.#beat)
  }

  gameDrew(stamp: unknown): void {
    this.beats = 0
    this.#gameStamp = stamp
    if (stamp !== this.#rideStamp) this.wake()
  }

  /** Takes the beat from the head of a `setAnimationLoop` callback, which saves the browser a callback of ours. */
  #ride(): void {
    if (this.#request < 0) return
    const stamp = (this.#rideStamp = frameStamp())
    this.#stopOvertaking?.()
    if (stamp === this.#beatStamp) return
    this.#beatStamp = stamp
    this.beats++
    this.#onBeat(stamp)
  }

  dispose(): void {
    document.removeEventListener('visibilitychange', this.#breakOff)
    this.#unwrapLoop()
    this.#stopOvertaking?.()
    cancelAnimationFrame(this.#request)
    // A request id that is never 0 keeps `wake` from starting again.
    this.#request = -1
  }

  readonly #breakOff = (): void => {
    this.beats = Infinity
  }

  readonly #beat = (): void => {
    this.#stopOvertaking?.()
    const stamp = frameStamp()
    const running = ++this.#quietBeats < STOP_AFTER_BEATS
    const ridden = this.#rideStamp === this.#beatStamp && this.#rideStamp !== null
    this.#request = running ? requestAnimationFrame(this.#beat) : 0
    if (stamp === this.#beatStamp) return
    this.#beatStamp = stamp
    this.beats = running || ridden ? this.beats + 1 : Infinity
    if (!running) this.#overtakes = 0
    else if (this.#gameStamp === stamp && this.#overtakes++ < MAX_OVERTAKES) this.#overtake()
    if (this.#onBeat(stamp)) this.wake()
  }

  /**
   * Callbacks run in the order they were requested, so a loop that started first stays ahead for good. To pass it, the
   * first request of the next frame is intercepted, once, and ours is placed before it.
   */
  #overtake(): void {
    const unwrap = wrapMethod(window, 'requestAnimationFrame', (request) => (callback) => {
      if (frameStamp() === this.#gameStamp) return request(callback)
      this.#stopOvertaking?.()
      cancelAnimationFrame(this.#request)
      this.#request = request(this.#beat)
      return request(callback)
    })
    this.#stopOvertaking = () => {
      unwrap()
      this.#stopOvertaking = null
    }
  }
}
