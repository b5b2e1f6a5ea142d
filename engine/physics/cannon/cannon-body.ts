import type { Body } from 'cannon-es'
import type { Object3D } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import type { PhysicsBody } from '../physics-source.ts'

/** cannon's BODY_TYPES and BODY_SLEEP_STATES. */
export const DYNAMIC = 1
export const KINEMATIC = 4
export const SLEEPING = 2

const isObject3D = (value: unknown): value is Object3D => (value as Partial<Object3D> | null)?.isObject3D === true

/** Reads data properties only, so none of the game's getters runs. */
const valuesOf = (holder: object): unknown[] =>
  Object.values(Object.getOwnPropertyDescriptors(holder)).map(({ value }) => value)

/** A live view of a cannon body. */
export class CannonBody implements PhysicsBody {
  readonly source: Body

  constructor(source: Body) {
    this.source = source
  }

  /** cannon has no field for it, but games often add one, such as `body.mesh` or `body.userData.mesh`. */
  get object(): Object3D | undefined {
    const { userData } = this.source as { userData?: object }
    return [...valuesOf(this.source), ...valuesOf(userData ?? {})].find(isObject3D)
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
