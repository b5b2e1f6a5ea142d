// Which of the page's functions ran in a hitch. It needs no scopes.
import { clip } from '../base/text.ts'
import { fileInStack, fileOf } from '../log/log-format.ts'
import type { Hitch } from './hitches.ts'
import { OWN_ORIGIN_CALLS } from './slow-callbacks.ts'

const KEPT_SCRIPTS = 1000
const MAX_LISTED = 5
const MAX_TEXT = 80

export interface HitchScript {
  /** The function that the browser called, or '' if it has no name. */
  readonly function: string
  /** For a frame or a timer, the file that scheduled it. It is '' where the browser does not say. */
  readonly file: string
  /** What called it, such as `timer` or `BUTTON.onclick`. */
  readonly invoker: string
  readonly ms: number
}

/** What tells where a script is written: a callback's text and the stack that scheduled it, or the browser's report. */
export interface ScriptOrigin {
  readonly code?: string | undefined
  readonly stack?: string | undefined
  readonly start?: { readonly url: string; readonly offset: number } | undefined
}

type Found = HitchScript & { readonly origin: ScriptOrigin }

/** One of a long animation frame's `scripts`. */
interface ScriptTiming {
  readonly startTime: number
  readonly duration: number
  readonly invoker: string
  readonly invokerType: string
  readonly sourceFunctionName: string
  readonly sourceURL: string
  /** It is -1 where it is not known. */
  readonly sourceCharPosition: number
}

type Placed = Found & { readonly startMs: number }

function invokerOf({ invoker, invokerType }: ScriptTiming): string {
  if (invoker === 'FrameRequestCallback') return 'animation frame'
  if (invoker.startsWith('TimerHandler')) return 'timer'
  return invokerType.endsWith('-script') ? 'script' : clip(invoker, MAX_TEXT)
}

/** Keeps the scripts of the browser's long animation frames, also the first 200 frames from before it was made. */
export class HitchScripts {
  readonly #wrapsTimers: () => boolean
  readonly #observer = new PerformanceObserver((list) => this.#add(list.getEntries()))
  #scripts: Placed[] = []

  constructor(wrapsTimers: () => boolean) {
    this.#wrapsTimers = wrapsTimers
    const type = 'long-animation-frame'
    if (PerformanceObserver.supportedEntryTypes.includes(type)) this.#observer.observe({ type, buffered: true })
  }

  /** The longest first. */
  of({ startMs, ms, callbacks }: Hitch): Found[] {
    this.#add(this.#observer.takeRecords())
    const own = callbacks.map(({ name, origin, code, invoker, ms: ownMs }) => ({
      function: clip(String(name).replace(/^(bound )+/, ''), MAX_TEXT),
      file: fileInStack(origin, OWN_ORIGIN_CALLS),
      invoker,
      ms: ownMs,
      origin: { code, stack: origin },
    }))
    const reported = this.#scripts.flatMap(({ startMs: scriptMs, ...script }) => {
      const middleMs = scriptMs + script.ms / 2
      const noted = callbacks.some(
        (each) => each.startMs < scriptMs + script.ms && scriptMs < each.startMs + each.ms / 2,
      )
      return middleMs > startMs && middleMs < startMs + ms && !noted ? [script] : []
    })
    return [...own, ...reported].sort((a, b) => b.ms - a.ms).slice(0, MAX_LISTED)
  }

  dispose(): void {
    this.#observer.disconnect()
  }

  #add(frames: readonly PerformanceEntry[]): void {
    const timings = frames.flatMap((frame) => (frame as unknown as { scripts: ScriptTiming[] }).scripts)
    if (timings.length === 0) return
    const scripts = timings.map((timing) => {
      const invoker = invokerOf(timing)
      // The time of a callback that was not slow itself went into the promises that it resolved.
      const wrapped = invoker === 'animation frame' || (invoker === 'timer' && this.#wrapsTimers())
      const { sourceURL: url, sourceCharPosition: offset } = timing
      return {
        function: wrapped ? '' : clip(timing.sourceFunctionName, MAX_TEXT),
        file: wrapped ? '' : fileOf(url),
        invoker,
        ms: timing.duration,
        startMs: timing.startTime,
        origin: { start: wrapped || !(offset >= 0) ? undefined : { url, offset } },
      }
    })
    this.#scripts = [...this.#scripts, ...scripts].slice(-KEPT_SCRIPTS)
  }
}

/** `saveGame (save.js, timer)`. */
export function scriptText({ function: name, file, invoker }: HitchScript): string {
  return `${name || 'an unnamed function'} (${file ? `${file}, ` : ''}${invoker})`
}
