import type { Body } from 'cannon-es'
import type { Object3D } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import { objectHeldBy } from '../links.ts'
import type { LibraryBody } from '../source/library-source.ts'

/** cannon's BODY_TYPES and BODY_SLEEP_STATES. */
export const DYNAMIC = 1
export const KINEMATIC = 4
export const SLEEPING = 2

/** A live view of a cannon body. */
export class CannonBody implements LibraryBody {
  readonly source: Body

  constructor(source: Body) {
    this.source = source
  }

  /** cannon has no field for it, but games often add one, such as `body.mesh` or `body.userData.mesh`. */
  get object(): Object3D | undefined {
    return objectHeldBy(this.source)
  }

  get position(): Vec3 {
    return this.source.position
  }

  get mass(): number {
    return this.source.mass
  }

  get linearVelocity(): Vec3 {
    return this.source.velocity
  }

  get angularVelocity(): Vec3 {
    return this.source.angularVelocity
  }

  get sleeping(): boolean {
    return this.source.sleepState === SLEEPING
  }

  get groups(): number {
    return this.source.collisionFilterGroup
  }

  get mask(): number {
    return this.source.collisionFilterMask
  }
}
