import type { Sources } from '../../../engine/debugger/plugin-link.ts'
import { Tab } from './tab.ts'

/** The open files. */
export class Workspace {
  readonly sources: Sources
  tabs: readonly Tab[] = []
  active: Tab | null = null
  /** Whether changes against git are marked. */
  markers = true
  readonly dispose: () => void
  readonly #changed: () => void
  /** Counts the calls of `open`, so that a slow read does not take the place of a later one. */
  #opens = 0

  constructor(sources: Sources, changed: () => void) {
    this.sources = sources
    this.#changed = changed
    this.dispose = sources.onChange((path) => void this.#refresh(this.find(path)))
  }

  find(path: string): Tab | undefined {
    return this.tabs.find((tab) => tab.path === path)
  }

  /** Rejects if the file cannot be read. */
  async open(path: string): Promise<Tab> {
    const turn = ++this.#opens
    let tab = this.find(path)
    if (!tab) {
      const file = await this.sources.read(path)
      tab = this.find(path) ?? (await this.add(new Tab(this.sources, path, file)))
    }
    if (turn === this.#opens) this.active = tab
    return tab
  }

  async add(tab: Tab): Promise<Tab> {
    this.tabs = [...this.tabs, tab]
    await tab.readBaseline()
    return tab
  }

  /** Unsaved edits go with it, so ask first. */
  close(tab: Tab): void {
    const index = this.tabs.indexOf(tab)
    this.tabs = this.tabs.filter((other) => other !== tab)
    if (this.active === tab) this.active = this.tabs[index] ?? this.tabs.at(-1) ?? null
  }

  /** Nothing reports a change to git's index, so this is also called when the user comes back to the editor. */
  refreshActive(): Promise<void> {
    return this.#refresh(this.active)
  }

  async #refresh(tab: Tab | null | undefined): Promise<void> {
    if (!tab) return
    await Promise.all([tab.refresh(), tab.readBaseline()])
    this.#changed()
  }
}
