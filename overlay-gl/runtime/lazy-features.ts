import { errorText } from '../../engine/base/text.ts'
import type { PanelUi } from '../ui/panels/panel-ui.ts'
import { theme } from '../ui/theme.ts'

export type PartName = 'tools' | 'inspector'

/** What a part gives once it is loaded. It adds its verbs itself. */
export interface Part {
  readonly panels: Readonly<Record<string, (ui: PanelUi) => void>>
  dispose?(): void
}

export interface PartEvents {
  /** Runs the part's set-up. */
  install(work: () => void): void
  loading(done: Promise<void>): void
  failed(text: string): void
}

/** The code that most frames of most games do without. Each part is loaded when something first needs it. */
export class Parts {
  readonly #events: PartEvents
  readonly #sources = new Map<PartName, () => Promise<() => Part>>()
  readonly #loading = new Map<PartName, Promise<void>>()
  /** A string is the reason that it did not load. */
  readonly #loaded = new Map<PartName, Part | string>()
  #disposed = false

  constructor(events: PartEvents) {
    this.#events = events
  }

  get names(): PartName[] {
    return [...this.#sources.keys()]
  }

  add(name: PartName, source: () => Promise<() => Part>): void {
    this.#sources.set(name, source)
  }

  /** Never rejects. */
  load(name: PartName): Promise<void> {
    if (this.#loading.has(name)) return this.#loading.get(name)!
    const done = this.#sources.get(name)!()
      .then((install) => this.#events.install(() => this.#disposed || this.#loaded.set(name, install())))
      .catch((error: unknown) => {
        const text = `wirehud could not load its ${name}: ${errorText(error)}. Reload the page`
        this.#loaded.set(name, text)
        this.#events.failed(text)
      })
    this.#loading.set(name, done)
    this.#events.loading(done)
    return done
  }

  /** Null once there is nothing to wait for. */
  loadAll(): Promise<unknown> | null {
    return this.#loaded.size === this.#sources.size || this.#disposed
      ? null
      : Promise.all(this.names.map((name) => this.load(name)))
  }

  /** A panel's function, which has its part loaded when it first runs. */
  panel(part: PartName, name: string): (ui: PanelUi) => void {
    return (ui) => {
      const loaded = this.#loaded.get(part)
      if (typeof loaded === 'object') return loaded.panels[name](ui)
      void this.load(part)
      ui.text(loaded ?? 'Loading. It is there once hud.ready has resolved again.', loaded ? theme.error : theme.dim)
    }
  }

  dispose(): void {
    this.#disposed = true
    for (const part of this.#loaded.values()) if (typeof part === 'object') part.dispose?.()
  }
}
