import { plural, quote } from '../../../engine/base/text.ts'
import type { TickOutput } from '../../../engine/devtools/capabilities.ts'
import { capability } from '../../../engine/devtools/current.ts'
import type { LookBack, WentBack } from '../../../engine/devtools/look-back.ts'
import type { Changes, Dump } from '../../../engine/devtools/reports.ts'
import { set } from '../../../engine/devtools/state.ts'
import { time } from '../../../engine/devtools/time.ts'
import { dumpMoment } from '../../../engine/scene-subject/scene-state.ts'
import { NO_WAY_BACK, restoreFrame, runAgain, snapshotProblem } from './going-back.ts'
import { momentOf } from './kept/recorded-moment.ts'
import { MAX_MEGABYTES, type RecordedFrame } from './kept/recording.ts'
import { changesBetween } from './kept/scene-changes.ts'
import type { LookBackNeeds } from './needs.ts'
import { Plot } from './plot.ts'
import { Recorder } from './recorder.ts'
import { Scrub } from './scrub.ts'

const NO_FRAMES: readonly RecordedFrame[] = []

/** The timeline of a three.js scene. Its newest frame stands for the present. */
export class SceneTimeline implements LookBack {
  /** Objects that have left are drawn as they were. */
  readonly ghosts = []
  recorder: Recorder | null = null
  readonly #needs: LookBackNeeds
  #scrub: Scrub | null = null
  #plot: Plot | null = null
  #changes: { readonly frame: RecordedFrame; readonly found: Changes } | null = null

  constructor(needs: LookBackNeeds) {
    this.#needs = needs
  }

  get count(): number {
    return this.#frames.length
  }

  get shown(): number {
    return this.#scrub ? this.recorder!.recording.indexOf(this.#scrub.frame) : this.count - 1
  }

  get shownTick(): number {
    return this.#shownFrame?.tick ?? this.#needs.clock.tickCount
  }

  get shownOutput(): TickOutput {
    return { shapes: this.#scrub?.shapes ?? null, lines: this.#shownFrame?.lines ?? [] }
  }

  get shownCost(): LookBack['shownCost'] {
    return this.#shownFrame ?? { frameMs: NaN, cpuMs: NaN }
  }

  get scrubbing(): boolean {
    return this.#scrub !== null
  }

  get shortened(): string {
    const recording = this.recorder?.recording
    if (!recording?.full) return ''
    return `only ${recording.seconds.toFixed(1)} s are kept, since the changes fill ${MAX_MEGABYTES} MB`
  }

  /** Under `?record` it goes on when edit mode ends. */
  setRecording(editing: boolean): void {
    if (!editing) this.show(null)
    if (editing || this.#needs.rerun) this.recorder ??= new Recorder(this.#needs)
    else this.stop()
  }

  stop(): void {
    this.show(null)
    this.recorder?.dispose()
    this.recorder = null
    this.#plot = null
    this.#changes = null
  }

  scrub(frame: number | null): void {
    this.recorder?.catchUp()
    const recorded = frame === null ? null : this.#at(frame)
    if (!recorded || recorded === this.#frames.at(-1)) return this.show(null)
    if (!this.#needs.clock.paused) time.pause()
    this.show(recorded)
  }

  /** Null shows the present. */
  show(frame: RecordedFrame | null): void {
    if (frame === (this.#scrub?.frame ?? null)) return
    if (!frame) {
      this.#scrub!.end()
      this.#scrub = null
      // Shadow cameras, buffers and targets hold the past until the present is drawn.
      this.#needs.redrawNow()
    } else if (this.#scrub) this.#scrub.show(frame)
    else this.#scrub = new Scrub(this.#needs, this.recorder!, frame)
    set({ scrubbedTick: frame?.tick ?? null })
  }

  async painted(): Promise<void> {
    const scrub = this.#scrub
    await this.#needs.settled()
    const problem = await scrub?.tried
    if (!problem || scrub !== this.#scrub) return
    this.show(null)
    throw new Error(problem)
  }

  seek(frame: number): Dump {
    const recorded = this.#at(frame)
    if (recorded === this.#frames.at(-1)) return capability('state').dump()
    return dumpMoment(momentOf(this.recorder!.recording, recorded))
  }

  changes(frame: number): Changes {
    const later = this.#at(frame)
    if (frame === 0) return { list: [], count: 0 }
    if (this.#changes?.frame !== later) {
      const found = changesBetween(this.recorder!.recording, [this.#frames[frame - 1], later], this.#needs.nameOf)
      this.#changes = { frame: later, found }
    }
    return this.#changes.found
  }

  series(expression: string): number[] {
    this.#at(0)
    if (this.#plot?.expression !== expression) this.#plot = new Plot(expression, this.recorder!.recording)
    return this.#plot.series()
  }

  async rewindTo(frame: number): Promise<WentBack> {
    const { gameState, rerun, settled } = this.#needs
    const { snapshots } = gameState
    if (!snapshots && !rerun) throw new Error(NO_WAY_BACK)
    const recorded = this.#at(frame)
    const recorder = this.recorder!
    const problem = snapshots ? snapshotProblem(recorded, snapshots) : NO_WAY_BACK
    if (problem && rerun) return runAgain(rerun, recorded.rerunFrame, !recorded.drawn)
    if (problem) throw new Error(problem)

    time.pause()
    recorder.pinned = true
    await settled()
    if (this.recorder !== recorder || !this.#needs.clock.paused || recorder.recording.indexOf(recorded) < 0) {
      recorder.pinned = this.scrubbing
      throw new Error('the game was resumed, or the recording ended, before it could go back')
    }
    this.show(null)
    recorder.pinned = false
    const { text, data, stale } = await restoreFrame(this.#needs, recorder, recorded)
    if (stale && this.recorder === recorder && this.#needs.clock.paused) this.show(recorded)
    return { text, data }
  }

  async goBack(frames: number): Promise<WentBack> {
    const { gameState, rerun } = this.#needs
    if (!gameState.snapshots && !rerun) throw new Error(NO_WAY_BACK)
    if (!rerun) this.#at(0)
    this.recorder?.catchUp()
    const kept = this.count - 1
    if (frames <= kept) return this.rewindTo(kept - frames)
    if (rerun && frames < rerun.frame) return runAgain(rerun, rerun.frame - frames)
    throw new Error(`the recording goes back ${plural(Math.max(kept, (rerun?.frame ?? 0) - 1, 0), 'frame')}`)
  }

  get #frames(): readonly RecordedFrame[] {
    return this.recorder?.recording.frames ?? NO_FRAMES
  }

  get #shownFrame(): RecordedFrame | undefined {
    return this.#scrub?.frame ?? this.#frames.at(-1)
  }

  #at(frame: number): RecordedFrame {
    if (!this.recorder) throw new Error('nothing is recorded. Switch edit mode on first, or open the page with ?record')
    this.recorder.catchUp()
    if (this.count === 0) throw new Error('nothing is recorded, since the game has not drawn a scene yet')
    if (!Number.isInteger(frame) || frame < 0 || frame >= this.count)
      throw new RangeError(`the recorded frames are 0 to ${this.count - 1}, got ${quote(frame)}`)
    return this.#frames[frame]
  }
}
