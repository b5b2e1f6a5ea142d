import { Demand } from '../../engine/profiling/demand.ts'
import type { DepthCopy } from '../backends/backend.ts'
import type { View } from '../paint/view.ts'
import type { ViewPicker } from './view-picker.ts'

/** Each copy is a texture, and a first frame may bake many pictures. */
const FIRST_FRAME_COPIES = 4

/** Whether a view that has just been drawn is likely to get shapes, going by the last frame. */
function likelyShown({ index, scene, camera, source }: View, { all }: ViewPicker): boolean {
  const before = all[index] as View | undefined
  if (before?.camera === camera && before.scene === scene) return before.shown
  if (all.length === 0) return index < FIRST_FRAME_COPIES
  if (before?.shown && before.source.equals(source)) return true
  return all.some((view) => view.shown && view.camera === camera)
}

/**
 * Chooses the render calls whose depth is copied. After post-processing the canvas has no depth, and a later pass may
 * clear the scene's, so a copy is made the moment the scene is drawn, before the frame's main view is known.
 */
export class SceneDepth {
  readonly demand = new Demand()
  /** Whether to copy in the frame under way. */
  wanted = false
  readonly #backend: { readonly depth: DepthCopy }
  /** How many copies this frame has made. */
  #copies = 0

  constructor(backend: { readonly depth: DepthCopy }) {
    this.#backend = backend
  }

  /** Whether each of this view's panes has a copy. */
  matches(view: View | null): boolean {
    return view !== null && this.#copies > 0 && view.panes.every(({ depthSlot }) => depthSlot >= 0)
  }

  beginFrame(): void {
    this.wanted = this.demand.take()
    this.#backend.depth.keep(this.wanted ? this.#copies : null)
    this.forget()
  }

  forget(): void {
    this.#copies = 0
  }

  /** Offers a view that has just been drawn. */
  offer(view: View, views: ViewPicker): void {
    const copied = this.wanted && likelyShown(view, views) && this.#backend.depth.copy(this.#copies)
    view.depthSlot = copied ? this.#copies++ : -1
  }
}
