import { captureConsole } from './console-capture.ts'
import { type LogLevel, type LogLine, type LogOrigin, LogRing } from './log-ring.ts'

/** The one log of a page or a process, which the overlay and the devtools store both read. */
class PageLog {
  readonly ring = new LogRing()
  /** Simulated seconds, from the game or else from the first overlay. */
  gameSeconds: (() => number) | null = null
  overlaySeconds: (() => number) | null = null
  readonly listeners = new Set<(line: LogLine) => void>()
  #captures = 0
  #ignoring = false
  #release = (): void => {}

  /** Wraps the console until every caller has undone it. */
  capture(): () => void {
    this.#captures++
    if (this.#captures === 1) {
      this.#release = captureConsole((level, text, source, origin) => {
        if (!this.#ignoring) this.add(level, text, source, origin)
      })
    }
    let undone = false
    return () => {
      if (undone) return
      undone = true
      this.#captures--
      if (this.#captures === 0) this.#release()
    }
  }

  /** Runs `work` without capturing its console calls. Use it to print a line that `add` has already logged. */
  unheard(work: () => void): void {
    this.#ignoring = true
    try {
      work()
    } finally {
      this.#ignoring = false
    }
  }

  add(level: LogLevel, text: string, source: string, origin?: LogOrigin): void {
    const seconds = (this.gameSeconds ?? this.overlaySeconds)?.() ?? 0
    this.ring.add(level, text, source, seconds, origin)
    for (const listener of this.listeners) listener({ level, text, source, seconds, count: 1 })
  }
}

export const pageLog = /* @__PURE__ */ new PageLog()
