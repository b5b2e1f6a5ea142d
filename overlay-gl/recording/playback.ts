import { likelyCause } from '../../console/replay/causes.ts'
import type { HandOver } from '../../console/replay/hand-over.ts'
import { readTape } from '../../console/replay/tape-file.ts'
import type { Tape, TapeResult } from '../../console/replay/tape.ts'
import { countText, plural } from '../../engine/base/text.ts'
import { realDelay, realNow } from '../../engine/time/real-time.ts'
import { takeOverInput } from '../page-input/index.ts'
import type { Difference, SceneCheck } from '../replay-checks/scene-check.ts'
import type { Host } from './host.ts'
import type { FrameSource } from './lockstep.ts'
import { type Receiver, resizeWindow, TapeSource } from './tape-source.ts'

/** The page that a replay plays in. */
export interface Stage extends Receiver {
  readonly check: SceneCheck
  readonly tape: Tape
  runFrame(ms: number, source: FrameSource): Promise<void>
}

/** An expression that may name something which the game exposes only later. */
class Condition {
  readonly #expression: string
  #error: unknown = new Error('the page has no overlay to read the condition')
  #wasRead = false

  constructor(expression: string) {
    this.#expression = expression
  }

  holds(host: Host | null): boolean {
    try {
      const holds = host?.holds(this.#expression)
      this.#wasRead ||= holds !== undefined
      return holds === true
    } catch (error) {
      this.#error = error
      return false
    }
  }

  /** Throws if it could not be read in any frame. */
  checkRead(): void {
    if (!this.#wasRead) throw this.#error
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
  const condition = until === undefined ? undefined : new Condition(until)
  let held: boolean | undefined
  let dueMs = realNow()
  try {
    if (JSON.stringify(stage.tape.size) !== JSON.stringify(tape.size)) await resizeWindow(tape.size)
    for (let frame = 1; frame <= last && !signal.aborted && !held && !difference?.final; frame++) {
      const ms = tape.frames[frame - 1]
      dueMs = Math.max(dueMs + ms, realNow())
      if (paced) await realDelay(dueMs - realNow())
      await stage.host?.beforeFrame(last - frame < drawn, frame, last)
      await stage.runFrame(ms, source)
      if (checked) difference = stage.check.compare(tape.checks)
      held = condition?.holds(stage.host)
      if (stage.host?.clock.lineHold) break
    }
  } finally {
    giveInputBack()
  }
  condition?.checkRead()
  const result = resultOf(stage, tape, difference, held)
  if (!result.ok || !checked) return result
  const lineHold = stage.host?.clock.lineHold
  await lineHold?.settled()
  const stop = lineHold?.stop ?? (signal.aborted ? 'stopped' : '')
  return { ...result, text: `${stop && `${stop}: `}${result.text}, and each matched the recording` }
}
