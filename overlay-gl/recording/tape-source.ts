import { RESIZE_BINDING } from '../../console/replay/hand-over.ts'
import type { Tape, TapeEvent, WindowSize } from '../../console/replay/tape.ts'
import { nextTask, realDelay, realNow } from '../../engine/time/real-time.ts'
import { sendInput } from '../page-input/index.ts'
import { nextAnimationFrame } from '../page-time/animation-frame.ts'
import type { Host } from './host.ts'
import type { FrameSource, Lockstep } from './lockstep.ts'
import { keyOf, type LoadName, type TapedLoads } from './taped-loads.ts'

/** How long a replay waits for a load that had ended at this point of the recording. */
const LOAD_PATIENCE_MS = 20_000

/** The parts of a page that a tape's events go to. */
export interface Receiver {
  readonly host: Host | null
  readonly lockstep: Lockstep | null
  readonly loads: TapedLoads
}

/** Hands a page the events of a tape, each at its place. */
export class TapeSource implements FrameSource {
  readonly pause = nextTask
  readonly #page: Receiver
  readonly #lockstep: Lockstep
  readonly #events: readonly TapeEvent[]
  readonly #signal: AbortSignal
  /** The keys of the tape's loads, if its input was changed, so that the game may ask for others. */
  readonly #tapedLoads: ReadonlySet<string> | null
  #next = 0

  constructor(page: Receiver, { events }: Tape, changed: boolean, signal: AbortSignal) {
    this.#page = page
    this.#lockstep = page.lockstep!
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
    const { host } = this.#page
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
    const load = this.#page.loads.waiting.get(keyOf(name))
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
    const { waiting } = this.#page.loads
    for (const [key, load] of Array.from(waiting)) {
      if (taped.has(key)) continue
      await this.#deliver(load)
      waiting.delete(key)
      await nextTask()
    }
  }

  async #resize({ width, height, pixelRatio }: WindowSize): Promise<string> {
    this.#lockstep.note({ kind: 'size', width, height, pixelRatio })
    const resized = await resizeWindow({ width, height, pixelRatio })
    return resized ? '' : `the window was resized to ${width}×${height} in the recording`
  }
}

/** Only a page driver can do it. */
export async function resizeWindow(size: WindowSize): Promise<boolean> {
  const resize = Reflect.get(window, RESIZE_BINDING) as ((size: WindowSize) => Promise<void>) | undefined
  if (!resize) return false
  await resize(size)
  // The event comes in the browser's next frame, and resize observers after its callbacks.
  await nextAnimationFrame()
  await nextAnimationFrame()
  return true
}
