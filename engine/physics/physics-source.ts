import type { Object3D } from 'three'
import type { Quat, Vec3 } from '../draw/placement.ts'

/**
 * A game's own physics, as `hud.physics` reads it. The methods are called on each frame that shows or records the
 * physics, and may return the same objects every time. Positions are in world space.
 */
export interface PhysicsSource {
  colliders(): readonly PhysicsCollider[]
  /**
   * The points at which things touch. `awake` has every awake collider, or the few nearest the camera if there are over
   * 128. A source whose contacts are cheap to list can ignore it.
   */
  contacts?(awake: readonly PhysicsCollider[]): Iterable<Vec3>
  joints?(): Iterable<PhysicsJoint>
  /** If the game advances its physics by calling this method, each call is counted and profiled. */
  step?(...args: never[]): unknown
}

export interface PhysicsCollider {
  readonly shape: PhysicsShape
  /** The origin by default. */
  readonly position?: Vec3
  /** A quaternion. */
  readonly rotation?: Quat
  /** `static` by default. A `disabled` collider is counted and not drawn. */
  readonly state?: 'awake' | 'asleep' | 'static' | 'kinematic' | 'sensor' | 'disabled'
  /** The colliders of one body give the same object. */
  readonly body?: PhysicsBody
}

/**
 * A shape in its collider's space. Its outline is cached by the object's identity, so keep the object while the shape
 * stays the same, and make a new one when it changes. `vertices` holds x, y and z for each vertex.
 */
export type PhysicsShape =
  /** `size` is the whole width, height and depth. */
  | { readonly type: 'box'; readonly size: Vec3 }
  | { readonly type: 'sphere'; readonly radius: number }
  /** Centred, along Y. A capsule's `height` is between the centres of its caps, and a cone's tip is at +Y. */
  | { readonly type: 'capsule' | 'cylinder' | 'cone'; readonly radius: number; readonly height: number }
  /** Endless, through the origin. `normal` is +Y by default. */
  | { readonly type: 'plane'; readonly normal?: Vec3 }
  /**
   * Triangles: three `indices` each, or three vertices each if there are no indices. A `hull` is the closed surface of a
   * convex solid, and is drawn without the diagonals of its flat faces.
   */
  | { readonly type: 'mesh' | 'hull'; readonly vertices: ArrayLike<number>; readonly indices?: ArrayLike<number> }
  /**
   * `rows` × `columns` heights, row by row, over a rectangle that is centred on the origin. A row runs along X, and the
   * first is at -Z. Cells are split as those of a `PlaneGeometry` that has been laid flat.
   */
  | {
      readonly type: 'heightfield'
      readonly heights: ArrayLike<number>
      readonly rows: number
      readonly columns: number
      readonly width: number
      readonly depth: number
    }
  | { readonly type: 'compound'; readonly parts: readonly Pick<PhysicsCollider, 'shape' | 'position' | 'rotation'>[] }

/** What the inspector shows of a body. Leave out what is not known. */
export interface PhysicsBody {
  /** The three.js object that the body moves. */
  readonly object?: Object3D
  /** The body's origin. */
  readonly position?: Vec3
  readonly mass?: number
  readonly linearVelocity?: Vec3
  /** In radians a second. */
  readonly angularVelocity?: Vec3
  readonly sleeping?: boolean
  /** The collision groups that it is in, as bits. */
  readonly groups?: number
  /** The groups that it collides with, as bits. */
  readonly mask?: number
  /** The number of its collision layer, where a body is in exactly one. */
  readonly layer?: number
}

/** Drawn as a line from one body to its anchor, to the other anchor, and to the other body. */
export interface PhysicsJoint {
  readonly anchorA: Vec3
  readonly anchorB: Vec3
  /** Where the bodies are. Each is at its anchor by default. */
  readonly bodyA?: Vec3
  readonly bodyB?: Vec3
}
