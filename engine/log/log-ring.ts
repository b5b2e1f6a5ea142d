export const LOG_LEVELS = ['debug', 'log', 'info', 'warn', 'error'] as const
export type LogLevel = (typeof LOG_LEVELS)[number]
export const MAX_LOG_LINES = 200
/** The source of a line that came too fast for its file to be looked up. */
export const FLOOD_SOURCE = '(flood)'

export interface LogLine {
  readonly level: LogLevel
  readonly text: string
  /** The file that logged it, '' where the browser does not say, or `(flood)`. In a flood, that of its first repeat. */
  readonly source: string
  /** Simulated seconds at its latest repeat. */
  seconds: number
  /** How many times in a row it came. */
  count: number
}

/** What tells where a line came from. It is kept only with the Vite plugin. */
export interface LogOrigin {
  /** The Error that was thrown or logged. */
  readonly error?: Error | undefined
  /** The stack trace of the call that logged, or the event of an uncaught error. */
  readonly trace?: Error | ErrorEvent | undefined
}

/** The last lines of the page's console. */
export class LogRing {
  /** Oldest first. */
  readonly lines: LogLine[] = []
  /** Of each line's latest repeat that was not in a flood, whose traces are short. */
  readonly origins = new WeakMap<LogLine, LogOrigin>()
  /** Lines that were pushed out. */
  dropped = 0
  /** Goes up with every change to what `shown` returns. */
  revision = 0
  #level: LogLevel = 'debug'
  #text = ''

  get filter(): { level: LogLevel; text: string } {
    return { level: this.#level, text: this.#text }
  }

  add(level: LogLevel, text: string, source: string, seconds: number, origin?: LogOrigin): void {
    const last = this.lines.at(-1)
    this.revision++
    const mixed = last?.source === FLOOD_SOURCE || source === FLOOD_SOURCE
    if (last?.text === text && last.level === level && (mixed || last.source === source)) {
      last.count++
      last.seconds = seconds
      if (source === FLOOD_SOURCE) return
    } else this.lines.push({ level, text, source, seconds, count: 1 })
    if (origin) this.origins.set(this.lines.at(-1)!, origin)
    if (this.lines.length > MAX_LOG_LINES) {
      this.lines.shift()
      this.dropped++
    }
  }

  /** Shows only lines of `level` or above whose text or source holds `text`, in any letter case. */
  setFilter({ level = this.#level, text = this.#text }: { level?: LogLevel; text?: string }): void {
    this.#level = level
    this.#text = text
    this.revision++
  }

  shown(): LogLine[] {
    const least = LOG_LEVELS.indexOf(this.#level)
    const wanted = this.#text.toLowerCase()
    return this.lines.filter(
      ({ level, text, source }) =>
        LOG_LEVELS.indexOf(level) >= least && (!wanted || `${source} ${text}`.toLowerCase().includes(wanted)),
    )
  }

  clear(): void {
    this.lines.length = 0
    this.dropped = 0
    this.revision++
  }
}
