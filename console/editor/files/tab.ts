import type { Text } from '@codemirror/state'
import { errorText } from '../../../engine/base/text.ts'
import type { SourceFile, Sources } from '../../../engine/debugger/plugin-link.ts'
import { Comparison, linesOf } from '../text/line-diff.ts'
import { fileText } from '../text/line-endings.ts'
import { Syntax } from '../text/syntax.ts'
import { TextBuffer } from '../text/text-buffer.ts'
import { Viewport } from './viewport.ts'

/** A file is compared with the text on disk, in git and in the running game, and at a stop perhaps with an older one. */
const KEPT_COMPARISONS = 4

/** One open file: its text as it is edited, and as it is on disk and in git. */
export class Tab {
  readonly path: string
  readonly buffer: TextBuffer
  readonly syntax: Syntax
  readonly viewport = new Viewport()
  /** As it was last read or saved. */
  disk: SourceFile
  /** The hash of the text that the edits started from. */
  baseHash: string
  /** The text in git's index. */
  baseline: string | null = null
  /** Why the file could not be read again, or ''. */
  problem = ''
  readonly #sources: Sources
  readonly #comparisons = new Map<string, { doc: Text; comparison: Comparison }>()
  /** Reads and saves take turns, so that an old answer never follows a newer one. */
  #queue: Promise<unknown> = Promise.resolve()

  constructor(sources: Sources, path: string, disk: SourceFile, text = disk.text) {
    this.#sources = sources
    this.path = path
    this.disk = disk
    this.baseHash = disk.hash
    this.syntax = new Syntax(path)
    this.buffer = new TextBuffer(text, (changes) => this.syntax.changed(changes))
  }

  get dirty(): boolean {
    return this.comparedWith(this.disk.text).hunks.length > 0
  }

  /** The file has changed on disk under unsaved edits. */
  get conflict(): boolean {
    return this.baseHash !== this.disk.hash && this.dirty
  }

  /** How the buffer differs from another text of this file. It is worked out once for each edit. */
  comparedWith(text: string): Comparison {
    const { doc } = this.buffer
    const kept = this.#comparisons.get(text)
    if (kept?.doc === doc) return kept.comparison
    if (!kept && this.#comparisons.size === KEPT_COMPARISONS) this.#comparisons.clear()
    const comparison = new Comparison(kept?.comparison.oldLines ?? linesOf(text), doc)
    this.#comparisons.set(text, { doc, comparison })
    return comparison
  }

  /** Reads the file again. A tab with no unsaved edits follows it. Never rejects. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      try {
        this.#receive(await this.#sources.read(this.path))
        this.problem = ''
      } catch (error) {
        this.problem = errorText(error)
      }
    })
  }

  /** Never rejects: a file that git cannot give has no markers. */
  async readBaseline(): Promise<void> {
    this.baseline = await this.#sources.baseline(this.path).catch(() => null)
  }

  /** Returns false, and writes nothing, if the file has changed on disk. */
  save(): Promise<boolean> {
    const { doc } = this.buffer
    return this.#inTurn(async () => {
      // The line endings come from the text on disk, which may not be known.
      if (this.problem) this.#receive(await this.#sources.read(this.path))
      const { saved, file } = await this.#sources.save(this.path, fileText(doc, this.disk.text), this.baseHash)
      this.problem = ''
      if (saved) {
        this.disk = file
        this.baseHash = file.hash
      } else this.#receive(file)
      return saved
    })
  }

  /** Settles a conflict: the next save replaces the text that is on disk now, and no later one. */
  keepEdits(): void {
    this.baseHash = this.disk.hash
  }

  /** Takes the text on disk, as one undo step. */
  dropEdits(): void {
    this.buffer.setText(this.disk.text)
    this.baseHash = this.disk.hash
  }

  #receive(file: SourceFile): void {
    const wasClean = !this.dirty
    this.disk = file
    if (wasClean || !this.dirty) this.dropEdits()
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work)
    this.#queue = done.catch(() => {})
    return done
  }
}
