// What the overlay knows of a body, whichever library it is from.
import type { Object3D } from 'three'
import type { Vec3 } from '../draw/placement.ts'
import type { PhysicsBody } from './physics-source.ts'
import type { ColliderState } from './states.ts'

/** What is not known is undefined, or an empty list. */
export interface BodyFacts extends Pick<
  PhysicsBody,
  'mass' | 'linearVelocity' | 'angularVelocity' | 'sleeping' | 'layer'
> {
  /** One for each collider. */
  readonly states: readonly ColliderState[]
  /** The bits of its collision groups and of its mask, which can differ between its colliders. */
  readonly groups: readonly number[]
  readonly masks: readonly number[]
}

/** A body, or a collider that has none. It must not be kept, since the game may remove it. */
export interface WorldBody {
  /** The library's own object. */
  readonly source: object
  /** The three.js object that the body itself names. */
  readonly object: Object3D | undefined
  readonly position: Vec3 | undefined
  /** What `WorldView.drawAlone` knows its colliders by. */
  colliders(): readonly unknown[]
  read(): BodyFacts
}

/** The three.js object that a body moves, or one of that object's instances. */
export interface BodyLink {
  readonly object: Object3D
  readonly instance?: number
}
