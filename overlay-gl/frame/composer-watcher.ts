import { givenName } from '../../engine/base/text.ts'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { readable } from './pass-names.ts'

/** The EffectComposer of three's addons, or that of pmndrs postprocessing. */
export interface Composer {
  readonly passes: readonly object[]
  render(...args: never[]): void
}

interface Step {
  name?: string
  effects?: Step[]
  render?(...args: unknown[]): void
  update?(...args: unknown[]): void
}

export interface Spans {
  /** Opens a named pass. A lazy one is listed only if something is rendered inside it. */
  openSpan(name: string, lazy: boolean): void
  closeSpan(): void
}

/** '' leaves the naming to the pass's first render call: a minifier renames classes, and ShaderPass says nothing. */
function stepName(step: Step): string {
  const given = givenName(step)
  if (given) return /(Pass|Effect)$/.test(given) ? readable(given) : given
  const className = step.constructor?.name ?? ''
  return /Pass\d*$/.test(className) && !className.includes('ShaderPass') ? readable(className) : ''
}

/** Brackets each pass of a list, and each effect's own work, in a named span. */
export class StepWatcher {
  readonly #spans: Spans
  readonly #wrapped = new Map<Step, () => void>()
  readonly #steps: Step[] = []

  constructor(spans: Spans) {
    this.#spans = spans
  }

  /** Follows `passes`, which may have changed since the last call. */
  sync(passes: readonly Step[]): void {
    const steps = this.#steps
    steps.length = 0
    for (let i = 0; i < passes.length; i++) {
      this.#watch(passes[i], 'render')
      // Merged effects share one shader, so only the work in their `update` can be timed apart.
      const { effects } = passes[i]
      for (let n = 0; Array.isArray(effects) && n < effects.length; n++) this.#watch(effects[n], 'update')
    }
    if (this.#wrapped.size === steps.length) return
    for (const [step, undo] of this.#wrapped) {
      if (steps.includes(step)) continue
      undo()
      this.#wrapped.delete(step)
    }
  }

  #watch(step: Step, method: 'render' | 'update'): void {
    if (typeof step?.[method] !== 'function') return
    this.#steps.push(step)
    if (this.#wrapped.has(step)) return
    const name = stepName(step)
    const undo = wrapMethod(step, method, (original) => (...args: unknown[]) => {
      this.#spans.openSpan(name, method === 'update')
      try {
        return original(...args)
      } finally {
        this.#spans.closeSpan()
      }
    })
    this.#wrapped.set(step, undo)
  }
}

/** Names a composer's passes, also those added later. Returns the undo. */
export function watchComposer(composer: Composer, spans: Spans): () => void {
  if (!Array.isArray(composer?.passes) || typeof composer.render !== 'function') {
    throw new TypeError("hud.composer takes an EffectComposer, from three's addons or from postprocessing")
  }
  const watcher = new StepWatcher(spans)
  const unwrap = wrapMethod(composer, 'render', (render) => (...args) => {
    watcher.sync(composer.passes)
    render(...args)
  })
  return () => {
    unwrap()
    watcher.sync([])
  }
}
