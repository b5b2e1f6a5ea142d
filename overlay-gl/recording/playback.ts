import { likelyCause } from '../../console/replay/causes.ts'
import { type HandOver, RESIZE_BINDING } from '../../console/replay/hand-over.ts'
import { readTape } from '../../console/replay/tape-file.ts'
import type { Tape, TapeEvent, TapeResult, WindowSize } from '../../console/replay/tape.ts'
import { countText, plural } from '../../engine/base/text.ts'
import { nextTask, realDelay, realNow } from '../../engine/time/real-time.ts'
import { sendInput, takeOverInput } from '../page-input/index.ts'
import { nextAnimationFrame } from '../page-time/animation-frame.ts'
import type { Difference, SceneCheck } from '../replay-checks/scene-check.ts'
import type { Host } from './host.ts'
import type { FrameSource, Lockstep } from './lockstep.ts'
import { keyOf, type LoadName, type TapedLoads } from './taped-loads.ts'

/** How long a replay waits for a load that had ended at this point of the recording. */
const LOAD_PATIENCE_MS = 20_000

/** The page that a replay plays in. */
export interface Stage {
  readonly host: Host | null
  readonly lockstep: Lockstep | null
  readonly loads: TapedLoads
  readonly check: SceneCheck
  readonly tape: Tape
  runFrame(ms: number, source: FrameSource): Promise<void>
}

/** Hands a page the events of a tape, each at its place. */
class TapeSource implements FrameSource {
  readonly pause = nextTask
  readonly #stage: Stage
  readonly #lockstep: Lockstep
  readonly #events: readonly TapeEvent[]
  readonly #signal: AbortSignal
  /** The keys of the tape's loads, if its input was changed, so that the game may ask for others. */
  readonly #tapedLoads: ReadonlySet<string> | null
  #next = 0

  constructor(stage: Stage, { events }: Tape, changed: boolean, signal: AbortSignal) {
    this.#stage = stage
    this.#lockstep = stage.lockstep!
    this.#events = events
    this.#tapedLoads = changed ? new Set(events.flatMap((event) => (event.kind === 'load' ? keyOf(event) : []))) : null
    this.#signal = signal
  }

  async feed(): Promise<void> {
    const { frames, turn } = this.#lockstep
    // An event whose turn did not come in its frame is late, and is sent before the next.
    const isDue = (event?: TapeEvent): boolean =>
      event !== undefined && (event.frame < frames.length || (event.frame === frames.length && event.turn <= turn))
    while (isDue(this.#events[this.#next])) {
      const event = this.#events[this.#next]
      this.#next++
      const problem = await this.#send(event)
      if (problem) this.#lockstep.note({ kind: 'note', source: event.kind, text: problem })
      await nextTask()
    }
    if (this.#tapedLoads && turn === 0) await this.#deliverStrays(this.#tapedLoads)
  }

  /** Resolves to why the game could not be given it, or ''. */
  async #send(event: TapeEvent): Promise<string> {
    const { host } = this.#stage
    if (event.kind === 'input') return sendInput(event.input)
    if (event.kind === 'load') return this.#deliver(event)
    if (event.kind === 'size') return this.#resize(event)
    if (event.kind === 'line') return host?.run(event.line) ?? ''
    if (event.kind === 'tick') host?.clock.step()
    if (event.kind === 'clock' && host) {
      host.clock.setTimeScale(event.speed)
      if (event.paused) host.clock.pause()
      else host.clock.resume()
    }
    return ''
  }

  async #deliver(name: LoadName): Promise<string> {
    const load = this.#stage.loads.waiting.get(keyOf(name))
    // The recording also has the loads of whatever else ran in the page.
    if (!load) return ''
    const endMs = realNow() + LOAD_PATIENCE_MS
    while (!load.deliver && realNow() < endMs && !this.#signal.aborted) await realDelay(2)
    if (!load.deliver) return `${name.name} did not load within ${LOAD_PATIENCE_MS / 1000} s`
    this.#lockstep.deliver(load)
    return ''
  }

  /** Loads that the tape does not have end in the next frame. */
  async #deliverStrays(taped: ReadonlySet<string>): Promise<void> {
    const { waiting } = this.#stage.loads
    for (const [key, load] of Array.from(waiting)) {
      if (taped.has(key)) continue
      await this.#deliver(load)
      waiting.delete(key)
      await nextTask()
    }
  }

  async #resize({ width, height, pixelRatio }: WindowSize): Promise<string> {
    const resize = Reflect.get(window, RESIZE_BINDING) as ((size: WindowSize) => Promise<void>) | undefined
    this.#lockstep.note({ kind: 'size', width, height, pixelRatio })
    if (!resize) return `the window was resized to ${width}×${height} in the recording`
    await resize({ width, height, pixelRatio })
    // The event comes in the browser's next frame, and resize observers after its callbacks.
    await nextAnimationFrame()
    await nextAnimationFrame()
    return ''
  }
}

function resultOf(stage: Stage, tape: Tape, difference: Difference | null, held: boolean | undefined): TapeResult {
  const frames = tape.frames.length
  if (difference) {
    const { frame, object } = difference
    const cause = likelyCause(tape, stage.tape, frame)
    return { ok: false, frame, frames, object, cause, text: `${difference.text}\n${cause}` }
  }
  const frame = stage.lockstep!.frames.length
  const played = frame === frames ? plural(frames, 'frame') : `${countText(frame)} of ${plural(frames, 'frame')}`
  return { ok: true, frame, frames, object: null, cause: null, held, text: `played ${played}` }
}

/** Plays a replay file in a page that has loaded and has run no frame. */
export async function play(stage: Stage, { file, options }: HandOver, signal: AbortSignal): Promise<TapeResult> {
  const tape = await readTape(file)
  const { until, checked = true, drawn = Infinity, paced = false } = options
  const last = Math.min(options.upTo ?? Infinity, tape.frames.length)
  const source = new TapeSource(stage, tape, !checked, signal)
  const giveInputBack = takeOverInput()
  let difference: Difference | null = null
  let held = until === undefined ? undefined : false
  let dueMs = realNow()
  try {
    for (let frame = 1; frame <= last && !signal.aborted && !held && !difference?.final; frame++) {
      const ms = tape.frames[frame - 1]
      dueMs = Math.max(dueMs + ms, realNow())
      if (paced) await realDelay(dueMs - realNow())
      await stage.host?.beforeFrame(last - frame < drawn, frame, last)
      await stage.runFrame(ms, source)
      if (checked) difference = stage.check.compare(tape.checks)
      if (until !== undefined) held = stage.host?.holds(until) ?? false
    }
  } finally {
    giveInputBack()
  }
  const result = resultOf(stage, tape, difference, held)
  if (!result.ok || !checked) return result
  return { ...result, text: `${signal.aborted ? 'stopped: ' : ''}${result.text}, and each matched the recording` }
}
