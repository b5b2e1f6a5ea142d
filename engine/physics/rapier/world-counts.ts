// Counts a Rapier world as the physics panel does, without the outlines that the panel keeps.
import type { Collider, World } from '@dimforge/rapier3d-compat'
import { TOUCHING_METRES } from '../contact-budget.ts'
import { COLLIDER_STATES, type ColliderState } from '../states.ts'
import type { WorldCounts } from '../world-view.ts'
import { eachTouch } from './contact-points.ts'
import { readShape, Shape } from './shape-data.ts'
import { Motion, motionOf, shapesWithParts } from './tracked-collider.ts'
import { checkWorld, lengthUnitOf, parentOf } from './versions.ts'

export function countWorld(world: World): WorldCounts {
  checkWorld(world)
  let sorted: Record<ColliderState, Collider[]> | undefined
  const inState = (state: ColliderState): Collider[] => {
    sorted ??= collidersByState(world)
    return sorted[state]
  }
  return {
    bodies: () => world.bodies.len(),
    colliders: () => world.colliders.len(),
    joints: () => world.impulseJoints.len() + world.multibodyJoints.len(),
    inState: (state) => inState(state).length,
    contacts: () => countContacts(world, inState('awake')),
  }
}

export function stateOf(collider: Collider): ColliderState {
  const body = parentOf(collider)
  if (!collider.isEnabled() || body?.isEnabled() === false) return 'disabled'
  if (collider.isSensor()) return 'sensor'
  const motion = body ? motionOf(body.bodyType()) : Motion.none
  if (motion === Motion.dynamic) return body!.isSleeping() ? 'asleep' : 'awake'
  return motion === Motion.kinematic ? 'kinematic' : 'static'
}

function collidersByState(world: World): Record<ColliderState, Collider[]> {
  const sorted = Object.fromEntries(COLLIDER_STATES.map((state) => [state, [] as Collider[]]))
  for (const collider of world.colliders.getAll()) if (collider.isValid()) sorted[stateOf(collider)].push(collider)
  return sorted as Record<ColliderState, Collider[]>
}

/** A contact's place is worked out from the part of a shape that it is on. */
function noteParts(collider: Collider): void {
  const type = collider.shapeType() as number
  if (type !== Shape.compound && type !== Shape.voxels) shapesWithParts.delete(collider)
  else shapesWithParts.set(collider, readShape(collider))
}

/** The points at which these colliders touch something. */
function countContacts(world: World, colliders: readonly Collider[]): number {
  const gap = TOUCHING_METRES * lengthUnitOf(world)
  const asked = new Set<Collider>()
  const noted = new Set<Collider>()
  let count = 0
  const addPoint = (): void => {
    count++
  }
  for (const collider of colliders) {
    asked.add(collider)
    const partners: Collider[] = []
    world.contactPairsWith(collider, (partner: Collider | null) => {
      // Until the next step, the narrow phase still lists colliders that were removed.
      if (partner && !asked.has(partner) && partner.isValid()) partners.push(partner)
    })
    for (const each of [collider, ...partners]) {
      if (!noted.has(each)) noteParts(each)
      noted.add(each)
    }
    for (const partner of partners) {
      world.contactPair(collider, partner, (manifold, flipped) => {
        eachTouch(manifold, flipped ? partner : collider, flipped ? collider : partner, gap, addPoint)
      })
    }
  }
  return count
}
