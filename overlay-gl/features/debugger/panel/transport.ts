import { errorText } from '../../../../engine/base/text.ts'
import type { LineDebugger } from '../../../../engine/debugger/line-debugger.ts'

export const COMMANDS = ['continue', 'over', 'in', 'out', 'back', 'break next'] as const
export type Command = (typeof COMMANDS)[number]

/** Runs what the panel's controls and the keys ask for, and keeps what went wrong. */
export class Transport {
  /** Why the last action failed, or ''. It lasts until the next action, or until the stop changes. */
  problem = ''
  readonly #debugger: LineDebugger
  readonly #finished: () => void
  #queue: Promise<void> = Promise.resolve()
  #unfinished = 0
  #stopNumber = -1
  #stopped = false

  constructor(lineDebugger: LineDebugger, finished: () => void) {
    this.#debugger = lineDebugger
    this.#finished = finished
  }

  get busy(): boolean {
    return this.#unfinished > 0
  }

  /** True at a stop, and while a step is on its way to the next one. */
  get stopped(): boolean {
    const { stop, holding, waiting } = this.#debugger
    return stop !== null || holding || (this.#stopped && (waiting || this.busy))
  }

  /** Call after each change of the debugger, and each action. */
  follow(): void {
    const stopNumber = this.#debugger.stop ? this.#debugger.sequence : -1
    if (stopNumber !== this.#stopNumber) this.problem = ''
    this.#stopNumber = stopNumber
    this.#stopped = this.stopped
  }

  /** Why a command cannot be used now, or ''. */
  whyOff(command: Command): string {
    const { stop } = this.#debugger
    if (command === 'break next') return stop ? 'the game is already stopped' : ''
    if (!this.stopped) return 'the game is not stopped at a line'
    return command === 'back' && stop?.position === 1 ? 'this is the first recorded statement' : ''
  }

  press(command: Command): Promise<void> {
    return this.act(async () => {
      const lineDebugger = this.#debugger
      await lineDebugger.settled()
      const off = this.whyOff(command)
      if (off) throw new Error(`${command} is off: ${off}`)
      if (command === 'break next') lineDebugger.breakNext(!lineDebugger.waiting)
      else if (command !== 'continue') await lineDebugger.step(command)
      else if (lineDebugger.stop) lineDebugger.continue()
      else lineDebugger.breakNext(false)
    })
  }

  /** Runs work after earlier work, and outside the paint, where no tick may run. It never rejects. */
  act(work: () => unknown): Promise<void> {
    this.#unfinished++
    this.#queue = this.#queue.then(async () => {
      this.problem = ''
      try {
        await work()
      } catch (error) {
        this.problem = errorText(error)
      }
      this.#unfinished--
      this.#finished()
    })
    return this.#queue
  }
}
