import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat'
import type { Object3D } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import { objectHeldBy } from '../links.ts'
import type { BodyFacts, WorldBody } from '../world-body.ts'
import { checkWorld, parentOf } from './versions.ts'
import { stateOf } from './world-counts.ts'

/** Rapier packs a collider's groups into the high 16 bits, and its mask into the low ones. */
function colliderFacts(colliders: readonly Collider[]): BodyFacts {
  const packed = colliders.map((collider) => collider.collisionGroups())
  return {
    states: colliders.map(stateOf),
    groups: packed.map((bits) => bits >>> 16),
    masks: packed.map((bits) => bits & 0xffff),
  }
}

/** What a body and a collider tell in the same way. */
class Placed<Source extends RigidBody | Collider> {
  readonly source: Source

  constructor(source: Source) {
    this.source = source
  }

  get object(): Object3D | undefined {
    return objectHeldBy(this.source)
  }

  get position(): Vec3 {
    return this.source.translation()
  }
}

export class RapierBody extends Placed<RigidBody> implements WorldBody {
  colliders(): Collider[] {
    const body = this.source
    return Array.from({ length: body.numColliders() }, (_, i) => body.collider(i))
  }

  read(): BodyFacts {
    const body = this.source
    return {
      ...colliderFacts(this.colliders()),
      mass: body.mass(),
      linearVelocity: body.linvel(),
      angularVelocity: body.angvel(),
      sleeping: body.isSleeping(),
    }
  }
}

class LoneCollider extends Placed<Collider> implements WorldBody {
  colliders(): Collider[] {
    return [this.source]
  }

  read(): BodyFacts {
    return colliderFacts(this.colliders())
  }
}

export function listBodies(world: World): WorldBody[] {
  checkWorld(world)
  const bodies: WorldBody[] = []
  world.forEachRigidBody((body) => {
    if (body.isValid()) bodies.push(new RapierBody(body))
  })
  // `parent()` is far quicker than `parentOf`, and only ever wrong in naming the first body.
  const first = world.bodies.get(0)
  world.forEachCollider((collider) => {
    const parent = collider.parent()
    if (parent && parent !== first) return
    if (collider.isValid() && !parentOf(collider)) bodies.push(new LoneCollider(collider))
  })
  return bodies
}

/** The body of a collider that has one. Anything else is returned as it is. */
export function ownerOf(world: World, held: object): object {
  const collider = held as Collider
  const ours = typeof collider.handle === 'number' && world.colliders.get(collider.handle) === collider
  return (ours && collider.isValid() && parentOf(collider)) || held
}
