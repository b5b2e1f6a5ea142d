// What the overlay knows of a world, whichever library it is from.
import type { Vec3 } from '../draw/placement.ts'
import type { ShapeLayer } from '../draw/shape-layer.ts'
import type { PhysicsParts } from './parts.ts'
import type { ColliderState, PhysicsColors } from './states.ts'
import type { WorldBody } from './world-body.ts'

/** One world as wireframes. Its layers are reused by the view's next update. */
export interface WorldPicture<Layer = ShapeLayer> {
  /** `bounds` is drawn under the colliders. `marks` has the contacts, joints and axes. */
  readonly layers: Readonly<Record<'bounds' | 'colliders' | 'marks', Layer>>
  /** Colliders in each `State`. */
  readonly counts: readonly number[]
  /** Null where that part is switched off. A count is null where the world does not list them. */
  readonly contacts: { readonly count: number | null; readonly complete: boolean } | null
  readonly joints: { readonly count: number | null } | null
  /** What the reader must know to trust the picture, in sentences. */
  readonly notes: readonly string[]
}

/** Draws one world. It only reads the world. */
export interface WorldView {
  /** Throws if the world cannot be read. The view is then half updated, and must not be used again. */
  update(parts: PhysicsParts, eye: Vec3, steps: number | null): WorldPicture
  /** Makes the next update read every collider in full. */
  invalidate(): void
  /** Adds some of the last update's colliders to a layer. They are named as by `WorldBody.colliders`. */
  drawAlone(colliders: ReadonlySet<unknown>, layer: ShapeLayer): void
}

/** A world's counts at one moment, without outlines. Each is null where the world does not list them. */
export interface WorldCounts {
  bodies(): number | null
  colliders(): number
  joints(): number | null
  inState(state: ColliderState): number
  /** The points at which awake colliders touch something. */
  contacts(): number | null
}

export interface OpenWorld {
  createView(colors: PhysicsColors): WorldView
  count(): WorldCounts
  bodies(): WorldBody[]
  /** Where a game can hold a collider in place of its body: that body. Anything else is returned as it is. */
  ownerOf?(held: object): object
}
