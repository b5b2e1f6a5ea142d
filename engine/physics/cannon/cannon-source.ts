import type { Body, PointToPointConstraint, Shape, World } from 'cannon-es'
import { Vector3 } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import { TOUCHING_METRES } from '../contact-budget.ts'
import type { PhysicsCollider, PhysicsJoint } from '../physics-source.ts'
import type { LibrarySource } from '../source/library-source.ts'
import { Turns } from '../turns.ts'
import { CannonBody } from './cannon-body.ts'
import { CannonCollider, isSensor } from './cannon-collider.ts'
import { CannonShape } from './cannon-shape.ts'

/** cannon has no event for a change to a shape, so each read of the world checks this many in turn. */
const AUDITS_PER_READ = 256
const VERTICES_PER_READ = 2048
const ORIGIN = { x: 0, y: 0, z: 0 }

const toWorld = (body: Body, local: Vec3): Vector3 =>
  new Vector3().copy(local).applyQuaternion(body.quaternion).add(body.position)

function auditCollider(collider: CannonCollider): number {
  collider.audit()
  return 1
}

function auditMesh(mesh: CannonShape): number {
  mesh.refresh()
  return mesh.vertexCount
}

/** A world of cannon-es or cannon. It reads fields and calls no method, since even `updateAABB` writes to a body. */
export class CannonSource implements LibrarySource {
  readonly #world: World
  readonly #colliders: CannonCollider[] = []
  readonly #bodies = new WeakMap<Body, CannonBody>()
  readonly #shapes = new WeakMap<Shape, CannonShape>()
  /** The shapes that have vertices, or null if the list of colliders has changed. */
  #meshes: CannonShape[] | null = null
  readonly #colliderTurns = new Turns(AUDITS_PER_READ)
  readonly #meshTurns = new Turns(VERTICES_PER_READ)

  constructor(world: World) {
    this.#world = world
  }

  colliders(): readonly PhysicsCollider[] {
    const colliders = this.#colliders
    this.#followBodies()
    this.#meshes ??= [...new Set(colliders.map(({ known }) => known).filter(({ vertexCount }) => vertexCount > 0))]
    this.#meshTurns.take(this.#meshes, auditMesh)
    this.#colliderTurns.take(colliders, auditCollider)
    return colliders
  }

  /** The contacts that the last step found, without those that it has since pushed apart. */
  contacts(awake: readonly PhysicsCollider[]): Vec3[] {
    const world = this.#world
    // By a body's index, since a set would be asked twice for each of thousands of contacts.
    const asked = new Uint8Array(world.bodies.length)
    for (const collider of awake) asked[(collider as CannonCollider).cannonBody.index] = 1
    const points = []
    for (const contact of world.contacts) {
      if (!asked[contact.bi.index] && !asked[contact.bj.index]) continue
      const { bi, bj, si, sj, ri, rj, ni } = contact
      if (bi.world !== world || bj.world !== world || isSensor(bi, si) || isSensor(bj, sj)) continue
      const first = new Vector3().addVectors(bi.position, ri)
      const second = new Vector3().addVectors(bj.position, rj)
      if (second.dot(ni) - first.dot(ni) <= TOUCHING_METRES) points.push(asked[bi.index] ? first : second)
    }
    return points
  }

  joints(): PhysicsJoint[] {
    return this.#world.constraints
      .filter(({ equations }) => equations.some(({ enabled }) => enabled))
      .map((constraint) => {
        const { bodyA, bodyB } = constraint
        const { pivotA = ORIGIN, pivotB = ORIGIN } = constraint as Partial<PointToPointConstraint>
        const anchors = { anchorA: toWorld(bodyA, pivotA), anchorB: toWorld(bodyB, pivotB) }
        return { ...anchors, bodyA: bodyA.position, bodyB: bodyB.position }
      })
  }

  bodyCount(): number {
    return this.#world.bodies.length
  }

  invalidate(): void {
    this.#meshTurns.takeAll()
    this.#colliderTurns.takeAll()
  }

  #followBodies(): void {
    const { bodies } = this.#world
    const colliders = this.#colliders
    let count = 0
    for (let b = 0; b < bodies.length; b++) {
      const body = bodies[b]
      const { shapes } = body
      for (let s = 0; s < shapes.length; s++) {
        const last: CannonCollider | undefined = colliders[count]
        if (last?.cannonBody === body && last.cannonShape === shapes[s] && last.index === s) last.follow()
        else colliders[count] = this.#add(body, s)
        count++
      }
    }
    if (count === colliders.length) return
    colliders.length = count
    this.#meshes = null
  }

  #add(body: Body, index: number): CannonCollider {
    const shape = body.shapes[index]
    if (!this.#bodies.has(body)) this.#bodies.set(body, new CannonBody(body))
    if (!this.#shapes.has(shape)) this.#shapes.set(shape, new CannonShape(shape))
    this.#meshes = null
    return new CannonCollider(this.#bodies.get(body)!, this.#shapes.get(shape)!, index)
  }
}
