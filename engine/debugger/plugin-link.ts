// What the Vite plugin leaves in the page. The overlay finds it here, whichever copy of wirehud it is.
import type { LineDebugger } from './line-debugger.ts'

export const PLUGIN: unique symbol = /* @__PURE__ */ Symbol.for('wirehud.plugin')

/** `file` is a path from the project's root. Lines and columns count from 1. */
export interface SourcePlace {
  readonly file: string
  readonly line: number
  readonly column: number
}

/** A place in the code that the browser runs: from a stack, by its offset in the script, or by a function's text. */
export type RunningPlace =
  | { readonly url: string; readonly line: number; readonly column: number }
  | { readonly url: string; readonly offset: number }
  | { readonly code: string }

/** Why a file does not compile. */
export interface Diagnostic {
  readonly line: number
  readonly column: number
  readonly message: string
}

export interface SourceFile {
  /** As it is on disk, with its own line endings. */
  readonly text: string
  readonly hash: string
  readonly diagnostic: Diagnostic | null
}

export type SaveResult =
  | { readonly saved: true; readonly file: SourceFile }
  /** The file has changed on disk since it was read, and nothing was written. */
  | { readonly saved: false; readonly file: SourceFile }

/** The project's source files, through the dev server. Each call rejects with a clear error for what it refuses. */
export interface Sources {
  /** Whether the plugin has `edit: true`. */
  readonly writable: boolean
  list(): Promise<string[]>
  read(file: string): Promise<SourceFile>
  /** `hash` is that of the text which the edit started from. A text that does not compile is saved, and not run. */
  save(file: string, text: string, hash: string): Promise<SaveResult>
  /** The text in git's index, or null outside a repository, for an untracked file, and without git. */
  baseline(file: string): Promise<string | null>
  /** Where each place was written, or null where that is not in the project's own files. */
  locate(places: readonly RunningPlace[]): Promise<(SourcePlace | null)[]>
  /** Opens the user's own editor. */
  openOutside(place: SourcePlace): Promise<void>
  /** Hears of each file that changes on disk, by a save or otherwise. Returns the undo. */
  onChange(listener: (file: string) => void): () => void
}

export interface PluginLink {
  /** The plugin's options that are `attach`'s. */
  readonly options: object
  readonly sources: Sources
  /** Null without `debug: true`. */
  readonly debugger: LineDebugger | null
}

export const pluginLink = (): PluginLink | undefined => (globalThis as { [PLUGIN]?: PluginLink })[PLUGIN]
