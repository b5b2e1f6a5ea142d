import { DefaultLoadingManager } from 'three'
import { BUDGET_LABELS, BUDGET_NAMES, Budgets } from '../../engine/profiling/budgets.ts'
import { countText } from '../../engine/base/text.ts'
import type { FrameHistory } from '../../engine/profiling/frame-history.ts'
import type { LogRing } from '../../engine/log/log-ring.ts'
import { pageLog } from '../../engine/log/page-log.ts'
import type { Notices } from '../../engine/log/notices.ts'
import { Streaming } from '../../engine/profiling/streaming.ts'
import { type AudioSource, AudioWatcher } from '../features/audio/audio-watcher.ts'

/** An unbalanced scope stays on screen for this many frames after it last happened. */
const PROBLEM_FRAMES = 180

export interface InstrumentEvents {
  /** Null for an overlay that is not the page's first. */
  readonly simulatedSeconds: (() => number) | null
  /** What this panel shows has changed, perhaps between frames. */
  changed(panel: string): void
}

/** What the overlay watches beside the renderer: the page's console, loads and audio, and the game's budgets. */
export class Instruments {
  /** Null where the game has switched the capture off. */
  readonly log: LogRing | null
  readonly streaming: Streaming
  readonly budgets: Budgets
  audio: readonly AudioWatcher[] = []
  readonly #history: FrameHistory
  readonly #notices: Notices
  readonly #undo: (() => void)[]
  #scopeProblemEnds = -1

  constructor(history: FrameHistory, notices: Notices, capturesLog: boolean, events: InstrumentEvents) {
    this.#history = history
    this.#notices = notices
    this.budgets = new Budgets(history)
    this.streaming = new Streaming(() => events.changed('streaming'))
    this.#undo = [this.streaming.addManager(DefaultLoadingManager)]
    this.log = capturesLog ? pageLog.ring : null
    if (!capturesLog) return
    const logged = (): void => events.changed('log')
    pageLog.listeners.add(logged)
    pageLog.overlaySeconds = events.simulatedSeconds ?? pageLog.overlaySeconds
    this.#undo.push(pageLog.capture(), () => {
      pageLog.listeners.delete(logged)
      if (events.simulatedSeconds) pageLog.overlaySeconds = null
    })
  }

  addAudio(source: AudioSource, output: AudioNode | undefined): () => void {
    const watcher = new AudioWatcher(source, output)
    this.audio = [...this.audio, watcher]
    return () => {
      watcher.dispose()
      this.audio = this.audio.filter((other) => other !== watcher)
    }
  }

  /** Raises and lowers the notices for passed budgets and unbalanced scopes. */
  frameEnded(): void {
    const { profiler, count } = this.#history
    if (profiler.problem) {
      this.#notices.keep('wirehud.scopes', profiler.problem, 'error')
      this.#scopeProblemEnds = count + PROBLEM_FRAMES
      profiler.problem = ''
    } else if (count === this.#scopeProblemEnds) this.#notices.keep('wirehud.scopes', '', 'error')

    let passed = ''
    for (let i = 0; i < BUDGET_NAMES.length; i++) {
      const name = BUDGET_NAMES[i]
      if (!this.budgets.passed(name)) continue
      const limit = this.budgets.limits[name]!
      passed += `${passed && '\n'}${BUDGET_LABELS[name]} over the budget of ${Number.isInteger(limit) ? countText(limit) : limit}`
    }
    this.#notices.keep('wirehud.budget', passed, 'error')
  }

  dispose(): void {
    for (const undo of this.#undo) undo()
  }
}
