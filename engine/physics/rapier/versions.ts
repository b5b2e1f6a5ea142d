// Where the versions of Rapier differ. A world does not tell its version, so each is known by what it has.
import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat'

/** Throws for a world that cannot be read. */
export function checkWorld(world: Partial<World>): void {
  if (!world.contactPairsWith) {
    throw new Error('this Rapier is older than 0.12, and the overlay needs 0.12 or later. Update @dimforge/rapier3d')
  }
  if (!world.createVehicleController) throw new Error('this is a 2D world, and the overlay needs Rapier 3D')
}

/** From 0.18, a collider tells where it is on its body. */
export const tellsOffset = (collider: Partial<Collider>): boolean => collider.translationWrtParent !== undefined

/** 0.12 has no length unit. */
export const lengthUnitOf = (world: Partial<World>): number => world.lengthUnit ?? 1

/** After restoreSnapshot, `parent()` wrongly returns body 0 for a collider with no parent, so the solver is asked. */
export function parentOf(collider: Collider): RigidBody | null {
  return collider['colliderSet'].raw.coParent(collider.handle) === undefined ? null : collider.parent()
}

/** `clearShapeCache` does this from 0.16. */
export function forgetShape(collider: Collider): void {
  collider['_shape'] = null
}
