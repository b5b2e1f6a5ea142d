// A recording of a page, as plain data. It holds all that came from outside the game, and a check of what came of it.

export interface WindowSize {
  readonly width: number
  readonly height: number
  readonly pixelRatio: number
}

/** What a page has to know before the game's first line. */
export interface TapeStart {
  readonly seed: number
  /** Where `Date.now` and `performance.now` begin. */
  readonly dateMs: number
  readonly startMs: number
  /** Whether the recording began only at `attach`, after the game's first lines had run. */
  readonly late: boolean
}

/** One input event, or a change of the pointer lock or a gamepad. Records of one `type` mostly have the same fields. */
export interface InputRecord {
  readonly type: string
  readonly [field: string]: string | number | boolean
}

export type Happening =
  | { readonly kind: 'input'; readonly input: InputRecord }
  | ({ readonly kind: 'size' } & WindowSize)
  /** A stage of a load was handed to the game. It was the `nth` of that name to be asked for in frame `asked`. */
  | { readonly kind: 'load'; readonly name: string; readonly asked: number; readonly nth: number }
  /** The overlay's clock was paused, resumed or scaled. */
  | { readonly kind: 'clock'; readonly paused: boolean; readonly speed: number }
  /** It was stepped by one tick. */
  | { readonly kind: 'tick' }
  /** One of the game's own verbs ran, or one of its variables was set. */
  | { readonly kind: 'line'; readonly line: string }
  /** Something that a replay cannot repeat. `source` is a word such as `socket`, `worker` or `edit`. */
  | { readonly kind: 'note'; readonly source: string; readonly text: string }

/** It came after `frame` whole frames, and after `turn` timers and callbacks of the next. */
export type TapeEvent = Happening & { readonly frame: number; readonly turn: number }

/** What `SceneCheck` has noted of each frame's scene. */
export interface SceneChecks {
  readonly words: Uint16Array
  /** The names of the objects that the words can point to, by their keys. */
  readonly names: Readonly<Record<string, string>>
}

export interface Tape extends TapeStart {
  /** The page's path and hash route, with no origin and no query. */
  readonly path: string
  /** At the start. */
  readonly size: WindowSize
  /** What else a game can depend on, such as the browser and a digest of `localStorage`. It explains a difference. */
  readonly setting: Readonly<Record<string, string>>
  /** The length of each frame in milliseconds: whole tenths in live play, and any number in a step. */
  readonly frames: readonly number[]
  /** In the order they happened. */
  readonly events: readonly TapeEvent[]
  readonly checks: SceneChecks
}

/** The reply data of `replay play` in a page. */
export interface TapeResult {
  /** Whether every frame that was played matched the file. */
  readonly ok: boolean
  /** The last frame that was played, or the first that differs. The first frame is 1. */
  readonly frame: number
  readonly frames: number
  /** An object that differs, or null. */
  readonly object: string | null
  /** The likeliest reason for the difference, or null. */
  readonly cause: string | null
  /** Whether `until` came to hold, if one was given. */
  readonly held?: boolean
  readonly text: string
}
