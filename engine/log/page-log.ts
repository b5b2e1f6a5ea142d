import { captureConsole } from './console-capture.ts'
import { type LogLevel, type LogLine, LogRing } from './log-ring.ts'

/** The one log of a page or a process, which the overlay and the devtools store both read. */
class PageLog {
  readonly ring = new LogRing()
  /** Simulated seconds, from the game or else from the first overlay. */
  gameSeconds: (() => number) | null = null
  overlaySeconds: (() => number) | null = null
  readonly listeners = new Set<(line: LogLine) => void>()
  #captures = 0
  #deaf = false
  #release = (): void => {}

  /** Wraps the console until every caller has undone it. */
  capture(): () => void {
    if (this.#captures++ === 0)
      this.#release = captureConsole((level, text, source) => this.#deaf || this.add(level, text, source))
    let undone = false
    return () => {
      if (!undone && --this.#captures === 0) this.#release()
      undone = true
    }
  }

  /** Runs console calls for a line that was added by hand. */
  unheard(work: () => void): void {
    this.#deaf = true
    try {
      work()
    } finally {
      this.#deaf = false
    }
  }

  add(level: LogLevel, text: string, source: string): void {
    const seconds = (this.gameSeconds ?? this.overlaySeconds)?.() ?? 0
    this.ring.add(level, text, source, seconds)
    for (const listener of this.listeners) listener({ level, text, source, seconds, count: 1 })
  }
}

export const pageLog = /* @__PURE__ */ new PageLog()
