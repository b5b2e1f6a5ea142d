// What the page and the dev server say to each other.
import type { RunningPlace, SourcePlace } from '../../../engine/debugger/plugin-link.ts'

/** The load hooks and `pageQuiet` have their own copies of this path, to leave its requests out. */
export const ENDPOINT = '/@wirehud/sources'

/** The body of a POST to `ENDPOINT`. */
export type Call =
  | { readonly method: 'list' }
  | { readonly method: 'read' | 'baseline'; readonly file: string }
  | { readonly method: 'save'; readonly file: string; readonly text: string; readonly hash: string }
  | { readonly method: 'locate'; readonly places: readonly RunningPlace[]; readonly loadedMs: number }
  | { readonly method: 'open'; readonly place: SourcePlace }

export interface Answer {
  readonly result?: unknown
  readonly error?: string
}

/** Events on Vite's socket. Any local client can listen there, so they carry no source text. */
export const CHANGED = 'wirehud:changed'
export const HELD_BACK = 'wirehud:held-back'
