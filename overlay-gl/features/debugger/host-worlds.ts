import type { KeptState } from '../../../engine/devtools/capabilities.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import { nextTask, realNow } from '../../../engine/time/real-time.ts'

/** The statements that may lead up to a hit are kept in every frame, so they get little time. */
const LEAD_UP_MS = 4
const RECORDING_MS = 250

/**
 * Copies the engine's world at each recorded statement, for as long as its time lasts. Running the tick again would
 * repeat what the game does outside its world, such as sounds.
 */
export class StatementWorlds {
  #spentMs = 0
  #renewing = false

  /** Null in a game that is not on the engine, and once this task's time is used up. Never throws. */
  keep(recording: boolean): KeptState | null {
    const state = subjectIfAny()?.state
    if (!state?.keep || this.#spentMs > (recording ? RECORDING_MS : LEAD_UP_MS)) return null
    if (!this.#renewing) void this.#renewLater()
    const startMs = realNow()
    try {
      return state.keep()
    } catch {
      // A trait's getter has thrown, and `dump` says that there is no copy.
      return null
    } finally {
      this.#spentMs += realNow() - startMs
    }
  }

  renew(): void {
    this.#spentMs = 0
  }

  async #renewLater(): Promise<void> {
    this.#renewing = true
    await nextTask()
    this.#renewing = false
    this.renew()
  }
}
