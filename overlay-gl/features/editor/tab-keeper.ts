import { StoredTabs, type WindowState } from '../../../console/editor/files/stored-tabs.ts'
import type { Workspace } from '../../../console/editor/files/workspace.ts'
import type { Storage } from '../../../engine/base/storage.ts'
import { real } from '../../../engine/time/real-time.ts'

/** A write of a large draft takes milliseconds, so it waits until the typing rests this long. */
const REST_MS = 700

/** Decides when the tabs are stored, and has the browser ask before unsaved text would be lost. */
export class TabKeeper {
  readonly #stored: StoredTabs
  readonly #state: () => WindowState
  #timer: unknown
  /** A write before the old tabs are back would store that there are none. */
  #restored = false

  constructor(storage: Storage, workspace: Workspace, state: () => WindowState, signal: AbortSignal) {
    this.#stored = new StoredTabs(storage, workspace)
    this.#state = state
    const beforeUnload = (event: Event): void => {
      this.#write()
      if (!this.#stored.holdsDrafts) event.preventDefault()
    }
    window.addEventListener('beforeunload', beforeUnload, { signal })
    // A phone may end a hidden page without any other event.
    document.addEventListener('visibilitychange', this.#write, { signal })
    signal.addEventListener('abort', this.#write)
  }

  async restore(): Promise<WindowState> {
    const state = await this.#stored.restore()
    this.#restored = true
    return state
  }

  changed(): void {
    real.clearTimeout(this.#timer as never)
    this.#timer = real.setTimeout(this.#write, REST_MS)
  }

  readonly #write = (): void => {
    real.clearTimeout(this.#timer as never)
    if (this.#restored) this.#stored.write(this.#state())
  }
}
