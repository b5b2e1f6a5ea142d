import type { OutputLine, Scrollback } from '../../../console/scrollback.ts'
import type { SourcePlace, Sources } from '../../../engine/debugger/plugin-link.ts'

/** A whole word, so that the end of an address in a raw stack trace, which has a compiled line, is none. */
const PLACE = /(?<![^\s(])([^\s():]+):([1-9]\d{0,6})(?::([1-9]\d{0,6}))?(?!\w)/g

interface PrintedPlace {
  /** Offsets in the line's text. */
  readonly start: number
  readonly end: number
  readonly place: SourcePlace
}

function findPlaces(text: string): PrintedPlace[] {
  return [...text.matchAll(PLACE)].map(({ 0: whole, 1: file, 2: line, 3: column = 1, index }) => ({
    start: index,
    end: index + whole.length,
    place: { file, line: Number(line), column: Number(column) },
  }))
}

/** Finds `file:line` in what the console has printed, for the project's files that have not changed since. */
export class PrintedPlaces {
  readonly #scrollback: Scrollback
  readonly #sources: Pick<Sources, 'list'>
  readonly #listed: () => void
  readonly #found = new WeakMap<OutputLine, PrintedPlace[]>()
  #files: ReadonlySet<string> = new Set()
  #asked = false

  /** `listed` is called when the project's files have become known. */
  constructor(scrollback: Scrollback, sources: Pick<Sources, 'list'>, listed: () => void) {
    this.#scrollback = scrollback
    this.#sources = sources
    this.#listed = listed
  }

  in(line: OutputLine): PrintedPlace[] {
    const found = this.#candidates(line)
    if (found.length > 0 && !this.#asked) void this.#list()
    return found.filter(({ place }) => this.#files.has(place.file))
  }

  fileChanged(file: string): void {
    if (!this.#files.has(file)) this.#asked = false
    for (const line of this.#scrollback.lines) {
      const others = this.#candidates(line).filter(({ place }) => place.file !== file)
      this.#found.set(line, others)
    }
  }

  #candidates(line: OutputLine): PrintedPlace[] {
    const found = this.#found.get(line) ?? (line.kind === 'input' ? [] : findPlaces(line.text))
    this.#found.set(line, found)
    return found
  }

  async #list(): Promise<void> {
    this.#asked = true
    this.#files = new Set(await this.#sources.list().catch(() => []))
    this.#listed()
  }
}
