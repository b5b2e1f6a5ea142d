import type { PhysicsBody, PhysicsSource } from '../physics-source.ts'

export interface LibraryBody extends PhysicsBody {
  /** The library's own body, which a game may keep in an object's `userData`. */
  readonly source?: object
}

/** The `PhysicsSource` of one of our own readers, which may tell a little more than a game's. */
export interface LibrarySource extends PhysicsSource {
  /** Includes the bodies that have no collider. */
  bodyCount?(): number
  /** Makes the next `colliders()` read in full what it otherwise reads in turns. */
  invalidate?(): void
  /** What the panel should say about the last `colliders()`, such as a shape that is not drawn exactly. */
  notes?(): readonly string[]
}
