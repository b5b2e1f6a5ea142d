import { errorText } from '../../engine/base/text.ts'
import type { Feature } from '../features/feature.ts'
import type { PanelUi } from '../ui/panels/panel-ui.ts'
import { theme } from '../ui/theme.ts'

export interface FeatureEvents {
  /** Runs the set-up of features that have just loaded. */
  install(work: () => void): void
  loading(done: Promise<unknown>): void
  failed(text: string): void
}

/** Features whose code is fetched when something first needs it. */
export interface Lazy<Loaded extends Feature> {
  /** Never rejects. It gives nothing if the code did not load, or the overlay was disposed. */
  load(): Promise<readonly Loaded[]>
  /** The function of one of their panels, which starts the load when it first runs. */
  panel(name: string): (ui: PanelUi) => void
}

/** The features of one overlay. It tells each of them of the moments of the frame, in the order they were added. */
export class Features {
  readonly #events: FeatureEvents
  readonly #list: Feature[] = []
  readonly #unloaded = new Set<Lazy<Feature>>()
  #disposed = false

  constructor(events: FeatureEvents) {
    this.#events = events
  }

  get busy(): boolean {
    const list = this.#list
    for (let i = 0; i < list.length; i++) if (list[i].busy) return true
    return false
  }

  add<Added extends Feature>(feature: Added): Added {
    this.#list.push(feature)
    return feature
  }

  /** `fetch` imports the code, and gives the set-up. `what` names it in an error. */
  addLazy<Loaded extends Feature>(what: string, fetch: () => Promise<() => Loaded[]>): Lazy<Loaded> {
    let loading: Promise<Loaded[]> | null = null
    let loaded: Loaded[] = []
    let problem = ''
    const load = async (): Promise<Loaded[]> => {
      try {
        const setUp = await fetch()
        this.#events.install(() => {
          if (!this.#disposed) loaded = setUp().map((feature) => this.add(feature))
        })
      } catch (error) {
        problem = `wirehud could not load its ${what}: ${errorText(error)}. Reload the page`
        this.#events.failed(problem)
      }
      this.#unloaded.delete(lazy)
      return loaded
    }
    const lazy: Lazy<Loaded> = {
      load: () => {
        if (loading) return loading
        loading = load()
        this.#events.loading(loading)
        return loading
      },
      panel: (name) => {
        let build: ((ui: PanelUi) => void) | undefined
        return (ui) => {
          build ??= loaded.find(({ panels }) => name in panels)?.panels[name]
          if (build) return build(ui)
          void lazy.load()
          ui.text(
            problem || 'Loading. It is there once hud.ready has resolved again.',
            problem ? theme.error : theme.dim,
          )
        }
      },
    }
    this.#unloaded.add(lazy)
    return lazy
  }

  /** Null once there is nothing to wait for. */
  loadAll(): Promise<unknown> | null {
    if (this.#unloaded.size === 0 || this.#disposed) return null
    return Promise.all([...this.#unloaded].map((lazy) => lazy.load()))
  }

  tell(moment: 'frameStarted' | 'frameEnded' | 'redrawn' | 'drawShapes' | 'changed' | 'contextLost'): void {
    const list = this.#list
    for (let i = 0; i < list.length; i++) list[i][moment]?.()
  }

  /** Returns whether any feature changed the picture. The latest goes first, so `?map` is applied before `?step`. */
  gameLoaded(): boolean {
    return this.#list
      .toReversed()
      .map((feature) => feature.gameLoaded?.())
      .includes(true)
  }

  interrupt(): boolean {
    return this.#list.some((feature) => feature.interrupt?.())
  }

  dispose(): void {
    this.#disposed = true
    for (const feature of this.#list.splice(0)) feature.dispose?.()
  }
}
