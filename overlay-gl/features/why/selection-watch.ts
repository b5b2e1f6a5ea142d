// Keeps the first reason for the inspector's selection. The panel only reads it, and the work is done between frames.
import type { Object3D } from 'three'
import type { Miss } from '../../../engine/devtools/misses.ts'
import { realDelay, realNow } from '../../../engine/time/real-time.ts'

/** The GPU is asked once the selection and its values have been left alone for this long. */
const QUIET_MS = 150
/** Unless the user acts, the next check waits this many times as long as the last took, and `MIN_REST_MS` at least. */
const REST = 25
const MIN_REST_MS = 1000

interface WatchNeeds {
  /** From the scene graph alone. It must be fast. */
  readonly quick: (object: Object3D) => Miss | null
  /** Whether the scene is small enough for `full` to go unnoticed. */
  readonly affordable: () => boolean
  readonly prepare: () => Promise<void>
  readonly full: (object: Object3D) => Miss | null
  /** Under `?golden`, a picture waits for the answer. */
  readonly waitFor: ((done: Promise<void>) => void) | null
  readonly answered: () => void
}

interface Answer {
  readonly reason: Miss | null
  /** The text of the quick reason at the time. When that changes, so has the object. */
  readonly quick: string | undefined
  readonly frame: number
}

export class SelectionWatch {
  readonly #needs: WatchNeeds
  #object: WeakRef<Object3D> | null = null
  #quick: Miss | null = null
  #answer: Answer | null = null
  #edited = false
  #changedMs = -Infinity
  #restUntilMs = -Infinity
  #frame = 0
  #asking = false
  #disposed = false

  constructor(needs: WatchNeeds) {
    this.#needs = needs
  }

  /** Call from the panel. `refresh` is set about twice a second, and after each change. */
  reasonFor(object: Object3D, refresh: boolean): Miss | null {
    const isNew = this.#object?.deref() !== object
    if (isNew) {
      this.#object = new WeakRef(object)
      this.#edited = true
    }
    if (isNew || refresh) {
      this.#quick = this.#needs.quick(object)
      if (isNew || this.#answer?.quick !== this.#quick?.text) this.#answer = null
      if (this.#isDue && !this.#asking) this.#ask()
    }
    return this.#answer ? this.#answer.reason : this.#quick
  }

  /** A command or a click may have changed anything. */
  changed(): void {
    this.#edited = true
    this.#changedMs = realNow()
  }

  frameEnded(): void {
    this.#frame++
  }

  dispose(): void {
    this.#disposed = true
  }

  /** With no reason to show, nothing on the panel can go stale, so a healthy object is asked about only once. */
  get #isDue(): boolean {
    const answer = this.#answer
    if (this.#edited) return true
    if (realNow() < this.#restUntilMs) return false
    return !answer || (answer.reason !== null && this.#frame > answer.frame)
  }

  #ask(): void {
    if (!this.#needs.affordable()) {
      this.#answer = null
      return
    }
    this.#asking = true
    const done = this.#answerLater().finally(() => {
      this.#asking = false
    })
    this.#needs.waitFor?.(done)
  }

  async #quiet(): Promise<void> {
    await realDelay(QUIET_MS)
    while (realNow() - this.#changedMs < QUIET_MS && !this.#disposed) {
      // The changes go on, as in a drag, so the last answer may no longer hold.
      this.#answer = null
      await realDelay(QUIET_MS)
    }
  }

  async #answerLater(): Promise<void> {
    const { prepare, full, quick, waitFor, answered } = this.#needs
    if (!waitFor) await this.#quiet()
    const startMs = await prepare().then(realNow, realNow)
    const object = this.#object?.deref()
    if (!object || this.#disposed) return
    const before = this.#answer ? this.#answer.reason : this.#quick
    this.#quick = quick(object)
    let reason = this.#quick
    try {
      reason = full(object)
    } catch {
      // A callback of the game's has thrown in the replay. The verb reports that, and the panel keeps the quick reason.
    }
    const restMs = waitFor ? Infinity : Math.max(MIN_REST_MS, REST * (realNow() - startMs))
    this.#answer = { reason, quick: this.#quick?.text, frame: this.#frame }
    this.#restUntilMs = realNow() + restMs
    this.#edited = false
    if (reason?.text !== before?.text) answered()
  }
}
