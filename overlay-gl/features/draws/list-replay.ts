import type { Pass } from '../../../engine/profiling/frame-data.ts'
import { Profiler } from '../../../engine/profiling/profiler.ts'
import type { Recording } from '../../backends/backend.ts'
import { PassSorter } from '../../frame/pass-sorter.ts'
import { PassTracker } from '../../frame/pass-tracker.ts'
import { RenderTargets } from '../../frame/render-targets.ts'
import { SceneDepth } from '../../frame/scene-depth.ts'
import { ViewPicker } from '../../frame/view-picker.ts'
import { matchPasses, type Part } from './match-passes.ts'
import type { DrawsNeeds } from './needs.ts'

/** Keeps apart the render calls that would join in one pass, since the game may have named them apart. */
class Parts extends PassTracker {
  override pass(name: string, joins: boolean, key?: number): Pass {
    return super.pass(name, false, joins ? NaN : key)
  }
}

/** Draws the held frame as the game would now, through no lens, and leaves the canvas as it was. */
export class ListReplay {
  readonly #needs: DrawsNeeds
  /** Takes the scopes of replays, which are no part of the history. */
  #profiler: Profiler | undefined
  /** The first replay of a held frame, which is the least likely to have been edited. */
  #first: { readonly frame: number; readonly parts: readonly Part[] } | null = null

  constructor(needs: DrawsNeeds) {
    this.#needs = needs
  }

  /** What follows the parts of one replay. */
  newParts(): PassTracker {
    this.#profiler ??= new Profiler()
    return new Parts({ counts: this.#needs.frames.counts, timer: { charge() {} } }, this.#profiler)
  }

  /** The name that each part of a replay had in the game's own frame. */
  namesOf({ order }: PassTracker): Map<Pass, string> {
    const { count, passes } = this.#needs.history
    const parts = order.map(({ name, calls, key }) => ({ name, calls, joins: Number.isNaN(key) }))
    if (this.#first?.frame !== count) this.#first = { frame: count, parts }
    const first = this.#first.parts
    const asFirst = first.length === parts.length && first.every(({ name }, i) => name === parts[i].name)
    return new Map(matchPasses(asFirst ? first : parts, passes).map((name, i) => [order[i], name]))
  }

  play(recording: Recording, passes: PassTracker): void {
    const { backend, frames, probe } = this.#needs
    const sorter = new PassSorter({
      passes,
      views: new ViewPicker(backend.canvas, {}),
      targets: new RenderTargets(),
      depth: new SceneDepth({ depth: { keep() {}, copy: () => false } }),
    })
    backend.pass.paint(null, 'keep')
    try {
      frames.aside(() => probe.player.play(recording), sorter)
    } finally {
      backend.pass.paint(null, 'restore')
    }
  }
}
