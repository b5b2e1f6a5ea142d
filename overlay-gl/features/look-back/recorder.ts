import { errorText } from '../../../engine/base/text.ts'
import type { LogLine } from '../../../engine/log/log-ring.ts'
import { pageLog } from '../../../engine/log/page-log.ts'
import { muted } from '../../../engine/debugger/muted.ts'
import { presentValues } from '../../../engine/scene-subject/game-values.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import { keepOutput } from './kept/kept-output.ts'
import { type FrameFacts, type RecordedFrame, Recording, type Saved, type Staging } from './kept/recording.ts'
import type { LookBackNeeds } from './needs.ts'

const MAX_LINES_PER_FRAME = 16
/** A longer gap between frames, as in a hidden tab, counts as this long, so that it does not empty the recording. */
const MAX_GAP_SECONDS = 1

function stagingOf({ main, all }: ViewPicker): Staging | null {
  if (!main) return null
  const scenes = new Set([main.scene])
  const used = new Set([main.scene, main.camera])
  for (const view of all) {
    if (view.reachesCanvas) scenes.add(view.scene)
    used.add(view.scene).add(view.camera)
    for (const part of view.parts) used.add(part.camera)
  }
  return { scene: main.scene, camera: main.camera, scenes: [...scenes], used: [...used] }
}

/** Fills a recording, with each frame in which the game ran and each tick of a step. */
export class Recorder {
  readonly recording = new Recording()
  /** What the game's latest frame drew. */
  staging: Staging | null
  /** While true, no frame is dropped, so that their numbers hold. */
  pinned = false
  /** How many compute passes the game has run. */
  computes = 0
  readonly #needs: LookBackNeeds
  #stopCounting: (() => void) | undefined
  #lines: LogLine[] = []
  #tick: number
  #nowMs = performance.now()
  /** The overlay's count of frames at the newest recorded one. */
  #framesDrawn = NaN
  /** Whether the last frame was drawn while time ran. The next may then be the last that the game runs before a pause. */
  #wasRunning: boolean
  /** Whether the newest frame is a tick of a step that the game has yet to draw. */
  #awaitsDrawing = false

  constructor(needs: LookBackNeeds) {
    this.#needs = needs
    this.staging = stagingOf(needs.views)
    this.#tick = needs.clock.tickCount
    this.#wasRunning = !this.#frozen
    // A game on the clock may have been stepped since it last drew.
    this.#add(!needs.clock.reachesGame)
    pageLog.listeners.add(this.#logged)
  }

  /** Returns whether the game ran in that frame. */
  frameEnded(): boolean {
    const { clock, views } = this.#needs
    const { recording } = this
    const newest = recording.frames.at(-1)
    const wasRunning = this.#wasRunning
    this.#wasRunning = !this.#frozen
    this.staging = stagingOf(views)
    if (!this.#frozen || clock.tickCount !== this.#tick || !newest) this.#add(true)
    else if (this.#awaitsDrawing) this.#replaceNewest()
    else if (!wasRunning) return false
    else if (!this.#add(true, { trims: false })) recording.dropAfter(newest)
    return true
  }

  /** Adds the last tick of a step, if the game has not drawn it. A step of the page's time always draws. */
  catchUp(): void {
    const { clock } = this.#needs
    if (!clock.paused || clock.tickCount === this.#tick || clock.driver?.stepsPage) return
    this.#add(false)
    this.#awaitsDrawing = this.recording.frames.length > 1
  }

  /** Gives `look` the scene as it is now, as a frame that is then dropped again. */
  withPresent<Result>(look: (present: RecordedFrame) => Result): Result {
    const { recording } = this
    const newest = recording.frames.at(-1)!
    recording.add({ ...newest, staging: this.staging!, drawn: false, values: presentValues() }, () => newest.output)
    try {
      return look(recording.frames.at(-1)!)
    } finally {
      recording.dropAfter(newest)
    }
  }

  /** The game has gone back to a frame. */
  rewound(frame: RecordedFrame): void {
    this.recording.dropAfter(frame)
    this.recording.full = false
    this.#tick = this.#needs.clock.tickCount
    this.#lines = []
    this.#awaitsDrawing = false
    this.#wasRunning = false
    this.#framesDrawn = NaN
  }

  dispose(): void {
    this.#stopCounting?.()
    pageLog.listeners.delete(this.#logged)
    this.#needs.notices.keep('wirehud.snapshots', '', 'error')
  }

  get #frozen(): boolean {
    const { paused, timeScale } = this.#needs.clock
    return paused || timeScale === 0
  }

  /** Returns whether anything has changed since the frame before. */
  #add(drawn: boolean, { trims = true, replaces }: { trims?: boolean; replaces?: RecordedFrame } = {}): boolean {
    const { shapes, worlds, views, history } = this.#needs
    const { recording, staging } = this
    if (!staging) return false
    const newest = recording.frames.at(-1)
    if (newest && drawn && history.count === this.#framesDrawn + 1) newest.frameMs = history.log.back(1)?.frameMs ?? NaN
    this.#framesDrawn = drawn ? history.count : NaN
    this.#awaitsDrawing = false
    const facts = { ...this.#facts(staging, drawn), ...(replaces && { elapsedSeconds: replaces.elapsedSeconds }) }
    const readings = worlds.readAhead(views.main!.eye)
    const changed = recording.add(facts, (layers) => keepOutput(layers, shapes, readings))
    if (trims && !this.pinned) recording.trim()
    return changed || facts.lines.length > 0
  }

  /** The game has now drawn the tick that was added undrawn. */
  #replaceNewest(): void {
    const [before, undrawn] = this.recording.frames.slice(-2)
    this.recording.dropAfter(before)
    this.#lines = [...undrawn.lines, ...this.#lines]
    this.#add(true, { replaces: undrawn })
  }

  #facts(staging: Staging, drawn: boolean): FrameFacts {
    const { backend, clock, history, rerun } = this.#needs
    this.#stopCounting ??= backend.computes?.onPass(() => this.computes++)
    const lines = this.#lines
    this.#lines = []
    return {
      staging,
      drawn,
      tick: clock.tickCount,
      time: clock.time,
      dt: clock.tickDuration,
      shaderTime: backend.shaderTime?.[drawn ? 'drawn' : 'now'],
      computes: this.computes,
      values: presentValues(),
      lines,
      elapsedSeconds: this.#takeElapsed(),
      cpuMs: drawn ? (history.log.back(0)?.cpuMs ?? NaN) : NaN,
      saved: this.#save(),
      rerunFrame: rerun?.frame ?? 0,
    }
  }

  /** A game that does not drive the clock lives by the page's, which pauses, steps and speeds up with it. */
  #takeElapsed(): number {
    const { clock } = this.#needs
    const ticks = clock.tickCount - this.#tick
    const pageSeconds = (performance.now() - this.#nowMs) / 1000
    this.#tick = clock.tickCount
    this.#nowMs = performance.now()
    if (clock.driven || ticks > 0) return Math.max(ticks, 0) * clock.tickDuration
    return Math.min(Math.max(pageSeconds, 0), MAX_GAP_SECONDS)
  }

  #save(): Saved | null {
    const { gameState, notices } = this.#needs
    const by = gameState.snapshots
    let saved: Saved | null = null
    try {
      saved = by && { by, state: muted(() => by.save()) }
    } catch (error) {
      saved = { problem: `the save function of hud.snapshots threw: ${errorText(error)}` }
    }
    notices.keep('wirehud.snapshots', saved && 'problem' in saved ? saved.problem : '', 'error')
    return saved
  }

  readonly #logged = (line: LogLine): void => {
    if (this.#lines.length < MAX_LINES_PER_FRAME) this.#lines.push(line)
  }
}
