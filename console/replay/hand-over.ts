import type { TapeStart } from './tape.ts'

/** How a replay is to be played. */
export interface PlayOptions {
  /** Stops after this many frames. By default it plays them all. */
  readonly upTo?: number | undefined
  /** How many of the last frames are drawn. By default all are. */
  readonly drawn?: number | undefined
  /** Stops after the first frame in which this expression holds. */
  readonly until?: string | undefined
  /** False for a file whose input was changed, so that its checks no longer apply. */
  readonly checked?: boolean | undefined
  /** Takes as long as the recording did, for a person to watch. */
  readonly paced?: boolean | undefined
}

/**
 * A replay on its way to a fresh page, as JSON in `sessionStorage`. The page takes it out as it starts, and plays it
 * before `hud.ready` resolves. The verb `replay` then gives the result.
 */
export interface HandOver {
  readonly start: TapeStart
  /** The text of the replay file. */
  readonly file: string
  readonly options: PlayOptions
}

export const HAND_OVER_KEY = 'wirehud.replay'
/** A page driver may give the page a function of this name, which resolves once the window has the size that it is given. */
export const RESIZE_BINDING = 'wirehudResize'
/** Once its verbs have loaded, a page has a function under this symbol that takes a file's text for `replay play`. */
export const TAKE_REPLAY = 'wirehud.takeReplay'
