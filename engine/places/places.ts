// Links from what the game did to where it is written. They need the Vite plugin.
import { pluginLink, type SourcePlace, type Sources } from '../debugger/plugin-link.ts'
import { PlaceCache } from './place-cache.ts'
import { framesOf, isGameCode, type RunningFrame } from './stack-frames.ts'

/** The start of a function is enough to tell it from others. */
const MAX_CODE_LENGTH = 2000

/** A call in the game's own code. Its place is null if its line has changed since. */
export interface PlacedFrame {
  readonly name: string
  readonly place: SourcePlace | null
}

export const placeText = ({ file, line }: Pick<SourcePlace, 'file' | 'line'>): string => `${file}:${line}`

export const frameText = ({ name, place }: PlacedFrame): string =>
  `at ${name || 'an unnamed function'} (${place ? placeText(place) : 'line unknown'})`

/** Each read gives null until the server has answered: see `PlaceCache`. */
export class Places extends PlaceCache {
  readonly #origin: string
  readonly #frames = new WeakMap<object, RunningFrame[]>()

  /** `origin` is the dev server's. */
  constructor(sources: Pick<Sources, 'locate' | 'onChange'>, origin: string) {
    super(sources)
    this.#origin = origin
  }

  isGameCode(url: string): boolean {
    return isGameCode(url, this.#origin)
  }

  /** A trace is an Error, an `error` event, or any object with a `stack`. It is parsed once. */
  framesOf(trace: object | undefined): RunningFrame[] {
    if (!trace) return []
    const frames = this.#frames.get(trace) ?? framesOf(trace)
    this.#frames.set(trace, frames)
    return frames
  }

  ofFrame(frame: RunningFrame | undefined): SourcePlace | null {
    if (!frame || !this.isGameCode(frame.url)) return null
    return this.get({ url: frame.url, line: frame.line, column: frame.column })
  }

  /** The innermost call in the game's own code. */
  gameFrameOf(trace: object | undefined): RunningFrame | undefined {
    return this.framesOf(trace).find(({ url }) => this.isGameCode(url))
  }

  ofTrace(trace: object | undefined): SourcePlace | null {
    return this.ofFrame(this.gameFrameOf(trace))
  }

  /** The game's own calls, the innermost first. */
  stackOf(trace: object): PlacedFrame[] {
    const own = this.framesOf(trace).filter(({ url }) => this.isGameCode(url))
    return own.map((frame) => ({ name: frame.name, place: this.ofFrame(frame) }))
  }

  /** Where a function is written, by what its `toString` gives. */
  ofCode(code: string | undefined): SourcePlace | null {
    return code && !code.endsWith('[native code] }') ? this.get({ code: code.slice(0, MAX_CODE_LENGTH) }) : null
  }
}

let shared: Places | null = null

/** Null without the plugin. */
export function pagePlaces(): Places | null {
  const link = pluginLink()
  if (link) shared ??= new Places(link.sources, location.origin)
  return shared
}

/** What `read` returns, once the server has answered for the places that it reads. */
export function withPlaces<T>(read: () => T): T | Promise<T> {
  const places = pagePlaces()
  return places ? places.answered(read) : read()
}
