import { quote } from '../base/text.ts'
import { fileOf } from '../log/log-format.ts'
import { wrapMethod } from '../base/wrap-method.ts'

/** A three.js LoadingManager. */
export interface LoadSource {
  itemStart(url: string): void
  itemEnd(url: string): void
  itemError(url: string): void
}

/** What a game's streamer holds now. A figure that it leaves out is shown as a dash. */
export interface StreamerFigures {
  name?: string
  /** What `resident` and `budget` count. The default is `bytes`. */
  unit?: string
  resident?: number
  budget?: number
  /** Requests dropped because nothing could be evicted. */
  refused?: number
}

/** An object whose fields the game keeps current, or a function that returns one. */
export type Streamer = StreamerFigures | (() => StreamerFigures)

/** Removes one occurrence of `url`, and returns whether there was one. */
function take(urls: string[], url: string): boolean {
  const index = urls.indexOf(url)
  if (index >= 0) urls.splice(index, 1)
  return index >= 0
}

/** Loads and streamers. Loads are counted from when their manager was handed over. */
export class Streaming {
  streamers: readonly { source: Streamer }[] = []
  pending = 0
  done = 0
  failed = 0
  lastFailed = ''
  readonly #managers = new Map<LoadSource, { users: number; unwatch(): void }>()
  readonly #onChange: () => void

  constructor(onChange: () => void) {
    this.#onChange = onChange
  }

  addStreamer(source: Streamer): () => void {
    if (!source || (typeof source !== 'object' && typeof source !== 'function')) {
      throw new TypeError(
        `hud.streamer takes { resident, budget, refused }, or a function that returns it, got ${quote(source)}`,
      )
    }
    const entry = { source }
    this.streamers = [...this.streamers, entry]
    return () => {
      this.streamers = this.streamers.filter((other) => other !== entry)
    }
  }

  addManager(manager: LoadSource): () => void {
    if (typeof manager?.itemStart !== 'function') {
      throw new TypeError(`hud.loading takes a three.js LoadingManager, got ${quote(manager)}`)
    }
    const watched = this.#managers.get(manager) ?? { users: 0, unwatch: this.#watch(manager) }
    this.#managers.set(manager, watched)
    watched.users++
    return () => {
      watched.users--
      if (watched.users === 0 && this.#managers.delete(manager)) watched.unwatch()
    }
  }

  /** The manager's `on…` callbacks belong to the game, so this wraps its `item…` methods instead. */
  #watch(manager: LoadSource): () => void {
    const started: string[] = []
    const failing: string[] = []

    const notes = {
      itemStart: (url: string): void => {
        started.push(url)
        this.pending++
      },
      // A loader reports an error first, and then the end.
      itemError: (url: string): void => {
        failing.push(url)
        this.failed++
        this.lastFailed = fileOf(String(url))
      },
      itemEnd: (url: string): void => {
        if (take(started, url)) this.pending--
        if (!take(failing, url)) this.done++
      },
    }
    const undos = (['itemStart', 'itemError', 'itemEnd'] as const).map((method) =>
      wrapMethod(manager, method, (original) => (url) => {
        notes[method](url)
        this.#onChange()
        original(url)
      }),
    )
    return () => {
      this.pending -= started.length
      for (const undo of undos) undo()
    }
  }
}
