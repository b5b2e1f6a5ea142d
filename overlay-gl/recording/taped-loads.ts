import { LOAD_HOOKS } from '../../console/loads/load-hooks.ts'
import { createLoadQueue, type LoadQueue, type Turn } from '../../console/loads/load-queue.ts'
import type { Happening } from '../../console/replay/tape.ts'
import { real } from '../../engine/time/real-time.ts'

/** How long a load may keep the others waiting while the page starts. */
const PATIENCE_MS = 10_000
const AT_ONCE: Turn = { arrive: (deliver) => deliver(), cancel() {} }

export type LoadName = Omit<Extract<Happening, { kind: 'load' }>, 'kind'>

/** A stage of a load, such as a request or a decode, that the game has not been handed yet. */
export interface Load extends LoadName {
  /** Null until its result is there. */
  deliver: (() => void) | null
}

/** The same in every run and on every host. A query could hold a secret. */
function nameOf(given: string): string {
  const [path] = given.replace(/^(blob:|data:).*/s, '$1').split(/[?#]/)
  return path.replace(/^https?:\/\/[^/]*/, '')
}

export const keyOf = ({ name, asked, nth }: LoadName): string => `${asked} ${nth} ${name}`

/** What the loads are told to, once the page has started. */
export interface LoadWatcher {
  /** How many frames have ended. */
  frame(): number
  arrived(): void
}

/** Keeps the results of the page's loads until the recording hands them over, at the start of a frame. */
export class TapedLoads {
  /** By their keys, in the order in which they were asked for. */
  readonly waiting = new Map<string, Load>()
  watcher: LoadWatcher | null = null
  /** Until there is a watcher, loads end in the order in which they were asked for. */
  readonly #starting = createLoadQueue(
    PATIENCE_MS,
    async () => {},
    (work, ms) => real.setTimeout(work, ms),
  )
  readonly #counts = new Map<string, number>()
  #countedFrame = -1

  constructor() {
    const queue: LoadQueue = {
      ask: (name) => (this.watcher ? this.#ask(nameOf(name), this.watcher) : this.#starting.ask(name)),
      // The network decides how many chunks there are. A loader goes on to a stage of its own, which is handed over.
      chunksOf: (name) => (this.watcher ? () => AT_ONCE : this.#starting.chunksOf(name)),
      drained: () => this.drained(),
    }
    for (const hook of LOAD_HOOKS) hook(queue)
  }

  /** Resolves when the loads of the start are over, to how many there have been. */
  drained(): Promise<number> {
    return this.#starting.drained()
  }

  #ask(name: string, watcher: LoadWatcher): Turn {
    const asked = watcher.frame()
    if (asked !== this.#countedFrame) this.#counts.clear()
    this.#countedFrame = asked
    const load: Load = { name, asked, nth: this.#counts.get(name) ?? 0, deliver: null }
    this.#counts.set(name, load.nth + 1)
    this.waiting.set(keyOf(load), load)
    return {
      arrive(deliver) {
        load.deliver = deliver
        watcher.arrived()
      },
      cancel: () => void this.waiting.delete(keyOf(load)),
    }
  }
}
