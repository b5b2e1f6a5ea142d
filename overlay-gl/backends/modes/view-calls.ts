import type { Camera, Material, Object3D, RenderTarget } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import type { FrameView, FrameViews } from '../view-modes.ts'

/** Says which of a frame's views each outermost render call of a replay is. */
export class ViewCalls {
  readonly #isEffect: FrameViews['isEffect']
  readonly #left: FrameView[]

  constructor({ views, isEffect }: FrameViews) {
    this.#isEffect = isEffect
    this.#left = [...views]
  }

  /** A replay may leave out all calls to a target, so each target's calls are counted by themselves. */
  next(scene: Object3D, camera: Camera, target: RenderTarget | null): FrameView | undefined {
    if (this.#isEffect(scene, camera)) return undefined
    const index = this.#left.findIndex((view) => view.target === target)
    return index < 0 ? undefined : this.#left.splice(index, 1)[0]
  }
}

/** Whether a draw call's camera is that of its render call, and not a shadow's or a mirror's. */
export const isThrough = (drawn: Camera, camera: Camera): boolean =>
  drawn === camera || ((camera as { cameras?: Camera[] }).cameras?.includes(drawn) ?? false)

/** Whether it is three's own draw call for `scene.background`. */
export const isBackground = (object: Object3D, material: Material): boolean =>
  object.parent === null && givenName(material).startsWith('Background')

/** The targets of pictures that a draw call lays flat on the screen, as the quad of a minimap does. */
export function picturesShown(
  { views }: FrameViews,
  view: FrameView,
  camera: Camera,
  sampled: () => readonly unknown[],
): RenderTarget[] {
  // In the world, such a texture is on a monitor.
  if (view.isMain && 'isPerspectiveCamera' in camera) return []
  const values = sampled()
  return views.flatMap(({ target, role }) =>
    target && role === 'picture' && values.includes(target.texture) ? [target] : [],
  )
}
